import type { Block } from '../contract/contract.js';
import { isBreachOf, type SingleRule } from '../contract/single-rules.js';
import type { Rule, Violation } from '../directives/directive.js';
import type { Probe } from '../engine/probe.js';
import type { Fixture } from '../fixtures/index.js';
import { mutantOf } from '../fixtures/index.js';
import { addTo, groupBy } from '../model/sequence.js';
import { searchFor, type Visit } from './search.js';
import type { Subject } from './subject.js';

/** Gathers the evidence that rules are alive. */
export class Proof {
  private readonly proven = new Set<SingleRule>();
  private readonly tried = new Map<SingleRule, number>();
  private readonly visits = new Map<Rule | Block, Visit[]>();
  private readonly byOwner: ReadonlyMap<Rule | Block, readonly SingleRule[]>;

  constructor(readonly rules: readonly SingleRule[]) {
    this.byOwner = groupBy(rules, ({ owner }) => owner);
  }

  /** For blind mutants. That one of them stumbles into a `when` does not stand for a fixture that reaches it. */
  readonly onlooker: Probe = {
    fired: (owner, violation) => this.visits.has(owner) && this.credit(owner, violation),
  };

  /** Takes the findings of a fixture, and those of its written mutations. */
  witness({ sample, expected }: Fixture): void {
    const mutants = expected.mutations
      .map((mutation) => mutantOf(mutation, sample))
      .filter((mutant) => typeof mutant !== 'string');
    const probe: Probe = { fired: (owner, violation) => this.credit(owner, violation) };
    for (const each of [sample, ...mutants.map((mutant) => sample.mutated(mutant))]) each.check(each.targets, probe);
  }

  /** Notes the records that each rule applies to. */
  survey(subject: Subject): void {
    for (const target of subject.targets) {
      subject.sample.check([target], {
        fired: (owner, violation) => this.credit(owner, violation),
        reached: (owner, at) => addTo(this.visits, owner, { at, subject, target }),
      });
    }
  }

  aimAt(rule: SingleRule): void {
    if (this.proven.has(rule)) return;
    const { hasFired, tried } = searchFor(rule, this.visitsOf(rule));
    if (hasFired) this.proven.add(rule);
    this.tried.set(rule, tried);
  }

  isProven(rule: SingleRule): boolean {
    return this.proven.has(rule);
  }

  visitsOf({ owner }: SingleRule): readonly Visit[] {
    return this.visits.get(owner) ?? [];
  }

  mutantsTriedOn(rule: SingleRule): number {
    return this.tried.get(rule) ?? 0;
  }

  private credit(owner: Rule | Block, violation: Violation): void {
    for (const rule of this.byOwner.get(owner) ?? [])
      if (!this.proven.has(rule) && isBreachOf(rule, violation)) this.proven.add(rule);
  }
}
