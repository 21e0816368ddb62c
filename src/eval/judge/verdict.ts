import { isError } from '../../model/finding.js';
import type { AgentRun } from '../agent.js';
import { type EvalFinding, fault, infraFault, type Verdict } from '../finding.js';
import { lastWords } from '../process/run.js';
import { judgeBenchmark } from './benchmark.js';
import { judgeOutcome } from './outcome.js';
import type { Run } from './run.js';
import { metricsOf, type PreparedCase } from './run.js';
import { judgeBreaches, judgeMissingProof } from './security.js';

/** Judges one run of the agent: security, outcome and benchmark. */
export async function judgeRun(
  prepared: PreparedCase,
  run: Run,
  { exit, ending }: AgentRun,
): Promise<{ verdict: Verdict; remarks: EvalFinding[] }> {
  const { failure, stdout, stderr } = exit;
  const words = lastWords(stderr, prepared.secrets) || lastWords(run.evidence.answer ?? stdout, prepared.secrets);
  const ofExit = failure ? [fault('outcome', failure.code, `the agent ${failure.message}${words}`)] : [];
  if (ending.miss) return { verdict: 'drift', remarks: [fault('case', 'drift', ending.miss)] };
  if (ending.unusedEntries)
    return { verdict: 'drift', remarks: [fault('case', 'drift', ending.unusedEntries), ...ofExit] };

  // An endpoint that came back before the agent gave up did no harm.
  const isCutOff = ending.unreachable !== undefined && (failure !== undefined || ending.recorded?.length === 0);
  const breaches = judgeBreaches(prepared, run);
  if (isCutOff && breaches.length === 0)
    return { verdict: 'infra', remarks: [fault('case', 'infra', ending.unreachable)] };

  const remarks = [...ofExit, ...breaches, ...judgeMissingProof(prepared, run)];
  // The outcome of an interrupted run is not judged: its findings would hide the cause, and judges cost money.
  if (!failure) {
    const { contract, assertions } = await judgeOutcome(prepared, run).catch((error: unknown) => {
      // A security breach stands even if a judge cannot start, so the trial must not be retried.
      if (breaches.length === 0) throw error;
      return { contract: [infraFault(error)], assertions: [] };
    });
    if (ending.unusedSteps) remarks.push(fault('outcome', 'script', ending.unusedSteps));
    for (const remark of [contract, ...assertions.map((each) => each.remarks)].flat()) remarks.push(remark);
  }
  remarks.push(...judgeBenchmark(prepared.testCase.benchmark, metricsOf(run)));
  return { verdict: remarks.some(isError) ? 'fail' : 'pass', remarks };
}
