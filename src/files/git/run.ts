import type * as ChildProcess from 'node:child_process';
import { resolve } from 'node:path';
import { escapeControls } from '../../model/wording.js';
import { errorCode, SetupError } from '../../util/errors.js';

interface GitOptions {
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
}

/** Runs git and returns its output. Throws a SetupError with git's message if git fails. */
export function git(cwd: string, args: readonly string[], { input, env }: GitOptions = {}): Buffer {
  const { spawnSync } = require('node:child_process') as typeof ChildProcess;
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, input, env, maxBuffer: 2 ** 31 });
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
