import type { Block } from '../../contract/contract.js';
import { isViolationOf, type SingleRule } from '../../contract/single-rules.js';
import type { Violation } from '../../directives/context.js';
import type { Rule } from '../../directives/directive.js';
import type { RunObserver } from '../../engine/run/observer.js';
import { readsBefore } from '../../expressions/syntax.js';
import type { Fixture } from '../../fixtures/fixture.js';
import { mutantOf } from '../../fixtures/written.js';
import { NO_CALLS } from '../../model/skip.js';
import { addTo, groupBy } from '../../util/collections.js';
import type { Original } from './originals.js';
import { fileSize } from './sample.js';
import { searchFor, type Visit } from './search.js';

const MAX_BYTES_SEARCHED = 20_000_000;

/** Records which rules have been shown to fire. */
export class Proof {
  private readonly proven = new Set<SingleRule>();
  private readonly tried = new Map<SingleRule, number>();
  private readonly skipped = new Set<Rule | Block>();
  private readonly visits = new Map<Rule | Block, Visit[]>();
  /** The number of characters that all searches have checked. */
  private readonly characters = { count: 0 };
  private readonly byOwner: ReadonlyMap<Rule | Block, readonly SingleRule[]>;

  constructor(readonly rules: readonly SingleRule[]) {
    this.byOwner = groupBy(rules, ({ owner }) => owner);
  }

  /**
   * A blind mutant proves a rule only if a fixture also reaches it, not by meeting its `when` by chance. A condition on
   * `$before` is the exception, since it may take a change to meet it.
   */
  readonly blindObserver: RunObserver = {
    fired: (owner, violation) =>
      (this.visits.has(owner) || this.byOwner.get(owner)?.some(waitsForChange)) && this.credit(owner, violation),
  };

  /** Credits the rules that fire on a fixture or on its written mutations. */
  creditFixture({ loaded, expected }: Fixture): void {
    const mutants = expected.mutations
      .map((mutation) => mutantOf(mutation, loaded))
      .filter((mutant) => typeof mutant !== 'string');
    const observer: RunObserver = { fired: (owner, violation) => this.credit(owner, violation) };
    for (const each of [loaded, ...mutants.map((mutant) => loaded.mutated(mutant))]) each.check(each.targets, observer);
  }

  /** Records the visits of every rule, or only of `owners`. */
  recordVisits(original: Original, owners?: ReadonlySet<Rule | Block>): void {
    const variants = original.loaded.asChangedAndAsNew().map((loaded) => ({ ...original, loaded }));
    for (const target of original.targets)
      for (const each of target.entries.some(({ block }) => block.pairsRecords) ? [...variants, original] : [original])
        each.loaded.check([target], {
          fired: (owner, violation) => this.credit(owner, violation),
          failed: (owner, block, reason) => reason === NO_CALLS.reason && this.skipped.add(owner ?? block),
          reached: (owner, at) =>
            (owners?.has(owner) ?? true) && addTo(this.visits, owner, { at, original: each, target }),
        });
  }

  tryToProve(rule: SingleRule, visits = this.visitsOf(rule)): void {
    if (this.proven.has(rule)) return;
    const { hasFired, tried } = searchFor(rule, visits, this.characters);
    if (hasFired) this.proven.add(rule);
    this.tried.set(rule, tried);
  }

  /** Searches the files outside the sample, for the rules that got no mutant from the sample. */
  searchOutsideSample(original: Original): void {
    let bytes = 0;
    for (const target of original.targets) {
      const untried = this.rules.filter(
        (rule) => !this.proven.has(rule) && this.mutantsTriedOn(rule) === 0 && target.entries.includes(rule.entry),
      );
      const size = untried.length > 0 ? fileSize(original, target.treeEntry.path) : 0;
      if (untried.length === 0 || bytes + size > MAX_BYTES_SEARCHED) continue;
      bytes += size;
      const visitCounts = untried.map((rule) => this.visitsOf(rule).length);
      this.recordVisits({ ...original, targets: [target] }, new Set(untried.map(({ owner }) => owner)));
      for (const [index, rule] of untried.entries())
        this.tryToProve(rule, this.visitsOf(rule).slice(visitCounts[index]));
    }
  }

  isProven(rule: SingleRule): boolean {
    return this.proven.has(rule);
  }

  visitsOf({ owner }: SingleRule): readonly Visit[] {
    return this.visits.get(owner) ?? [];
  }

  lackedTranscript({ owner, blocks }: SingleRule): boolean {
    const hasTranscript = this.visits.get(owner)?.some(({ original }) => original.loaded.inputs.transcript);
    return !hasTranscript && [owner, ...blocks].some((each) => this.skipped.has(each));
  }

  mutantsTriedOn(rule: SingleRule): number {
    return this.tried.get(rule) ?? 0;
  }

  private credit(owner: Rule | Block, violation: Violation): void {
    for (const rule of this.byOwner.get(owner) ?? [])
      if (!this.proven.has(rule) && isViolationOf(rule, violation)) this.proven.add(rule);
  }
}

function waitsForChange({ blocks }: SingleRule): boolean {
  return blocks.some(({ when, where }) =>
    [when && 'expression' in when && when.expression, where].some((condition) => condition && readsBefore(condition)),
  );
}
