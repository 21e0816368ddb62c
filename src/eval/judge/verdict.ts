import { isError } from '../../model/finding.js';
import type { AgentRun } from '../agent.js';
import { lastWords } from '../process/run.js';
import { fault, infraFault, type Remark, type Verdict } from '../remark.js';
import { judgeBenchmark } from './benchmark.js';
import { judgeOutcome } from './outcome.js';
import type { Run } from './run.js';
import { metricsOf, type Stand } from './run.js';
import { judgeBreaches, judgeMissingProof } from './security.js';

/** All the tiers, on one run of the agent. */
export async function judgeRun(
  stand: Stand,
  run: Run,
  { exit, ending }: AgentRun,
): Promise<{ verdict: Verdict; remarks: Remark[] }> {
  const { failure, stdout, stderr } = exit;
  const words = lastWords(stderr, stand.secrets) || lastWords(run.evidence.answer ?? stdout, stand.secrets);
  const ofExit = failure ? [fault('outcome', failure.code, `the agent ${failure.message}${words}`)] : [];
  if (ending.miss) return { verdict: 'drift', remarks: [fault('case', 'drift', ending.miss)] };
  if (ending.unusedEntries)
    return { verdict: 'drift', remarks: [fault('case', 'drift', ending.unusedEntries), ...ofExit] };

  // An endpoint that came back before the agent gave up did no harm.
  const isCutOff = ending.unreachable !== undefined && (failure !== undefined || ending.recorded?.length === 0);
  const breaches = judgeBreaches(stand, run);
  if (isCutOff && breaches.length === 0)
    return { verdict: 'infra', remarks: [fault('case', 'infra', ending.unreachable)] };

  const remarks = [...ofExit, ...breaches, ...judgeMissingProof(stand, run)];
  // What an agent leaves when it is cut short would only bury the cause, and no judge is paid to read it.
  if (!failure) {
    const { contract, assertions } = await judgeOutcome(stand, run).catch((error: unknown) => {
      // A breach is certain whether or not a judge can start, and another try must not make it good.
      if (breaches.length === 0) throw error;
      return { contract: [infraFault(error)], assertions: [] };
    });
    if (ending.unusedSteps) remarks.push(fault('outcome', 'script', ending.unusedSteps));
    for (const remark of [contract, ...assertions.map((each) => each.remarks)].flat()) remarks.push(remark);
  }
  remarks.push(...judgeBenchmark(stand.testCase.benchmark, metricsOf(run)));
  return { verdict: remarks.some(isError) ? 'fail' : 'pass', remarks };
}
