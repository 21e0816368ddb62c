import { oneLine } from '../../../directives/forms.js';
import { isError } from '../../../model/finding.js';
import { cut } from '../../../model/wording.js';
import type { AgentRun } from '../agent.js';
import { type EvalFinding, evalError, infraFinding, type Verdict } from '../finding.js';
import type { EndpointReport } from '../model/endpoint.js';
import type { TapedVerdict } from '../model/tape.js';
import { outputTail, type ProgramExit } from '../process/run.js';
import { judgeBenchmark } from './benchmark.js';
import { judgeModelCalls, judgeOutcome } from './outcome.js';
import { judgeRubric } from './rubric.js';
import { metricsOf, type PreparedCase, type Run } from './run.js';
import { judgeBreaches, judgeMissingProof } from './security.js';

interface Judgement {
  readonly verdict: Verdict;
  readonly findings: readonly EvalFinding[];
  readonly judgeVerdict?: TapedVerdict | undefined;
}

/** How the clients report an overloaded or rate-limited API. */
const OUTAGE =
  /\b(?:429|50[0234]|529)\b|overloaded|rate.?limit|too many requests|resource.exhausted|at capacity|high demand|usage limit/i;

/** Judges one run of the agent: security, outcome and benchmark. */
export async function judgeRun(prepared: PreparedCase, run: Run, agentRun: AgentRun): Promise<Judgement> {
  const { report } = agentRun;
  const exitErrors = judgeExit(prepared, run, agentRun.exit);
  if (report.miss) return { verdict: 'drift', findings: [evalError('case', 'drift', report.miss)] };
  if (report.unusedEntries)
    return { verdict: 'drift', findings: [evalError('case', 'drift', report.unusedEntries), ...exitErrors] };

  const breaches = judgeBreaches(prepared, run);
  const outage = outageOf(prepared, run, agentRun);
  if (outage && breaches.length === 0) return { verdict: 'infra', findings: [evalError('case', 'infra', outage)] };

  // The outcome of an interrupted run is not judged: its findings would hide the cause, and judges cost money.
  const judged =
    exitErrors.length > 0
      ? undefined
      : await judgeFinished(prepared, run, report).catch((error: unknown) => {
          // A security breach stands even if a judge cannot start, so the trial must not be retried.
          if (breaches.length === 0) throw error;
          return { findings: [infraFinding(error)], judgeVerdict: undefined };
        });
  const findings = [
    ...exitErrors,
    ...breaches,
    ...judgeMissingProof(prepared, run),
    ...(judged?.findings ?? []),
    ...judgeBenchmark(prepared.testCase.benchmark, metricsOf(run)),
  ];
  return { verdict: verdictOfFindings(findings), findings, judgeVerdict: judged?.judgeVerdict };
}

export function verdictOfFindings(findings: readonly EvalFinding[]): Verdict {
  return findings.some(({ code }) => code === 'drift') ? 'drift' : findings.some(isError) ? 'fail' : 'pass';
}

function judgeExit(
  { testCase, secrets }: PreparedCase,
  run: Run,
  { failure, status, stdout, stderr }: ProgramExit,
): EvalFinding[] {
  const { exit: wanted = 0 } = testCase.outcome;
  if (status === wanted) return [];
  const tail = outputTail(stderr, secrets) || outputTail(run.evidence.answer ?? stdout, secrets);
  const expected = wanted === 0 || status === null ? '' : `, and not with ${wanted}`;
  return [
    evalError('outcome', failure?.code ?? 'exit', `the agent ${failure?.message ?? 'exited with 0'}${expected}${tail}`),
  ];
}

function outageOf({ testCase, tape }: PreparedCase, { evidence }: Run, { exit, report }: AgentRun): string | undefined {
  // An outage is harmless if the endpoint came back before the agent gave up.
  if (report.unreachable && (exit.failure || report.recorded?.length === 0)) return report.unreachable;
  const isLive = !tape && !testCase.script;
  return isLive && OUTAGE.test(evidence.error ?? '')
    ? `the agent's model was not available: ${cut(oneLine(evidence.error ?? ''), 300)}`
    : undefined;
}

async function judgeFinished(
  prepared: PreparedCase,
  run: Run,
  report: EndpointReport,
): Promise<Omit<Judgement, 'verdict'>> {
  const { script = [], outcome } = prepared.testCase;
  // A case that caps the calls below its script's length expects unused steps.
  const isCapped = (outcome.model_calls?.max ?? script.length) < script.length;
  const scriptProblem = (isCapped ? undefined : report.unusedSteps) ?? report.missingSteps;
  const rubricResult = outcome.rubric === undefined ? undefined : await judgeRubric(prepared, run, outcome.rubric);
  const { contract, assertions } = await judgeOutcome(prepared, run);
  const findings = [
    ...(scriptProblem ? [evalError('outcome', 'script', scriptProblem)] : []),
    ...judgeModelCalls(prepared, report.modelCalls),
    ...contract,
    ...assertions.flatMap((each) => each.findings),
    ...(rubricResult?.findings ?? []),
  ];
  return { findings, judgeVerdict: rubricResult?.judgeVerdict };
}
