// Picks the rule most worth writing by hand: the samples cannot show it, and it would catch the most.

import { folderOf } from '../../files/paths.js';
import { type DataObject, isObject } from '../../model/data.js';
import { BLANK } from '../../model/flow-yaml.js';
import { EVERY_VALUE, pathText } from '../../model/path.js';
import { figuresIn } from '../../prose/figures.js';
import { citedUrls } from '../../prose/urls.js';
import { allFields, commonType, type FieldSamples, valuesOf, wordsOfKey } from './fields.js';
import type { Draft } from './infer.js';
import type { LearnedKind } from './learn.js';
import type { Samples } from './samples.js';
import { withoutExtension } from './siblings.js';
import { verifyContract } from './verify.js';

interface NextRule {
  readonly glob: string;
  readonly rule: DataObject;
  readonly why: string;
}

interface UnguardedField {
  readonly kind: LearnedKind;
  readonly field: FieldSamples;
  readonly path: string;
}

/** Does not match `requests_total`, which is a count and not computed. */
const RESULT_KEY = /(?<!s )\b(?:total|score|balance|sum|average)$/;
const DECISION_KEY = /\b(?:verdict|status|decision|recommendation|outcome|severity|priority|label)$/;

export function nextRuleFor({ kinds, copies, nearMisses }: Draft, samples: Samples): NextRule {
  const nearMiss = nearMisses.find(({ rule }) => rule.computed) ?? nearMisses[0];
  if (nearMiss) return { ...nearMiss, why: `a mistake like the one in ${nearMiss.location} passes` };
  const copiesOf = ({ field }: UnguardedField): number => copies.filter(({ source }) => source?.field === field).length;
  const unguarded = kinds
    .flatMap((kind) =>
      [kind.root, ...kind.inProse]
        .flatMap((root) => [...allFields(root)])
        .map((field) => ({ kind, field, path: pathText(field.path) })),
    )
    .filter(({ kind, path }) => !isGuarded(kind.block, path))
    .sort((a, b) => copiesOf(b) - copiesOf(a) || a.field.path.length - b.field.path.length);
  const numbers = unguarded.filter(({ field }) => commonType(field) === 'number');
  const hasInputs = ({ kind }: UnguardedField): boolean => numbers.filter((other) => other.kind === kind).length > 2;
  const result = numbers.find((each) => RESULT_KEY.test(wordsOfKey(each.field)) && hasInputs(each));
  if (result)
    return {
      glob: result.kind.glob,
      rule: { computed: { [result.path]: BLANK } },
      why: `${result.path} can be any number`,
    };
  const decision = unguarded.find(
    ({ field }) =>
      commonType(field) === 'string' &&
      DECISION_KEY.test(wordsOfKey(field)) &&
      valuesOf(field).every((text) => String(text).length <= 30),
  );
  if (decision) {
    const seen = [...new Set(valuesOf(decision.field))].slice(0, 5);
    return {
      glob: decision.kind.glob,
      rule: { enums: { [decision.path]: [...seen, BLANK] } },
      why: `${decision.path} can be any text`,
    };
  }
  const [grounding] = kinds.flatMap((kind) => groundingFor(kind, kinds, samples) ?? []);
  if (grounding) return grounding;
  const number = numbers.find(({ field }) => !/^(?:id|no|#)$/.test(wordsOfKey(field)));
  if (number)
    return {
      glob: number.kind.glob,
      rule: { ranges: { [number.path]: { min: BLANK, max: BLANK } } },
      why: `${number.path} can be any number`,
    };
  const { glob, root, documents } = kinds[0] as LearnedKind;
  if (documents[0]?.body) return { glob, rule: { forbid: ['TODO', 'TBD'] }, why: 'an unfinished draft passes' };
  return root.members[0]?.path[0] === EVERY_VALUE
    ? {
        glob,
        rule: { references: [{ from: "keys(read('…'))", to: 'keys($)' }] },
        why: 'a file may lack any key that another has',
      }
    : { glob, rule: { allowed: [BLANK] }, why: 'a misspelt or invented key passes' };
}

function isGuarded(block: DataObject, path: string): boolean {
  const names = (key: string): boolean => isObject(block[key]) && Object.hasOwn(block[key], path);
  return (
    names('computed') || names('enums') || ((block.rules ?? []) as DataObject[]).some((inner) => isGuarded(inner, path))
  );
}

function groundingFor(
  { glob, documents: [document] }: LearnedKind,
  kinds: readonly LearnedKind[],
  samples: Samples,
): NextRule | undefined {
  if (!document?.body) return undefined;
  const data = kinds
    .flatMap(({ documents }) => documents)
    .filter(({ path, body }) => !body && folderOf(path) === folderOf(document.path));
  const twin = data.find(({ path }) => withoutExtension(path) === withoutExtension(document.path));
  const extension = (twin ?? data[0])?.path.replace(/.*\./, '.');
  if (extension && figuresIn(document.body, '.').length > 0) {
    const figures = twin ? `read($file.stem + '${extension}')` : `files('*${extension}')`;
    const rule = { grounded: { figures } };
    if (verifyContract({ contract: 1, files: { [glob]: rule } }, samples).contract.files)
      return { glob, rule, why: 'the prose may state figures that are not in the data' };
  }
  return citedUrls(document.body).length > 0
    ? { glob, rule: { grounded: { urls: '$seen' } }, why: 'the prose may cite pages that the agent never opened' }
    : undefined;
}
