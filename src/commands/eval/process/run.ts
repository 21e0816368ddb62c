import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import parseCommand from 'cross-spawn/lib/parse.js';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import { plural } from '../../../model/wording.js';
import { elapsedMs } from '../../../util/clock.js';
import { errorCode, messageOf } from '../../../util/errors.js';
import { InfraError } from '../finding.js';
import type { Argv } from '../suite/forms.js';
import { killTree, RUN_VARIABLE } from './descendants.js';

interface ProgramOptions {
  readonly argv: Argv;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: string;
  readonly seconds: number;
  /** Kills the program, and makes `runProgram` throw. */
  readonly interruption: AbortSignal;
  /** Kills the program, but `runProgram` still returns its output. */
  readonly halt?: AbortSignal | undefined;
}

export interface ProgramExit {
  /** Undefined if the program exited with 0. */
  readonly failure: { readonly code: 'timeout' | 'exit'; readonly message: string } | undefined;
  /** Null if the program was killed. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly seconds: number;
}

const MAX_OUTPUT_MB = 64;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** How long to wait for a pipe that an untracked process still holds open. */
const DRAIN_MS = 2000;

/** Leaves no descendant of the program running. Throws an InfraError if the program cannot start. */
export async function runProgram(launch: ProgramOptions): Promise<ProgramExit> {
  const { interruption, halt, seconds } = launch;
  interruption.throwIfAborted();
  const [runId, startedAt] = [randomUUID(), elapsedMs()];
  const child = await start(launch, runId);
  const [exited, closed] = [once(child, 'exit'), once(child, 'close')];
  let failure: ProgramExit['failure'];
  const kill = (): void => killTree(child.pid as number, runId);
  const fail = (code: 'timeout' | 'exit', message: string): void => {
    failure ??= { code, message };
    kill();
  };
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) =>
    collect(stream, () => fail('exit', `wrote more than ${MAX_OUTPUT_MB} MB, and was ended`)),
  ) as [Buffer[], Buffer[]];
  child.stdin.on('error', () => {}).end(launch.stdin);
  const timer = setTimeout(
    () => fail('timeout', `was still running after ${plural(seconds, 'second')}, and was ended`),
    Math.min(seconds * 1000, MAX_TIMER_MS),
  );
  for (const signal of [interruption, halt]) signal?.addEventListener('abort', kill);

  const [status, exitSignal] = (await exited) as [number | null, string | null];
  const taken = (elapsedMs() - startedAt) / 1000;
  clearTimeout(timer);
  for (const signal of [interruption, halt]) signal?.removeEventListener('abort', kill);
  kill();
  const drain = setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS);
  await closed;
  clearTimeout(drain);
  interruption.throwIfAborted();
  const wasKilled = failure !== undefined;
  if (status !== 0)
    failure ??= { code: 'exit', message: exitSignal ? `was ended by ${exitSignal}` : `exited with ${status}` };
  return {
    failure,
    status: wasKilled ? null : status,
    stdout: Buffer.concat(stdout).toString(),
    stderr: Buffer.concat(stderr).toString(),
    seconds: taken,
  };
}

async function start(
  { argv: [program, ...args], cwd, env }: ProgramOptions,
  runId: string,
): Promise<ChildProcessWithoutNullStreams> {
  // With its own process group, the program can be killed together with its children.
  const options = { cwd, env: { ...env, [RUN_VARIABLE]: runId }, detached: process.platform !== 'win32' };
  // On Windows, npm installs a program as a .cmd file, which only cmd can start.
  const call = parseCommand(program, args, options);
  const needsCmd = call.options.windowsVerbatimArguments === true;
  if (needsCmd && call.file === undefined) throw new InfraError(`${program} could not start: there is no such program`);
  if (needsCmd && args.some((arg) => /[\r\n]/.test(arg)))
    throw new InfraError(
      `${program} could not start: cmd would cut an argument at its line break; without {prompt} among them, the prompt goes to standard input`,
    );
  try {
    const child = spawn(call.command, call.args, call.options);
    await once(child, 'spawn');
    return child;
  } catch (error) {
    const reasons: Record<string, string> = {
      ENOENT: 'there is no such program',
      EACCES: 'it may not be executed',
      E2BIG: 'its arguments are too long; without {prompt} among them, the prompt goes to standard input',
    };
    throw new InfraError(`${program} could not start: ${reasons[errorCode(error) ?? ''] ?? messageOf(error)}`);
  }
}

function collect(stream: Readable, overflow: () => void): Buffer[] {
  const chunks: Buffer[] = [];
  let room = MAX_OUTPUT_MB * 1024 * 1024;
  stream.on('data', (chunk: Buffer) => {
    if (room < 0) return;
    room -= chunk.length;
    if (room < 0) overflow();
    else chunks.push(chunk);
  });
  return chunks;
}

/** The end of the output, to append to a message. Masks before cutting, since a cut secret would not be masked. */
export function outputTail(output: string, secrets: Secrets): string {
  const lines = secrets
    .mask(output)
    .split('\n')
    .map((line) => line.trim());
  // Node's stack trace and version line are left out, since the message above them says more.
  const informative = lines.filter((line) => /\w/.test(line) && !/^(?:at |Node\.js v)/.test(line));
  const words = informative.slice(-3).join(' ');
  return words === ''
    ? ''
    : `: ${words.length > 400 ? `…${words.slice(-400).replace(/^[\udc00-\udfff]/, '')}` : words}`;
}
