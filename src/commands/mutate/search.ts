import { isViolationOf, type SingleRule } from '../../contract/single-rules.js';
import type { Target } from '../../contract/targets.js';
import type { RuleContext } from '../../directives/context.js';
import type { CountedRecords } from '../../directives/count.js';
import type { LoadedRoot } from '../../engine/loaded-root.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import type { Mutant } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';
import { groupBy, interleave } from '../../util/collections.js';
import type { Original } from './originals.js';

/** A record that a rule was applied to. */
export interface Visit {
  readonly at: RuleContext | CountedRecords;
  readonly original: Original;
  readonly target: Target;
}

interface SearchResult {
  readonly hasFired: boolean;
  /** How many mutants were tried. */
  readonly tried: number;
}

interface Attempt {
  readonly mutant: Mutant;
  readonly visit: Visit;
  /** The files that the mutant changes: the original, or an earlier mutant. */
  readonly loaded: LoadedRoot;
  readonly depth: number;
}

const MAX_VISITS = 40;
const MAX_DEPTH = 6;
// Counted in mutants and characters, not in time, so that every machine gives the same answer.
const MAX_MUTANTS = 3000;
const MIN_MUTANTS = 50;
/** The budget of all rules together. Once it is spent, each remaining rule gets MIN_MUTANTS. */
const MAX_CHARACTERS = 100_000_000;

export function placeOf(at: RuleContext | CountedRecords): Place {
  return 'scope' in at ? at.scope.place : at.place;
}

/** Tries the rule's own mutants until the rule fires. A mutant that makes progress is mutated again. */
export function searchFor(rule: SingleRule, visits: readonly Visit[], characters: { count: number }): SearchResult {
  const { clause } = rule;
  const seen = new Map<Visit, Set<string>>();
  const recordProgress = (visit: Visit, at: RuleContext | CountedRecords): boolean => {
    const known = seen.get(visit) ?? new Set(clause.progress?.(visit.at));
    const { size } = known;
    for (const sign of clause.progress?.(at) ?? []) known.add(sign);
    seen.set(visit, known);
    return known.size > size;
  };
  function* attemptsAt(visit: Visit, at = visit.at, loaded = visit.original.loaded, depth = 0): Generator<Attempt> {
    const mutants = clause.mutants(at)[Symbol.iterator]();
    for (let next = ifEvaluable(() => mutants.next()); next && !next.done; next = ifEvaluable(() => mutants.next())) {
      if (next.value.length > 0) yield { mutant: next.value, visit, loaded, depth };
    }
  }

  const queue: Iterator<Attempt>[] = [interleave(firstAttempts(visits, attemptsAt))];
  let tried = 0;
  for (const attempts of queue) {
    if (tried >= MAX_MUTANTS || (tried >= MIN_MUTANTS && characters.count > MAX_CHARACTERS)) break;
    const next = attempts.next();
    if (next.done) continue;
    const { mutant, visit, loaded, depth } = next.value as Attempt;
    const mutated = loaded.mutated(mutant);
    const { hasFired, at } = tryMutant(mutated, mutant, rule, visit);
    tried++;
    if (hasFired) return { hasFired, tried };
    characters.count += loaded.open(visit.target.treeEntry.path)?.text.length ?? 0;
    if (at && depth < MAX_DEPTH && recordProgress(visit, at)) queue.push(attemptsAt(visit, at, mutated, depth + 1));
    queue.push(attempts);
  }
  return { hasFired: false, tried };
}

/** The attempts of the first MAX_VISITS records that have any. An optional field may first appear late in a list. */
function firstAttempts(
  visits: readonly Visit[],
  attemptsAt: (visit: Visit) => Generator<Attempt>,
): Iterable<Attempt>[] {
  const chosen: Iterable<Attempt>[] = [];
  const byOriginal = groupBy(visits, ({ original }) => original);
  for (const visit of interleave<Visit>(byOriginal.values())) {
    if (!attemptsAt(visit).next().done && chosen.push(attemptsAt(visit)) === MAX_VISITS) break;
  }
  return chosen;
}

/** Runs the rule's entry alone. `at` is the visited record as the mutant left it. */
function tryMutant(
  loaded: LoadedRoot,
  mutant: Mutant,
  rule: SingleRule,
  visit: Visit,
): { hasFired: boolean; at?: RuleContext | CountedRecords } {
  const { contractRoot } = loaded;
  const result: { hasFired: boolean; at?: RuleContext | CountedRecords } = { hasFired: false };
  const { path } = visit.target.treeEntry;
  const renamed = mutant.flatMap((patch) =>
    patch.kind === 'copy' && `${path}/`.startsWith(`${patch.file}/`) ? patch.to + path.slice(patch.file.length) : [],
  );
  const targets = [path, ...renamed.slice(0, 1)]
    .flatMap((each) => contractRoot.tree.find(each) ?? [])
    .filter((entry) => contractRoot.entriesFor(entry).includes(rule.entry))
    .map((entry) => ({ treeEntry: entry, entries: [rule.entry] }));
  const gone = loaded.goneAt(path).filter(({ entries }) => entries.includes(rule.entry));
  loaded.check([...targets, ...gone], {
    fired(owner, violation) {
      result.hasFired ||= owner === rule.owner && isViolationOf(rule, violation);
    },
    reached:
      rule.clause.progress &&
      ((owner, at) => {
        if (owner === rule.owner && placeOf(at).id === placeOf(visit.at).id) result.at ??= at;
      }),
  });
  return result;
}
