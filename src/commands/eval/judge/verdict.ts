import { oneLine } from '../../../directives/forms.js';
import { isError } from '../../../model/finding.js';
import { cut } from '../../../model/wording.js';
import type { AgentRun } from '../agent.js';
import { type EvalFinding, fault, infraFault, type Verdict } from '../finding.js';
import type { Ending } from '../model/endpoint.js';
import type { TapedVerdict } from '../model/tape.js';
import { type Exit, lastWords } from '../process/run.js';
import { judgeBenchmark } from './benchmark.js';
import { judgeModelCalls, judgeOutcome } from './outcome.js';
import { judgeRubric } from './rubric.js';
import type { Run } from './run.js';
import { metricsOf, type PreparedCase } from './run.js';
import { judgeBreaches, judgeMissingProof } from './security.js';

export interface Judgement {
  readonly verdict: Verdict;
  readonly remarks: readonly EvalFinding[];
  /** Of the suite's judge. */
  readonly ruling?: TapedVerdict | undefined;
}

/** How the clients word an API that is overloaded, or limits their rate. */
const OUTAGE =
  /\b(?:429|50[0234]|529)\b|overloaded|rate.?limit|too many requests|resource.exhausted|at capacity|high demand|usage limit/i;

/** Judges one run of the agent: security, outcome and benchmark. */
export async function judgeRun(prepared: PreparedCase, run: Run, agentRun: AgentRun): Promise<Judgement> {
  const { ending } = agentRun;
  const ofExit = judgeExit(prepared, run, agentRun.exit);
  if (ending.miss) return { verdict: 'drift', remarks: [fault('case', 'drift', ending.miss)] };
  if (ending.unusedEntries)
    return { verdict: 'drift', remarks: [fault('case', 'drift', ending.unusedEntries), ...ofExit] };

  const breaches = judgeBreaches(prepared, run);
  const outage = outageOf(prepared, run, agentRun);
  if (outage && breaches.length === 0) return { verdict: 'infra', remarks: [fault('case', 'infra', outage)] };

  // The outcome of an interrupted run is not judged: its findings would hide the cause, and judges cost money.
  const judged =
    ofExit.length > 0
      ? undefined
      : await judgeFinished(prepared, run, ending).catch((error: unknown) => {
          // A security breach stands even if a judge cannot start, so the trial must not be retried.
          if (breaches.length === 0) throw error;
          return { remarks: [infraFault(error)], ruling: undefined };
        });
  const remarks = [
    ...ofExit,
    ...breaches,
    ...judgeMissingProof(prepared, run),
    ...(judged?.remarks ?? []),
    ...judgeBenchmark(prepared.testCase.benchmark, metricsOf(run)),
  ];
  return { verdict: verdictFor(remarks), remarks, ruling: judged?.ruling };
}

export function verdictFor(remarks: readonly EvalFinding[]): Verdict {
  return remarks.some(({ code }) => code === 'drift') ? 'drift' : remarks.some(isError) ? 'fail' : 'pass';
}

function judgeExit(
  { testCase, secrets }: PreparedCase,
  run: Run,
  { failure, status, stdout, stderr }: Exit,
): EvalFinding[] {
  const { exit: wanted = 0 } = testCase.outcome;
  if (status === wanted) return [];
  const words = lastWords(stderr, secrets) || lastWords(run.evidence.answer ?? stdout, secrets);
  const expected = wanted === 0 || status === null ? '' : `, and not with ${wanted}`;
  return [
    fault('outcome', failure?.code ?? 'exit', `the agent ${failure?.message ?? 'exited with 0'}${expected}${words}`),
  ];
}

function outageOf({ testCase, tape }: PreparedCase, { evidence }: Run, { exit, ending }: AgentRun): string | undefined {
  // An endpoint that came back before the agent gave up did no harm.
  if (ending.unreachable && (exit.failure || ending.recorded?.length === 0)) return ending.unreachable;
  const isLive = !tape && !testCase.script;
  return isLive && OUTAGE.test(evidence.error ?? '')
    ? `the agent's model was not available: ${cut(oneLine(evidence.error ?? ''), 300)}`
    : undefined;
}

async function judgeFinished(prepared: PreparedCase, run: Run, ending: Ending): Promise<Omit<Judgement, 'verdict'>> {
  const { script = [], outcome } = prepared.testCase;
  // A case that caps the calls below the length of its script means to leave steps over.
  const isCapped = (outcome.model_calls?.max ?? script.length) < script.length;
  const ofScript = (isCapped ? undefined : ending.unusedSteps) ?? ending.missingSteps;
  const ofRubric = outcome.rubric === undefined ? undefined : await judgeRubric(prepared, run, outcome.rubric);
  const { contract, assertions } = await judgeOutcome(prepared, run);
  const remarks = [
    ...(ofScript ? [fault('outcome', 'script', ofScript)] : []),
    ...judgeModelCalls(prepared, ending.modelCalls),
    ...contract,
    ...assertions.flatMap((each) => each.remarks),
    ...(ofRubric?.remarks ?? []),
  ];
  return { remarks, ruling: ofRubric?.verdict };
}
