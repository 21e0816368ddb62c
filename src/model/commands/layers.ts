import {
  ASKING,
  INTERPRETERS,
  LAUNCHERS,
  type Launcher,
  lists,
  NOT_RUNNING_SCRIPT,
  PACKAGE_MANAGERS,
  PROGRAMS,
} from './table.js';

// Takes wrappers and launchers off a command, to reach the program that does the work.

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** The name of a program, whatever its folder, extension and version. */
export function programOf(word: string): string {
  const named = /^(?:\$\(|`)(?:which|command -v|type -[pP]) (\S+)[)`]$|^\$\{\w+:?-(\S+)\}$/.exec(word);
  const name = (named?.[1] ?? named?.[2] ?? word)
    .replace(/^.*[\\/](?=.)/s, '')
    .replace(/\.(?:exe|cmd|bat)$|(?<=.)@[^@]+$/i, '');
  return PROGRAMS.find(([spelling]) => spelling.test(name))?.[1] ?? name;
}

/**
 * The command as it is written, and then each command that the one before it starts. In a rule, `yarn test` must not
 * become `test`, so a package manager is taken off only if `isGuessing`.
 */
export function layersOf(words: readonly string[], isGuessing = false): (readonly string[])[] {
  const inner = innerCommandOf(words, isGuessing);
  return [words, ...(inner?.length ? layersOf(inner, isGuessing) : [])];
}

/** The words from the name of the program that does the work. */
export function withoutLaunchers(words: readonly string[]): readonly string[] {
  return layersOf(words).at(-1) ?? words;
}

function innerCommandOf([first = '', ...rest]: readonly string[], isGuessing: boolean): readonly string[] | undefined {
  if (ASSIGNMENT.test(first)) return rest;
  // A variable before `-m` holds a Python.
  const program = first.startsWith('$') && rest[0] === '-m' ? 'python' : programOf(first);
  const through = (all: readonly Launcher[]): { options: string[]; inner: readonly string[] } | undefined =>
    all.flatMap((launcher) => (launcher.words[0] === program && after(launcher, rest)) || [])[0];

  const launched = through(LAUNCHERS);
  if (launched) return launched.options.some((option) => onlyAsks(program, option)) ? undefined : launched.inner;
  const { options = [], inner = [] } = through(INTERPRETERS) ?? {};
  if (options.includes('-m') && program === 'python') return inner;
  const isScript =
    /[./\\]/.test(inner[0] ?? '') && !options.some((option) => lists(NOT_RUNNING_SCRIPT, program, option));
  if (isScript && !options.some((option) => onlyAsks(program, option))) return inner;
  const guessed = isGuessing ? through(PACKAGE_MANAGERS)?.inner : undefined;
  const named = guessed?.[0] === 'run' ? guessed.slice(1) : guessed;
  // `yarn test` runs a script, and not the shell's `test`.
  return named?.[0] === 'test' ? undefined : named;
}

function onlyAsks(program: string, option: string): boolean {
  return lists(ASKING, program, option) || (program === 'command' && /^-[vV]$/.test(option));
}

/** What follows the launcher's words, options and operands. Undefined if the words are not the launcher's. */
function after(
  { words, valued, operands }: Launcher,
  rest: readonly string[],
): { options: string[]; inner: readonly string[] } | undefined {
  const options: string[] = [];
  let [index, taken] = [0, 1];
  for (; index < rest.length; index++) {
    const word = rest[index] as string;
    if (word === words[taken]) taken++;
    else if (word.startsWith('-')) {
      options.push(word);
      if (valued.includes(word)) index++;
    } else if (taken < words.length) return undefined;
    else if (taken++ >= words.length + operands) break;
  }
  return taken < words.length ? undefined : { options, inner: rest.slice(index) };
}
