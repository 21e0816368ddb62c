import { isAbsolute, join } from 'node:path';
import { disk } from '../../sources/disk.js';
import { resolvePath } from '../../sources/paths.js';
import { targetKind } from '../../sources/source.js';
import type { Argv } from '../suite/suite.js';
import type { Contents } from '../workspace/changes.js';

export interface Placeholders {
  readonly prompt: string;
  readonly workspace: string;
  readonly root: string;
}

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|pl|php|sh|bash)$/;

/** In one pass, so that a prompt that holds `{root}` stays as it is. */
export function fillIn(text: string, values: Placeholders): string {
  return text.replace(/\{(prompt|workspace|root)\}/g, (_, name: keyof Placeholders) => values[name]);
}

/** A program or script that the inputs lack is the project's, so that no file of the agent's can stand in for it. */
export function commandFor(argv: Argv, values: Placeholders, inputs: Contents): Argv {
  const resolved = (word: string, index: number): string => {
    const isCode = index === 0 ? word.includes('/') : SCRIPT.test(word);
    const path = isCode && !isAbsolute(word) ? resolvePath('', word) : undefined;
    const isProjects = path !== undefined && !inputs.has(path) && targetKind(disk, join(values.root, path)) === 'file';
    return isProjects ? join(values.root, path) : fillIn(word, values);
  };
  return [resolved(argv[0], 0), ...argv.slice(1).map((word, index) => resolved(word, index + 1))];
}

/** Under a git hook or an agent's session, these would lead a program back to the real project. */
const LEADING_HOME =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|(?:CLAUDE|GEMINI)_PROJECT_DIR|CONTRACT_TRACE|OLDPWD)$/;

export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !LEADING_HOME.test(name)));
}
