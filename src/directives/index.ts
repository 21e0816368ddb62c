import { type Finding, isError } from '../model/finding.js';
import { appendOnly } from './changes/append-only.js';
import { editable } from './changes/editable.js';
import { frozen } from './changes/frozen.js';
import { keep } from './changes/keep.js';
import { key } from './changes/key.js';
import { transitions } from './changes/transitions.js';
import type { Directive, FindingTraits } from './directive.js';
import { contains } from './folder/contains.js';
import { only } from './folder/only.js';
import { facts } from './grounding/facts.js';
import { grounded } from './grounding/grounded.js';
import { ran } from './grounding/ran.js';
import { states } from './grounding/states.js';
import { totals } from './grounding/totals.js';
import { acyclic } from './logic/acyclic.js';
import { assert } from './logic/assert.js';
import { computed } from './logic/computed.js';
import { references } from './logic/references.js';
import { unique } from './logic/unique.js';
import { forbid } from './prose/forbid.js';
import { links } from './prose/links.js';
import { mention } from './prose/mention.js';
import { sections } from './prose/sections.js';
import { tables } from './prose/tables.js';
import { urls } from './prose/urls.js';
import { words } from './prose/words.js';
import { absent } from './shape/absent.js';
import { allowed } from './shape/allowed.js';
import { enums } from './shape/enums.js';
import { lengths } from './shape/lengths.js';
import { nestedRequired } from './shape/nested-required.js';
import { nullable } from './shape/nullable.js';
import { oneOf } from './shape/one-of.js';
import { patterns } from './shape/patterns.js';
import { ranges } from './shape/ranges.js';
import { required } from './shape/required.js';
import { schema } from './shape/schema/schema.js';
import { types } from './shape/types.js';

/**
 * By key, in running order. `conditional` is not listed: it nests blocks, and so is read with `rules`. Each is a
 * function, so that a run loads only the directives that its rules use.
 */
const DEFINITIONS: Readonly<Record<string, () => Directive>> = {
  ...{ nullable, required, nested_required: nestedRequired, absent, one_of: oneOf, allowed },
  ...{ types, enums, ranges, lengths, patterns, schema },
  ...{ computed, assert, unique, references, acyclic },
  ...{ words, urls, sections, forbid, mention, links, tables },
  ...{ states, totals, facts, grounded, ran },
  ...{ contains, only },
  ...{ key, keep, frozen, editable, transitions, append_only: appendOnly },
};

export const DIRECTIVE_KEYS = Object.keys(DEFINITIONS);

const defined = new Map<string, Directive>();

/** `name` is one of `DIRECTIVE_KEYS`. */
export function directiveNamed(name: string): Directive {
  const directive = defined.get(name) ?? (DEFINITIONS[name] as () => Directive)();
  defined.set(name, directive);
  return directive;
}

export function allDirectives(): Directive[] {
  return DIRECTIVE_KEYS.map(directiveNamed);
}

const ENGINE_TRAITS: Readonly<Record<string, FindingTraits>> = {
  count: {},
  parse: { isNeverHidden: true, isAboutInput: true, putsRowsInDoubt: true },
  limit: { isNeverHidden: true },
  unevaluable: {},
  loosened: { mayBeMeant: true },
};

/** These report under the code of another directive. */
const WITHOUT_OWN_CODE = ['nested_required', 'key'];

/** Every code that a finding can have. */
export const CODES: readonly string[] = [
  ...DIRECTIVE_KEYS.filter((name) => !WITHOUT_OWN_CODE.includes(name)),
  ...Object.keys(ENGINE_TRAITS),
];

export function traitsOf({ code }: { readonly code: string }): FindingTraits {
  return ENGINE_TRAITS[code] ?? directiveNamed(code).findings ?? {};
}

const ENGINE_SUMMARIES: Readonly<Record<string, string>> = {
  count: 'Bounds on the number of records.',
  parse: 'The file must be readable in its format.',
  limit: 'The file must stay within the limits on size, depth and time.',
  loosened: 'An error must not vanish because the rules changed.',
  unevaluable: 'The values that a rule reads must be there, and of the right type.',
};

/** One sentence on what findings of the code are about. */
export function summaryOf(code: string): string {
  return ENGINE_SUMMARIES[code] ?? directiveNamed(code).summary;
}

/** An error about a change, which a person may have asked for. */
export function isRefusedChange(finding: Pick<Finding, 'code' | 'severity'>): boolean {
  return isError(finding) && traitsOf(finding).mayBeMeant === true;
}

/** The ids of the refused changes, if they are the only errors. Such a stop is blocked only once. */
export function changesAlone(findings: readonly Finding[]): string[] | undefined {
  const errors = findings.filter(isError);
  return errors.length > 0 && errors.every(isRefusedChange)
    ? errors.flatMap(({ changeIds = [] }) => changeIds)
    : undefined;
}
