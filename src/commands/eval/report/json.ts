import { tryParseJson } from '../../../model/json.js';
import { passPowerK, reportedK, wilsonInterval } from '../rates.js';
import { allFindings, type CaseResult, infraCount } from '../result.js';
import { METRICS } from '../suite/assertions.js';
import type { Trial } from '../trial.js';

export function trialAsJson({ number, promptIndex, verdict, infra, metrics, changes, workspace }: Trial): object {
  const measured = Object.fromEntries(METRICS.map((metric) => [metric, metrics[metric] ?? null]));
  return { trial: number, prompt: promptIndex + 1, verdict, infra, ...measured, changes, workspace: workspace ?? null };
}

function caseAsJson(result: CaseResult): object {
  const { suite, testCase, agent, prompts, judge, verdict, runs, passed, model, band, trials, comparison, tape } =
    result;
  const k = reportedK(result);
  return {
    name: testCase.name,
    verdict,
    runs,
    passed,
    findings: allFindings(result),
    suite: suite.name,
    agent: agent.name ?? null,
    tags: testCase.tags,
    quarantined: testCase.quarantined ?? null,
    judge: judge ?? null,
    prompts: prompts.map(({ vars, ...rest }) => ({
      ...rest,
      vars: tryParseJson(vars ?? '{}') ?? vars,
    })),
    model,
    infra: infraCount(result),
    band: { runs: band.runs, pass: band.pass, why: band.why ?? null },
    interval: runs > 0 ? wilsonInterval(result).map(rounded) : null,
    pass_k: runs > 0 ? { k, value: rounded(passPowerK(k, result)) } : null,
    baseline: comparison
      ? { ...comparison.baseline, p: Number(comparison.chance.toPrecision(4)), decision: comparison.explanation }
      : null,
    tape: tape ?? null,
    trials: trials.map(trialAsJson),
  };
}

function rounded(share: number): number {
  return Number(share.toFixed(4));
}

export function formatEvalJson(results: readonly CaseResult[]): string {
  return `${JSON.stringify({ version: 1, cases: results.map(caseAsJson) }, null, 2)}\n`;
}
