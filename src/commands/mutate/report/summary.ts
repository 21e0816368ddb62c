import { displayPath } from '../../../files/paths.js';
import { cut, escapeControls, listed, plural } from '../../../model/wording.js';
import { groupBy } from '../../../util/collections.js';
import type { Gap } from '../gaps.js';
import type { Explanation } from '../reasons.js';
import type { MutationResult } from '../run.js';

/** Unproven rules that share a reason and a remedy. */
export interface UnprovenGroup extends Explanation {
  /** `contract.json:12` */
  readonly location: string;
  readonly names: readonly string[];
}

export function unprovenGroupsOf({ rules }: MutationResult, cwd: string): UnprovenGroup[] {
  const unproven = rules.flatMap(({ rule, unproven: explanation, wasReached }) =>
    explanation ? { rule, wasReached, ...explanation } : [],
  );
  // A rule that was reached and still did not fire is likelier to be a mistake.
  unproven.sort((a, b) => Number(b.wasReached) - Number(a.wasReached));
  const groups = groupBy(unproven, ({ rule, reason, remedy }) => `${rule.file}\0${reason}\0${remedy}`);
  return Array.from(groups.values(), (group) => {
    const [{ rule, reason, remedy }] = group;
    const location = escapeControls(`${displayPath(cwd, rule.file)}:${rule.line}`);
    return {
      location,
      reason,
      remedy,
      names: group.map(({ rule: { id, clause } }) =>
        `${id === null ? '' : `${cut(id)}: `}${clause.code} ${cut(clause.target)}`.trimEnd(),
      ),
    };
  });
}

function unprovenCount({ rules }: MutationResult): number {
  return rules.filter(({ unproven }) => unproven).length;
}

function rulesLine(result: MutationResult): string {
  const [unproven, { length }] = [unprovenCount(result), result.rules];
  if (unproven > 0)
    return `Prove, fix or remove ${unproven} of ${plural(length, 'rule')}: nothing shows that ${unproven === 1 ? 'it' : 'they'} can fire`;
  return length === 1 ? 'The one rule is proven to fire' : `All ${length} rules are proven to fire`;
}

function mutantsLine({ mutants, caught, score }: MutationResult, gaps: readonly Gap[]): string {
  const share = `${caught} of ${plural(mutants.length, 'blind mutant')} (${score}%)`;
  if (gaps.length === 0) return `The contract caught ${share}`;
  const unguarded = `${plural(gaps.length, 'field is', 'fields are')} unguarded`;
  return score < 50
    ? `Most changes go unnoticed: the contract caught only ${share}, and ${unguarded}`
    : `${unguarded}: the contract caught ${share}`;
}

interface Headline {
  readonly tone: 'good' | 'open' | 'bad';
  readonly text: string;
}

/** If every rule is proven but most mutants survive, the line on mutants comes first. */
export function headlinesOf(result: MutationResult, gaps: readonly Gap[], missedScore?: number): Headline[] {
  const onRules: Headline = { tone: unprovenCount(result) > 0 ? 'bad' : 'good', text: rulesLine(result) };
  const text = mutantsLine(result, gaps);
  const onMutants: Headline =
    missedScore === undefined
      ? { tone: gaps.length > 0 ? 'open' : 'good', text }
      : { tone: 'bad', text: `${text}, under the ${missedScore}% asked for` };
  return onRules.tone === 'good' && result.score < 50 ? [onMutants, onRules] : [onRules, onMutants];
}

/** What the run left out. Names at most `maxFiles` files. */
export function omissionsOf({ sampled, passedOver }: MutationResult, maxFiles: number): string[] {
  const names = escapeControls(listed(passedOver, 'and', maxFiles));
  return [
    ...(sampled
      ? [
          `To be quick, it sampled similar files and rows${sampled.files < sampled.outOf ? `, and mutated ${sampled.files} of ${sampled.outOf} files` : ''}.`,
        ]
      : []),
    ...(passedOver.length > 0 ? [`It skipped the files that have errors already: ${names}.`] : []),
  ];
}
