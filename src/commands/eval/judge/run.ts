import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Evidence } from '../../../agent/clients/evidence.js';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import { transcriptOf } from '../../../agent/transcript/transcript.js';
import { Project } from '../../../engine/project.js';
import type { EarlierVersion, Task } from '../../../expressions/inputs.js';
import { relocated } from '../../../files/overlay.js';
import type { Data } from '../../../model/data.js';
import { gatherSteps } from '../evidence/gather.js';
import { Normaliser, todaysDates } from '../model/normalise.js';
import type { Tape } from '../model/tape.js';
import type { Metrics } from '../suite/assertions.js';
import type { Pairing } from '../suite/suite.js';
import { type Change, type Contents, contentsOf, workspaceChanges } from '../workspace/changes.js';
import { isCovered } from '../workspace/inputs.js';
import type { Scratch } from '../workspace/scratch.js';

/** A case that is ready for its trials. */
export interface PreparedCase extends Pairing {
  /** The folder that each workspace is a copy of. After `setUp`, a copy of the workspace as the agent finds it. */
  readonly template: string;
  readonly inputs: Contents;
  readonly secrets: Secrets;
  readonly interruption: AbortSignal;
  /** Set in a replay. */
  readonly tape?: Tape | undefined;
}

/** What is judged: a trial, an example, or a run in which nothing was done. */
export interface Run {
  readonly scratch: Scratch;
  readonly workspace: string;
  readonly task: Task;
  readonly contents: Contents;
  readonly changes: readonly Change[];
  readonly evidence: Evidence;
  /** The workspace as the engine sees it. Its inputs have no transcript if nothing shows which tools were called. */
  readonly project: Project;
  readonly seconds: number;
}

export function runIn(
  { inputs, testCase, tape, template }: PreparedCase,
  scratch: Scratch,
  evidence: Evidence,
  { promptIndex = 0, trace = '', seconds = 0 } = {},
): Run {
  const { workspace } = scratch;
  const task = testCase.prompts[promptIndex] as Task;
  const steps = gatherSteps(task.prompt, evidence, trace);
  const contents = contentsOf(workspace);
  const changes = workspaceChanges(inputs, contents);
  const before = (): EarlierVersion => ({ source: relocated(template, workspace) });
  const transcript = steps && transcriptOf(steps, workspace);
  return {
    scratch,
    workspace,
    task,
    contents,
    changes,
    evidence,
    seconds,
    project: new Project({ cwd: workspace, inputs: { task, transcript, before, today: tape?.dates[0] } }),
  };
}

/** The changes that `outcome.ignore` does not match. */
export function unignoredChanges({ testCase }: PreparedCase, { changes }: Run): Change[] {
  return changes.filter(({ path }) => !isCovered(testCase.outcome.ignore, path));
}

/** The calls in the form that judges get. */
export function callsOf({ evidence }: Run): Data {
  return (
    evidence.calls?.map(({ tool, input, denied, output = null, ok = null }) => ({ tool, input, denied, output, ok })) ??
    null
  );
}

export function normaliserFor(
  { suite, secrets, tape }: PreparedCase,
  { workspace, config }: Scratch,
  env = process.env,
): Normaliser {
  const dates = [...todaysDates(), ...(tape?.dates ?? [])];
  return new Normaliser({
    workspace,
    config,
    root: suite.root,
    home: resolve(env.HOME || homedir()),
    dates,
    volatile: suite.volatile,
    secrets,
  });
}

export function metricsOf({ evidence: { calls, turns, tokens }, seconds }: Run): Metrics {
  return { tool_calls: calls?.length, turns, tokens, seconds: Math.ceil(seconds * 1000) / 1000 };
}
