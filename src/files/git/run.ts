import type * as ChildProcess from 'node:child_process';
import { fstatSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import type * as Os from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { escapeControls } from '../../model/wording.js';
import { childProcess } from '../../util/child-process.js';
import { errorCode, orUndefined, SetupError } from '../../util/errors.js';
import { fill } from '../descriptor.js';
import { disk } from '../disk.js';
import type { FileContent } from '../source.js';

interface GitOptions {
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** A file descriptor that gets the output. */
  readonly output?: number;
}

/** Runs git and returns its output. Throws a SetupError with git's message if git fails. */
export function git(cwd: string, args: readonly string[], { input, env, output }: GitOptions = {}): Buffer {
  const stdio: ChildProcess.StdioOptions = ['pipe', output ?? 'pipe', 'pipe'];
  const { status, stdout, stderr, error } = childProcess().spawnSync('git', args, {
    cwd,
    input,
    env,
    stdio,
    maxBuffer: 2 ** 31,
  });
  if (status === 0) return stdout;
  if (errorCode(error) === 'ENOENT') throw new SetupError('git is needed for this, and is not on the PATH');
  throw new SetupError(
    `git ${args[0]} failed: ${escapeControls(error?.message ?? stderr.toString().trim().replaceAll('\n', '; '))}`,
  );
}

/** One line of output, or undefined if git fails. */
export function askGit(cwd: string, args: readonly string[], options?: GitOptions): string | undefined {
  try {
    return git(cwd, args, options).toString().replace(/\n$/, '');
  } catch {
    return undefined;
  }
}

/** The top of the work tree that holds the folder. */
export function workTreeOf(folder: string): string {
  // Git sets GIT_DIR for hooks in a linked work tree, and would then take any folder for the top.
  const { GIT_DIR: _, ...withoutGitDir } = process.env;
  const args = ['rev-parse', '--show-toplevel'];
  const found = process.env.GIT_WORK_TREE ? undefined : askGit(folder, args, { env: withoutGitDir });
  return resolve(found ?? git(folder, args).toString().replace(/\n$/, ''));
}

/** Makes `git diff` list paths only, with both names of a renamed file. */
export const NAMES_ONLY = ['--name-only', '-z', '--no-renames', '--no-ext-diff'];

/** The entries of a listing that was asked for with `-z`. */
export function gitNames(cwd: string, args: readonly string[]): string[] {
  return git(cwd, args).toString().split('\0').slice(0, -1);
}

/** The nearest folder at or above this one that has a `.git`. Starts no process. */
export function repositoryAbove(folder: string, source = disk): string | undefined {
  if (orUndefined(() => source.kindOf(join(folder, '.git')))) return folder;
  return dirname(folder) === folder ? undefined : repositoryAbove(dirname(folder), source);
}

/** Git's output, which may be too large for memory, in a temporary file that has no name. */
export function spooled(cwd: string, args: readonly string[]): FileContent {
  const folder = mkdtempSync(join((require('node:os') as typeof Os).tmpdir(), 'contract-'));
  const output = openSync(join(folder, 'blob'), 'w+', 0o600);
  orUndefined(() => rmSync(folder, { recursive: true }));
  git(cwd, args, { output });
  return { size: fstatSync(output).size, slices: (start, length) => fill(Buffer.allocUnsafe(length), output, start) };
}
