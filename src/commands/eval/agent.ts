import { normaliserFor, type PreparedCase } from './judge/run.js';
import { createEmptyConfig, type Endpoint, type EndpointReport, endpointEnv } from './model/endpoint.js';
import { serveRecorder } from './model/record.js';
import { serveTape } from './model/replay.js';
import { serveScript } from './model/script.js';
import type { Tape } from './model/tape.js';
import { commandFor, withoutProjectEnv } from './process/command.js';
import { type ProgramExit, runProgram } from './process/run.js';
import { fillIn } from './suite/placeholders.js';
import type { ScriptStep } from './suite/runs.js';
import type { Scratch } from './workspace/scratch.js';

/** Where the agent's model comes from. */
export type ModelSource =
  | { readonly kind: 'live' | 'record' }
  | { readonly kind: 'script'; readonly steps: readonly ScriptStep[] }
  | { readonly kind: 'replay'; readonly tape: Tape };

export interface AgentRun {
  readonly exit: ProgramExit;
  readonly report: EndpointReport;
}

/** Runs the agent in the workspace. Unless the model is live, a local endpoint stands in for the model. */
export async function runAgent(
  prepared: PreparedCase,
  model: ModelSource,
  promptIndex: number,
  scratch: Scratch,
): Promise<AgentRun> {
  const { suite, testCase, agent, interruption } = prepared;
  const { workspace, trace, config } = scratch;
  const values = { prompt: testCase.prompts[promptIndex]?.prompt ?? '', workspace, root: suite.root };
  const agentEnv = Object.fromEntries(Object.entries(agent.env).map(([name, value]) => [name, fillIn(value, values)]));
  const env = { ...withoutProjectEnv(process.env), PWD: workspace, ...agentEnv, CONTRACT_TRACE: trace };
  const takesPrompt = [...agent.command, ...Object.values(agent.env)].some((word) => word.includes('{prompt}'));
  const endpoint = await openEndpoint(prepared, model, promptIndex, scratch, env);
  try {
    const exit = await runProgram({
      argv: commandFor(agent.command, values, prepared),
      cwd: workspace,
      env: endpoint ? endpointEnv(endpoint, { ...env, ...createEmptyConfig(config, endpoint, env), ...agentEnv }) : env,
      stdin: takesPrompt ? '' : values.prompt,
      seconds: testCase.timeout,
      interruption,
      halt: endpoint?.halt,
    });
    return { exit, report: (await endpoint?.close()) ?? {} };
  } catch (error) {
    await endpoint?.close();
    throw error;
  }
}

function openEndpoint(
  prepared: PreparedCase,
  model: ModelSource,
  promptIndex: number,
  scratch: Scratch,
  env: NodeJS.ProcessEnv,
): Promise<Endpoint> | undefined {
  const { suite, testCase, secrets } = prepared;
  if (model.kind === 'live') return undefined;
  if (model.kind === 'script') {
    const { prompt = '', vars } = testCase.prompts[promptIndex] ?? {};
    return serveScript(model.steps, suite.root, { ...vars, prompt, workspace: scratch.workspace, root: suite.root });
  }
  const normaliser = normaliserFor(prepared, scratch, env);
  return model.kind === 'replay'
    ? serveTape(model.tape.recordings[promptIndex] ?? [], normaliser, secrets)
    : serveRecorder(env, normaliser, secrets);
}
