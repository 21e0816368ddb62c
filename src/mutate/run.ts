import { type SingleRule, singleRulesOf } from '../contract/single-rules.js';
import type { Finding } from '../model/finding.js';
import { displayPath } from '../sources/paths.js';
import { type BlindMutant, blindMutantsOf } from './blind.js';
import { Proof } from './proof.js';
import { type Explanation, explainUnproven } from './reasons.js';
import type { Material, Subject } from './subject.js';
import { Trial } from './trial.js';

export interface RuleResult {
  readonly rule: SingleRule;
  readonly wasReached: boolean;
  /** Undefined if it is proven. */
  readonly unproven: Explanation | undefined;
}

export interface MutantResult extends BlindMutant {
  readonly subject: Subject;
  /** From the working directory. */
  readonly file: string;
  /** The first error that it caused. Undefined if it survived. */
  readonly killer: Finding | undefined;
}

export interface MutationResult {
  readonly rules: readonly RuleResult[];
  readonly mutants: readonly MutantResult[];
  readonly caught: number;
  /** The share of the blind mutants that were caught, in percent with two decimals. */
  readonly score: number;
}

export function mutate(
  { contracts, subjects, fixtures }: Material,
  cwd: string,
  progress?: (done: number, total: number) => void,
): MutationResult {
  const proof = new Proof(contracts.flatMap((contract) => singleRulesOf(contract)));
  const blind = subjects.map(({ files, sample }) =>
    files.flatMap((file) => [...blindMutantsOf(file, sample.open(file))]),
  );
  const total = blind.reduce((sum, { length }) => sum + length, proof.rules.length);
  let done = 0;
  for (const fixture of fixtures) proof.witness(fixture);
  for (const subject of subjects) proof.survey(subject);
  for (const rule of proof.rules) {
    proof.aimAt(rule);
    progress?.(++done, total);
  }
  const mutants = subjects.flatMap((subject, index) => {
    const trial = new Trial(subject, proof.onlooker);
    return (blind[index] ?? []).map((mutant): MutantResult => {
      progress?.(++done, total);
      const file = displayPath(cwd, subject.sample.territory.tree.absolute(mutant.patch.file));
      return { ...mutant, subject, file, killer: trial.killerOf(mutant.patch) };
    });
  });
  const rules = proof.rules.map((rule) => ({
    rule,
    wasReached: proof.visitsOf(rule).length > 0,
    unproven: proof.isProven(rule) ? undefined : explainUnproven(rule, proof, subjects, cwd),
  }));
  const caught = mutants.filter(({ killer }) => killer).length;
  return {
    rules,
    mutants,
    caught,
    score: percent(caught, mutants.length),
  };
}

/** Rounding never makes it 100. */
function percent(part: number, whole: number): number {
  return part === whole ? 100 : Math.min(99.99, Math.round((part * 10_000) / whole) / 100);
}
