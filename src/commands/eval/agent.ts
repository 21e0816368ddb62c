import type { PreparedCase } from './judge/run.js';
import { normaliserFor } from './judge/run.js';
import { type Ending, type Endpoint, emptyConfiguration, pointedAt } from './model/endpoint.js';
import { serveRecorder } from './model/record.js';
import { serveTape } from './model/replay.js';
import { serveScript } from './model/script.js';
import type { Tape } from './model/tape.js';
import { commandFor, withoutRepository } from './process/command.js';
import { type Exit, runProgram } from './process/run.js';
import { fillIn } from './suite/placeholders.js';
import type { ScriptStep } from './suite/runs.js';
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
  scratch: Scratch,
): Promise<AgentRun> {
  const { suite, testCase, agent, interruption } = prepared;
  const { workspace, trace, config } = scratch;
  const values = { prompt: testCase.prompts[variant]?.prompt ?? '', workspace, root: suite.root };
  const own = Object.fromEntries(Object.entries(agent.env).map(([name, value]) => [name, fillIn(value, values)]));
  const env = { ...withoutRepository(process.env), PWD: workspace, ...own, CONTRACT_TRACE: trace };
  const takesPrompt = [...agent.command, ...Object.values(agent.env)].some((word) => word.includes('{prompt}'));
  const endpoint = await openEndpoint(prepared, model, variant, scratch, env);
  try {
    const exit = await runProgram({
      argv: commandFor(agent.command, values, prepared),
      cwd: workspace,
      env: endpoint ? pointedAt(endpoint, { ...env, ...emptyConfiguration(config, endpoint, env), ...own }) : env,
      stdin: takesPrompt ? '' : values.prompt,
      seconds: testCase.timeout,
      interruption,
      halt: endpoint?.halt,
    });
    return { exit, ending: (await endpoint?.close()) ?? {} };
  } catch (error) {
    await endpoint?.close();
    throw error;
  }
}

function openEndpoint(
  prepared: PreparedCase,
  model: ModelSource,
  variant: number,
  scratch: Scratch,
  env: NodeJS.ProcessEnv,
): Promise<Endpoint> | undefined {
  const { suite, testCase, secrets } = prepared;
  if (model.kind === 'live') return undefined;
  if (model.kind === 'script') {
    const { prompt = '', vars } = testCase.prompts[variant] ?? {};
    return serveScript(model.steps, suite.root, { ...vars, prompt, workspace: scratch.workspace, root: suite.root });
  }
  const normaliser = normaliserFor(prepared, scratch, env);
  return model.kind === 'replay'
    ? serveTape(model.tape.recordings[variant] ?? [], normaliser, secrets)
    : serveRecorder(env, normaliser, secrets);
}
