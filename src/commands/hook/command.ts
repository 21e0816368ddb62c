import { CLIENT_NAMES } from '../../agent/clients/index.js';
import type * as Hook from '../../agent/hook/hook.js';
import { settleQuickly } from '../../agent/hook/quick.js';
import { STDERR, STDOUT, write } from '../terminal.js';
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
    // The agent has deleted it. The event brings its own.
    return '/';
  }
}

/** Runs without commander, whose loading alone would cost more than most events. */
export async function main(args: readonly string[]): Promise<{ exitCode: number; kindOfRun: string }> {
  if (args.includes('--help') || args.includes('-h')) {
    write(STDOUT, HELP);
    return { exitCode: 0, kindOfRun: 'help' };
  }
  const [input, cwd] = [await readInput(), workingDirectory()];
  const settled = typeof input === 'string' ? settleQuickly(args, input, cwd) : undefined;
  if (settled !== undefined) {
    if (settled) write(STDOUT, settled);
    return { exitCode: 0, kindOfRun: String(String(input).includes('file_path')) };
  }
  const { runHook } = require('../../agent/hook/hook.js') as typeof Hook;
  const { stdout, stderr, exitCode, kind } = runHook(args, input, cwd);
  write(STDOUT, stdout);
  write(STDERR, stderr);
  return { exitCode, kindOfRun: `${kind} ${stdout + stderr === ''}` };
}
