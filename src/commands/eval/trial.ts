import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { disk } from '../../files/disk.js';
import { orUndefined } from '../../util/errors.js';
import { type ModelSource, runAgent } from './agent.js';
import { saveEvidence } from './artifacts.js';
import { gatherEvidence } from './evidence/gather.js';
import { type EvalFinding, infraFinding, type Verdict } from './finding.js';
import { metricsOf, type PreparedCase, runIn } from './judge/run.js';
import { judgeRun } from './judge/verdict.js';
import { NoVerdict } from './model/ask-judge.js';
import type { Exchange, TapedVerdict } from './model/tape.js';
import { setUp } from './set-up.js';
import type { Metrics } from './suite/assertions.js';
import type { Change } from './workspace/changes.js';
import { smallTextAt } from './workspace/diff.js';
import { Scratch } from './workspace/scratch.js';

interface TrialPlan {
  /** From 1. */
  readonly number: number;
  readonly promptIndex: number;
  readonly model: ModelSource;
  readonly keepsWorkspace: boolean;
  /** The folder for the trial's output, trace and diff. */
  readonly out: string | undefined;
}

export interface Trial {
  readonly number: number;
  readonly promptIndex: number;
  readonly verdict: Verdict;
  readonly findings: readonly EvalFinding[];
  readonly changes: readonly Change[];
  readonly metrics: Metrics;
  /** How many attempts could not be started or set up. */
  readonly infra: number;
  /** Set if the workspace was kept. */
  readonly workspace?: string | undefined;
  readonly recorded?: readonly Exchange[] | undefined;
  readonly judgeVerdict?: TapedVerdict | undefined;
}

type Attempt = Omit<Trial, 'number' | 'promptIndex' | 'infra'>;

const MAX_ATTEMPTS = 3;

/** Runs the agent once and judges the run. Retries only an attempt that could not be set up. */
export async function runTrial(prepared: PreparedCase, plan: TrialPlan, kept: Scratch[]): Promise<Trial> {
  const { number, promptIndex } = plan;
  for (let infra = 0; ; ) {
    let isFinal = false;
    const attempt = await attemptTrial(prepared, plan, kept).catch((error: unknown): Attempt => {
      isFinal = error instanceof NoVerdict;
      return {
        verdict: 'infra',
        findings: prepared.secrets.maskFindings([infraFinding(error)]),
        changes: [],
        metrics: {},
      };
    });
    if (attempt.verdict !== 'infra' || ++infra === MAX_ATTEMPTS || isFinal)
      return { ...attempt, number, promptIndex, infra };
  }
}

async function attemptTrial(beforeSetup: PreparedCase, plan: TrialPlan, kept: Scratch[]): Promise<Attempt> {
  const { suite, secrets } = beforeSetup;
  const scratch = new Scratch(suite.root);
  const { workspace } = scratch;
  try {
    const prepared = await setUp(beforeSetup, scratch, plan.promptIndex);
    const agentRun = await runAgent(prepared, plan.model, plan.promptIndex, scratch);
    const { exit, report } = agentRun;
    const trace =
      (disk.kindOf(scratch.trace) === 'file' && orUndefined(() => readFileSync(scratch.trace, 'utf8'))) || '';
    const run = runIn(prepared, scratch, gatherEvidence(exit.stdout, trace), {
      promptIndex: plan.promptIndex,
      trace,
      seconds: exit.seconds,
    });
    // Save before the judges run, since they may write files of their own.
    if (plan.out !== undefined) saveEvidence(plan.out, prepared, run, { ...exit, trace });
    const { verdict, findings, judgeVerdict } = await judgeRun(prepared, run, agentRun);
    const isKept = plan.keepsWorkspace && verdict !== 'infra';
    if (isKept) kept.push(scratch);
    const quotable =
      findings.length > 0
        ? [exit.stdout, trace, ...run.changes.map(({ path }) => smallTextAt(join(workspace, path)) ?? '')]
        : [];
    return {
      verdict,
      findings: secrets.maskFindings(findings, quotable),
      changes: secrets.maskData(run.changes),
      metrics: metricsOf(run),
      workspace: isKept ? workspace : undefined,
      recorded: report.recorded,
      judgeVerdict,
    };
  } finally {
    if (!kept.includes(scratch)) scratch.remove();
  }
}
