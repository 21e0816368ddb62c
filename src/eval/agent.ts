import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { PreparedCase } from './judge/run.js';
import { type Ending, type Endpoint, pointedAt } from './model/endpoint.js';
import { Normaliser, todaysDates } from './model/normalise.js';
import { serveRecorder } from './model/record.js';
import { serveTape } from './model/replay.js';
import { serveScript } from './model/script.js';
import type { Tape } from './model/tape.js';
import { commandFor, fillIn, type Placeholders, withoutRepository } from './process/command.js';
import { type Exit, runProgram } from './process/run.js';
import type { ScriptStep } from './suite/suite.js';
import type { Scratch } from './workspace/scratch.js';

/** Where the agent's model comes from. */
export type ModelSource =
  | { readonly kind: 'live' | 'record' }
  | { readonly kind: 'script'; readonly steps: readonly ScriptStep[] }
  | { readonly kind: 'replay'; readonly tape: Tape };

export interface AgentRun {
  readonly exit: Exit;
  readonly ending: Ending;
}

/** Runs the agent in the workspace, with an endpoint in place of its model unless that is live. */
export async function runAgent(
  prepared: PreparedCase,
  model: ModelSource,
  variant: number,
  { workspace, trace }: Scratch,
): Promise<AgentRun> {
  const { suite, testCase, interruption } = prepared;
  const values = { prompt: testCase.prompts[variant] as string, workspace, root: suite.root };
  const own = Object.entries(suite.env).map(([name, value]) => [name, fillIn(value, values)] as const);
  const env = { ...withoutRepository(process.env), PWD: workspace, ...Object.fromEntries(own), CONTRACT_TRACE: trace };
  const takesPrompt = [...suite.command, ...Object.values(suite.env)].some((word) => word.includes('{prompt}'));
  const endpoint = await openEndpoint(prepared, model, variant, values, env);
  const exit = await runProgram({
    argv: commandFor(suite.command, values, prepared),
    cwd: workspace,
    env: endpoint ? pointedAt(endpoint, env) : env,
    stdin: takesPrompt ? '' : values.prompt,
    seconds: testCase.timeout,
    interruption,
    halt: endpoint?.halt,
  }).catch(async (error: unknown) => {
    await endpoint?.close();
    throw error;
  });
  return { exit, ending: (await endpoint?.close()) ?? {} };
}

function openEndpoint(
  { suite, secrets }: PreparedCase,
  model: ModelSource,
  variant: number,
  values: Placeholders,
  env: NodeJS.ProcessEnv,
): Promise<Endpoint> | undefined {
  if (model.kind === 'live') return undefined;
  if (model.kind === 'script') return serveScript(model.steps, values);
  const dates = [...todaysDates(), ...(model.kind === 'replay' ? model.tape.dates : [])];
  const normaliser = new Normaliser({
    ...values,
    home: resolve(env.HOME || homedir()),
    dates,
    volatile: suite.volatile,
    secrets,
  });
  return model.kind === 'replay'
    ? serveTape(model.tape.recordings[variant] ?? [], normaliser, secrets)
    : serveRecorder(env, normaliser, secrets);
}
