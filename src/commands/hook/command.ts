import { CLIENT_NAMES } from '../../agent/clients/index.js';
import type * as Hook from '../../agent/hook/hook.js';
import { answerWithoutEngine } from '../../agent/hook/quick.js';
import { type Host, processHost } from '../terminal.js';
import { readInput } from './event-input.js';

const HELP = `Usage: contract hook [--agent ${CLIENT_NAMES.join('|')}]

Answers one event of an agent client, read from standard input. "contract install" wires it up.
With --agent it replies in that client's JSON, and always exits 0.
Without, it is a classic PostToolUse hook: errors on standard error, and exit 2.
`;

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // The agent has deleted the working directory. The event carries its own `cwd`.
    return '/';
  }
}

interface HookResult {
  readonly exitCode: number;
  /** Runs of one kind need the same code, so the code cache is saved once per kind. */
  readonly kindOfRun: string;
}

/** Avoids commander, which takes longer to load than most events take to answer. */
export async function answerStdin(args: readonly string[]): Promise<HookResult> {
  const { stdout, stderr } = processHost;
  if (args.includes('--help') || args.includes('-h')) {
    stdout.write(HELP);
    return { exitCode: 0, kindOfRun: 'help' };
  }
  return answer(args, await readInput(), { cwd: workingDirectory(), stdout, stderr });
}

export function answer(args: readonly string[], input: string | Error, host: Omit<Host, 'stdin'>): HookResult {
  const quickReply = typeof input === 'string' ? answerWithoutEngine(args, input, host.cwd) : undefined;
  if (quickReply !== undefined) {
    host.stdout.write(quickReply);
    return { exitCode: 0, kindOfRun: String(String(input).includes('file_path')) };
  }
  const { runHook } = require('../../agent/hook/hook.js') as typeof Hook;
  const { stdout, stderr, exitCode, kind } = runHook(args, input, host.cwd);
  host.stdout.write(stdout);
  host.stderr.write(stderr);
  return { exitCode, kindOfRun: `${kind} ${stdout + stderr === ''}` };
}
