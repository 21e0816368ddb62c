import type { ModelSource } from './agent.js';
import type { Comparison, PromptTally } from './baseline.js';
import type { EvalFinding, Verdict } from './finding.js';
import type { CaseLineage } from './lineage.js';
import type { Tally } from './rates.js';
import type { Pairing } from './suite/suite.js';
import type { Band } from './suite/trials.js';
import type { Trial } from './trial.js';

export interface CaseResult extends Tally, Pairing {
  /** In the order of the case's prompts. Empty if the case did not run. */
  readonly prompts: readonly PromptTally[];
  /** Set if the suite's judge was tried on examples. */
  readonly judge?: { readonly examples: number; readonly agreed: number } | undefined;
  readonly verdict: Verdict;
  readonly model: ModelSource['kind'];
  readonly band: Band;
  /** The findings on the case as a whole. Each trial has its own. */
  readonly findings: readonly EvalFinding[];
  readonly trials: readonly Trial[];
  readonly lineage?: CaseLineage | undefined;
  readonly comparison?: Comparison | undefined;
  /** The tape that this run wrote, from the working directory. */
  readonly tape?: string | undefined;
}

export function failsRun({ verdict, testCase }: CaseResult): boolean {
  return verdict !== 'pass' && testCase.quarantined === undefined;
}

/** A trial that could not be set up is not a run. */
export function tallyOf(trials: readonly Trial[]): Tally {
  const count = (verdict: Verdict): number => trials.filter((trial) => trial.verdict === verdict).length;
  return { runs: trials.length - count('infra'), passed: count('pass') };
}

/** A failure that is certain wins over trials that could not be set up. */
export function verdictOfTrials(trials: readonly Trial[], { runs, pass }: Band): Verdict {
  const withVerdict = (verdict: Verdict): Trial[] => trials.filter((trial) => trial.verdict === verdict);
  const failed = withVerdict('fail');
  if (withVerdict('drift').length > 0) return 'drift';
  if (failed.length > runs - pass || failed.some(({ findings }) => findings.some(({ tier }) => tier === 'security')))
    return 'fail';
  return withVerdict('infra').length > 0 ? 'infra' : 'pass';
}

export function infraCount({ trials }: CaseResult): number {
  return trials.reduce((sum, { infra }) => sum + infra, 0);
}

/** Each finding has the number of its trial, or null if it is about the case. */
export function allFindings({ findings, trials }: CaseResult): (EvalFinding & { readonly trial: number | null })[] {
  return [
    ...findings.map((finding) => ({ ...finding, trial: null })),
    ...trials.flatMap(({ number, findings: own }) => own.map((finding) => ({ ...finding, trial: number }))),
  ];
}
