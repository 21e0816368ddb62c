import { isAbsolute, join } from 'node:path';
import { disk } from '../../../files/disk.js';
import { resolvePath } from '../../../files/paths.js';
import { targetKind } from '../../../files/source.js';
import { orUndefined } from '../../../util/errors.js';
import type { Case } from '../suite/case.js';
import type { Argv } from '../suite/forms.js';
import { fillIn } from '../suite/placeholders.js';
import type { Contents } from '../workspace/changes.js';

type Placeholders = Readonly<Record<'prompt' | 'workspace' | 'root', string>>;

const INTERPRETER = /(?:^|[\\/])(?:node|tsx|bun|python|ruby|perl|php|sh|bash)[\d.]*(?:\.exe)?$/;

/**
 * If the workspace lacks the program, or the script after it, the project's own is used. So a judge or agent need not
 * be copied into every workspace. Other arguments, and files that the case names, always refer to the workspace.
 */
export function commandFor(
  argv: Argv,
  values: Placeholders,
  { inputs, testCase }: { readonly inputs: Contents; readonly testCase: Case },
): Argv {
  const { changed = [], files } = testCase.outcome;
  const isWorkspaceFile = (path: string): boolean =>
    inputs.has(path) || [...changed, ...files.map(({ glob }) => glob)].some(({ pattern }) => pattern === path);
  const scriptAt = argv.findIndex((word, index) => index > 0 && !word.startsWith('-'));
  const resolved = (word: string, index: number): string => {
    const isCode = index === 0 ? word.includes('/') : index === scriptAt && INTERPRETER.test(argv[0]);
    const path = isCode && !isAbsolute(word) ? resolvePath('', word) : undefined;
    const isProjectFile =
      path && !isWorkspaceFile(path) && orUndefined(() => targetKind(disk, join(values.root, path))) === 'file';
    return isProjectFile ? join(values.root, path) : fillIn(word, values);
  };
  return [resolved(argv[0], 0), ...argv.slice(1).map((word, index) => resolved(word, index + 1))];
}

/** Under a git hook or an agent's session, these variables would point a program at the real project. */
const PROJECT_VARIABLES =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|(?:CLAUDE|GEMINI|COPILOT|CURSOR|OPENCODE)_PROJECT_DIR|CONTRACT_TRACE|OLDPWD)$/;

export function withoutProjectEnv(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !PROJECT_VARIABLES.test(name)));
}
