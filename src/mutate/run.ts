import { type SingleRule, singleRulesOf } from '../contract/single-rules.js';
import type { Finding } from '../model/finding.js';
import { displayPath } from '../sources/paths.js';
import { type BlindMutant, blindMutantsOf } from './blind.js';
import { MutantRunner } from './mutant-runner.js';
import type { MutationInput, Original } from './originals.js';
import { Proof } from './proof.js';
import { type Explanation, explainUnproven } from './reasons.js';

export interface RuleResult {
  readonly rule: SingleRule;
  readonly wasReached: boolean;
  /** Undefined if it is proven. */
  readonly unproven: Explanation | undefined;
}

export interface MutantResult extends BlindMutant {
  readonly original: Original;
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
  { contracts, originals, fixtures }: MutationInput,
  cwd: string,
  progress?: (done: number, total: number) => void,
): MutationResult {
  const proof = new Proof(contracts.flatMap((contract) => singleRulesOf(contract)));
  const blind = originals.map(({ files, project }) =>
    files.flatMap((file) => [...blindMutantsOf(file, project.open(file))]),
  );
  const total = blind.reduce((sum, { length }) => sum + length, proof.rules.length);
  let done = 0;
  for (const fixture of fixtures) proof.creditFixture(fixture);
  for (const original of originals) proof.recordVisits(original);
  for (const rule of proof.rules) {
    proof.aimAt(rule);
    progress?.(++done, total);
  }
  const mutants = originals.flatMap((original, index) => {
    const runner = new MutantRunner(original, proof.blindObserver);
    return (blind[index] ?? []).map((mutant): MutantResult => {
      progress?.(++done, total);
      const file = displayPath(cwd, original.project.contractRoot.tree.absolute(mutant.patch.file));
      return { ...mutant, original, file, killer: runner.killerOf(mutant.patch) };
    });
  });
  const rules = proof.rules.map((rule) => ({
    rule,
    wasReached: proof.visitsOf(rule).length > 0,
    unproven: proof.isProven(rule) ? undefined : explainUnproven(rule, proof, originals, cwd),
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
