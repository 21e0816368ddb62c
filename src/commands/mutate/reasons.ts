import { describeCondition } from '../../contract/condition.js';
import type { Block } from '../../contract/contract.js';
import { EXPECTED_FILE } from '../../contract/root.js';
import type { SingleRule } from '../../contract/single-rules.js';
import { pathCode } from '../../directives/phrasing.js';
import { followPath, recordField } from '../../directives/select.js';
import { displayPath } from '../../files/paths.js';
import { formatPath, type Path } from '../../model/path.js';
import { code, escapeControls, plural } from '../../model/wording.js';
import { nearest } from '../../util/nearest.js';
import type { Original } from './originals.js';
import type { Proof } from './proof.js';
import { placeOf, type Visit } from './search.js';

/** Why a rule is unproven, and what would prove it. Each is one sentence. */
export interface Explanation {
  readonly reason: string;
  readonly remedy: string;
}

const ADD_FIXTURE = 'Add a fixture that does, good or broken.';

export function explainUnproven(
  rule: SingleRule,
  proof: Proof,
  originals: readonly Original[],
  cwd: string,
): Explanation {
  const { entry, clause, contract } = rule;
  const visits = proof.visitsOf(rule);
  const tried = proof.mutantsTriedOn(rule);
  if (!originals.some(({ targets }) => targets.some(({ entries }) => entries.includes(entry)))) {
    return {
      reason: `No fixture reaches it: none has a ${contract.files.includes(entry) ? 'file' : 'folder'} that matches ${code(entry.glob.text)}.`,
      remedy: ADD_FIXTURE,
    };
  }
  if (proof.lackedTranscript(rule))
    return {
      reason: "No fixture reaches it: it needs the agent's calls.",
      remedy: `Add "calls" or "prompt" to the ${EXPECTED_FILE} of a fixture that has its file.`,
    };
  const [visit] = visits;
  if (!visit) return explainUnreached(rule, proof);
  const mutation = suggestMutation(rule, visit, cwd);
  const written = `prove it with a broken fixture${mutation ? `, or with ${mutation}` : ''}`;
  if (clause.whyImpossible)
    return { reason: `Nothing can make it fire: ${clause.whyImpossible}.`, remedy: 'Remove it.' };
  if (tried > 0)
    return { reason: `Nothing made it fire, in ${plural(tried, 'mutant')}.`, remedy: `If it can fail, ${written}.` };

  const missingPath = clause.needs && describeMissingPath(clause.needs, visits);
  if (missingPath)
    return { reason: `No fixture reaches it: none has ${missingPath}.`, remedy: `If the name is right, ${written}.` };
  return {
    reason: 'Nothing made it fire: the fixtures have no value that a mutant could make wrong.',
    remedy: `If it can fail, ${written}.`,
  };
}

/** Names the outermost `when`, `each` and `where` that no record passed. */
function explainUnreached({ blocks }: SingleRule, proof: Proof): Explanation {
  const isEntered = (block: Block): boolean =>
    proof.rules.some((rule) => rule.blocks.includes(block) && proof.visitsOf(rule).length > 0);
  const conditionalBlocks = blocks.filter(({ when, each, where }) => when ?? each ?? where);
  const { when, each, where } = conditionalBlocks.find((block) => !isEntered(block)) ?? conditionalBlocks.at(-1) ?? {};
  // `when` is tested before `each`, on the record that holds the list.
  const parts = [
    when && `for which ${describeCondition(when)}`,
    each && `${when ? 'and with an element ' : ''}in ${code(each.text)}`,
    where && `where ${code(where.text)}`,
  ];
  return {
    reason: `No fixture reaches it: none has a record ${parts.filter(Boolean).join(' ') || 'for it'}.`,
    remedy: when && each ? `${ADD_FIXTURE} Or, to test each element, write "where" in place of "when".` : ADD_FIXTURE,
  };
}

/** Names the path, and the key that was probably meant. Undefined if some record has the path. */
function describeMissingPath(path: Path, visits: readonly Visit[]): string | undefined {
  const results = visits.flatMap(({ at }) => ('scope' in at ? followPath(recordField(at.scope), path) : []));
  if (results.some(({ kind }) => kind === 'found')) return undefined;
  const near = results.flatMap((result) =>
    result.kind === 'missing' ? (nearest(String(result.key), result.holder.keys()) ?? []) : [],
  );
  return `${pathCode(path)}${near[0] === undefined ? '' : ` (did you mean ${code(near[0])}?)`}`;
}

/** Undefined for a rule on a folder, where the change to make may be in any file. */
function suggestMutation({ id, clause }: SingleRule, { at, original }: Visit, cwd: string): string | undefined {
  const { origin, field } = placeOf(at);
  if (!original.files.includes(origin.path)) return undefined;
  const path = field && clause.needs ? JSON.stringify(formatPath([...field.keys, ...clause.needs])) : '"…"';
  const isOnProse = !field || (!clause.needs && original.loaded.open(origin.path)?.bodyStart !== undefined);
  const change = isOnProse
    ? '"replace": ["…", "…"]'
    : clause.code === 'required'
      ? `"remove": [${path}]`
      : `"set": {${path}: …}`;
  const expectedFile = original.isFixture
    ? displayPath(cwd, original.loaded.contractRoot.tree.absolute(EXPECTED_FILE))
    : `a fixture's ${EXPECTED_FILE}`;
  return escapeControls(
    `{"file": ${JSON.stringify(origin.path)}, ${change}, "expect": ${JSON.stringify(id ?? clause.code)}} under "mutations" in ${expectedFile}`,
  );
}
