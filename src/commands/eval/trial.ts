import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { disk } from '../../files/disk.js';
import { orUndefined } from '../../util/errors.js';
import { type ModelSource, runAgent } from './agent.js';
import { saveEvidence } from './artifacts.js';
import { gatherEvidence } from './evidence/gather.js';
import { type EvalFinding, infraFault, type Verdict } from './finding.js';
import { metricsOf, type PreparedCase, runIn } from './judge/run.js';
import { judgeRun } from './judge/verdict.js';
import type { Exchange, TapedVerdict } from './model/tape.js';
import { setUp } from './set-up.js';
import type { Metrics } from './suite/assertions.js';
import type { Change } from './workspace/changes.js';
import { smallTextAt } from './workspace/diff.js';
import { Scratch } from './workspace/scratch.js';

export interface TrialPlan {
  /** From 1. */
  readonly number: number;
  /** The index of its prompt. */
  readonly variant: number;
  readonly model: ModelSource;
  readonly keepsWorkspace: boolean;
  /** The folder for its output, trace and diff. */
  readonly out: string | undefined;
}

export interface Trial {
  readonly number: number;
  readonly variant: number;
  readonly verdict: Verdict;
  readonly remarks: readonly EvalFinding[];
  readonly changes: readonly Change[];
  readonly metrics: Metrics;
  /** How many of its attempts could not be started or set up. */
  readonly infra: number;
  /** If it was kept. */
  readonly workspace?: string | undefined;
  readonly recorded?: readonly Exchange[] | undefined;
  readonly ruling?: TapedVerdict | undefined;
}

type Attempt = Omit<Trial, 'number' | 'variant' | 'infra'>;

const MAX_ATTEMPTS = 3;

/** Runs the agent once and judges it. Only what could not be set up is tried again. */
export async function runTrial(prepared: PreparedCase, plan: TrialPlan, kept: Scratch[]): Promise<Trial> {
  const { number, variant } = plan;
  for (let infra = 0; ; ) {
    const attempt = await attemptTrial(prepared, plan, kept).catch(
      (error: unknown): Attempt => ({
        verdict: 'infra',
        remarks: prepared.secrets.maskRemarks([infraFault(error)]),
        changes: [],
        metrics: {},
      }),
    );
    if (attempt.verdict !== 'infra' || ++infra === MAX_ATTEMPTS) return { ...attempt, number, variant, infra };
  }
}

async function attemptTrial(unset: PreparedCase, plan: TrialPlan, kept: Scratch[]): Promise<Attempt> {
  const { suite, secrets } = unset;
  const scratch = new Scratch(suite.root);
  const { workspace } = scratch;
  try {
    const prepared = await setUp(unset, scratch, plan.variant);
    const agentRun = await runAgent(prepared, plan.model, plan.variant, scratch);
    const { exit, ending } = agentRun;
    const trace =
      (disk.kindOf(scratch.trace) === 'file' && orUndefined(() => readFileSync(scratch.trace, 'utf8'))) || '';
    const run = runIn(prepared, scratch, gatherEvidence(exit.stdout, trace), {
      variant: plan.variant,
      trace,
      seconds: exit.seconds,
    });
    // Before the judges, which may write files of their own.
    if (plan.out !== undefined) saveEvidence(plan.out, prepared, run, { ...exit, trace });
    const { verdict, remarks, ruling } = await judgeRun(prepared, run, agentRun);
    const isKept = plan.keepsWorkspace && verdict !== 'infra';
    if (isKept) kept.push(scratch);
    const quotable =
      remarks.length > 0
        ? [exit.stdout, trace, ...run.changes.map(({ path }) => smallTextAt(join(workspace, path)) ?? '')]
        : [];
    return {
      verdict,
      remarks: secrets.maskRemarks(remarks, quotable),
      changes: secrets.maskData(run.changes),
      metrics: metricsOf(run),
      workspace: isKept ? workspace : undefined,
      recorded: ending.recorded,
      ruling,
    };
  } finally {
    if (!kept.includes(scratch)) scratch.remove();
  }
}
