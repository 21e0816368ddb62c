import { type SingleRule, singleRulesOf } from '../../contract/single-rules.js';
import { displayPath } from '../../files/paths.js';
import type { Finding } from '../../model/finding.js';
import { type BlindMutant, blindMutantsOf } from './blind.js';
import { MutantRunner } from './mutant-runner.js';
import { expectsNoErrors, type MutationInput, type Original, originalOf } from './originals.js';
import { Proof } from './proof.js';
import { type Explanation, explainUnproven } from './reasons.js';
import { sampleOf, withinBudget } from './sample.js';

interface RuleResult {
  readonly rule: SingleRule;
  readonly wasReached: boolean;
  /** Undefined if the rule is proven. */
  readonly unproven: Explanation | undefined;
}

export interface MutantResult extends BlindMutant {
  readonly original: Original;
  /** From the working directory. */
  readonly file: string;
  /** The first error that the mutant caused. Undefined if the mutant survived. */
  readonly killer: Finding | undefined;
}

export interface MutationResult {
  readonly rules: readonly RuleResult[];
  readonly mutants: readonly MutantResult[];
  readonly caught: number;
  /** The share of the blind mutants that were caught, in percent with two decimals. */
  readonly score: number;
  /** Set if there was too much to mutate in full. */
  readonly sampled: { readonly files: number; readonly outOf: number } | undefined;
  readonly passedOver: readonly string[];
  /** The files that suggested directives must not break. */
  readonly goodSamples: readonly Original[];
}

export function mutate(
  { contracts, originals, fixtures, passedOver }: MutationInput,
  cwd: string,
  progress?: (done: number, total: number) => void,
): MutationResult {
  const proof = new Proof(contracts.flatMap((contract) => singleRulesOf(contract)));
  const samples = originals.map(sampleOf);
  const all = samples.flatMap((original, index) => {
    const runner = new MutantRunner(original, proof.blindObserver, original !== originals[index]);
    const blind = original.files.flatMap((file) => [...blindMutantsOf(file, original.loaded.open(file))]);
    return blind.map((mutant) => ({ ...mutant, original, runner }));
  });
  const chosen = withinBudget(all, ({ runner, patch }) => runner.costOf(patch));
  let done = 0;
  const step = (): void => progress?.(++done, chosen.length + proof.rules.length);
  for (const fixture of fixtures) proof.creditFixture(fixture);
  for (const sample of samples) proof.recordVisits(sample);
  for (const rule of proof.rules) {
    proof.tryToProve(rule);
    step();
  }
  for (const original of originals) if (!samples.includes(original)) proof.searchOutsideSample(original);
  const mutants = chosen.map(({ runner, ...mutant }): MutantResult => {
    step();
    const file = displayPath(cwd, mutant.original.loaded.contractRoot.tree.absolute(mutant.patch.file));
    return { ...mutant, file, killer: runner.killerOf(mutant.patch) };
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
    sampled:
      chosen.length < all.length || samples.some((sample) => !originals.includes(sample))
        ? {
            files: new Set(mutants.map(({ file }) => file)).size,
            outOf: originals.flatMap(({ files }) => files).length,
          }
        : undefined,
    passedOver,
    goodSamples: [
      ...samples,
      ...fixtures
        .filter((fixture) => expectsNoErrors(fixture) && !originals.some(({ loaded }) => loaded === fixture.loaded))
        .map(({ loaded }) => originalOf(loaded, loaded.targets, true)),
    ],
  };
}

/** Never rounds up to 100. */
function percent(part: number, whole: number): number {
  return part === whole ? 100 : Math.min(99.99, Math.round((part * 10_000) / whole) / 100);
}
