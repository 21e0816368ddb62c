import { DEADLINE_SECONDS, runHook } from '../hook/hook.js';
import { SetupError } from '../model/errors.js';
import { STDERR, STDOUT, write } from './terminal.js';

const HELP = `Usage: contract hook [--agent claude|codex|gemini]

Answers one event of an agent client, read from standard input. "contract install" wires it up.
With --agent it replies in that client's JSON, and always exits 0.
Without, it is a classic PostToolUse hook: errors on standard error, and exit 2.
`;

function isWholeJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** All of stdin; or, if it is still open at the deadline, a whole event or else an error. */
function readInput(): Promise<string | Error> {
  const { stdin } = process;
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const text = (): string => Buffer.concat(chunks).toString();
    const finish = (result: string | Error): void => {
      clearTimeout(impatience);
      clearTimeout(deadline);
      stdin.destroy();
      resolve(result);
    };
    // A client that sends its event and leaves the pipe open should not cost the whole deadline.
    const impatience = setTimeout(() => isWholeJson(text()) && finish(text()), 200);
    const deadline = setTimeout(
      () => finish(isWholeJson(text()) ? text() : new SetupError('stdin never closed')),
      DEADLINE_SECONDS * 1000,
    );
    stdin.on('data', (chunk: Buffer) => chunks.push(chunk));
    stdin.on('end', () => finish(text()));
    stdin.on('error', finish);
  });
}

function workingDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // The agent has deleted it. The event brings its own.
    return '/';
  }
}

/** Runs without commander, whose loading alone would cost more than most events. */
export async function main(args: readonly string[]): Promise<number> {
  if (args.includes('--help') || args.includes('-h')) {
    write(STDOUT, HELP);
    return 0;
  }
  const { stdout, stderr, exitCode } = runHook(args, await readInput(), workingDirectory());
  write(STDOUT, stdout);
  write(STDERR, stderr);
  return exitCode;
}
