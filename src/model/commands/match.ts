import { delimitedRegex } from '../../util/regex.js';
import { wordsOfCommand } from '../shell.js';
import { layersOf, programOf, withoutLaunchers } from './layers.js';
import { ASKING, FILTERS, lists, NARROWING, SPELLINGS, TASK_RUNNERS, VALUED } from './table.js';

// Tells whether a command is a run of the one that a rule asks for, and how much of the work that run covers.

/** The part of the work that a run was limited to. */
export interface RunScope {
  /** Files, folders and names of tests. With none, the run covers everything. */
  readonly operands: readonly string[];
  /** Such as `-k tax`. */
  readonly filters: readonly string[];
  /** Where the same call had gone with `cd`. */
  readonly folder?: string | undefined;
}

/** Undefined unless the words are a run of the command. */
export type CommandMatcher = (words: readonly string[]) => RunScope | undefined;

interface ParsedCommand {
  /** The program, and then its operands. */
  readonly words: readonly string[];
  /** Each with its value, as in `--tb=short`. */
  readonly options: readonly string[];
  readonly filters: readonly string[];
  /** The options that make the call no run. */
  readonly asking: readonly string[];
}

/** `./...` is how Go names every package. */
const EVERYTHING = /^(?:\.\/?|(?:\.\/|\/\/)?\.\.\.)$/;
const NUMBER = /^\d[\d.]*(?:%|[smh]|ms)?$/;
const PICKING_VARIABLE = /^\w*(?:TESTS?|SPECS?|FILTER|ARGS)=./;

function parseCommand([first = '', ...rest]: readonly string[]): ParsedCommand {
  const program = programOf(first);
  const [operands, options, filters, asking]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (let index = 0; index < rest.length; index++) {
    const word = rest[index] as string;
    if (/^[-+]|^\w+=/.test(word)) {
      const hasJoinedValue = /^-\w\w/.test(word) && program === 'pytest' && lists(FILTERS, program, word.slice(0, 2));
      const [name = '', attached] = hasJoinedValue ? [word.slice(0, 2), word.slice(2)] : word.split(/[=:](.*)/s);
      const isFilter = lists(FILTERS, program, name);
      const isValued = (isFilter || lists(VALUED, program, name)) && /^[^-]/.test(rest[index + 1] ?? '');
      const value = attached ?? (isValued ? rest[++index] : undefined);
      const option = value === undefined ? name : `${name}=${value}`;
      const picks = isFilter && value !== undefined && !NUMBER.test(value);
      const hasNumber = NUMBER.test(value ?? rest[index + 1] ?? '');
      options.push(option);
      if (picks || lists(NARROWING, program, name) || PICKING_VARIABLE.test(word)) filters.push(option);
      if (lists(ASKING, program, name) ? !hasNumber && value !== 'false' : name === '-h' && index === rest.length - 1)
        asking.push(name);
    } else if (NUMBER.test(word) && rest[index - 1]?.startsWith('-')) options.push(`${options.pop()}=${word}`);
    else (operands.length === 0 && lists(ASKING, program, word) ? asking : operands).push(word);
  }
  // Operands may hold spaces, so only the leading plain ones are respelt.
  const plain = operands.findIndex((word) => /\s/.test(word));
  const leading = [program, ...operands.slice(0, plain < 0 ? undefined : plain)].join(' ');
  const respelt = SPELLINGS.reduce((text, [spelling, usual]) => text.replace(spelling, usual), leading);
  const words = [...respelt.split(' '), ...(plain < 0 ? [] : operands.slice(plain))];
  return { words, options: options.filter((option) => option !== '--'), filters, asking };
}

/** For a command of `ran`. Throws a SyntaxError for a command that could never match. */
export function matcherFor(text: string): CommandMatcher {
  const regex = delimitedRegex(text);
  const scopeIn = regex ? regexMatcher(regex) : wordsMatcher(parseCommand(withoutLaunchers(wordsOfCommand(text))));
  return (words) => {
    const layers = layersOf(words, true).map((layer) => ({ layer, parsed: parseCommand(layer) }));
    const match = layers.flatMap(({ layer, parsed }) => scopeIn(layer, parsed) ?? []).at(-1);
    const isWanted = (option: string): boolean => text.includes(option);
    return layers.at(-1)?.parsed.asking.every(isWanted) && layers[0]?.parsed.asking.every(isWanted) ? match : undefined;
  };
}

type LayerMatcher = (layer: readonly string[], parsed: ParsedCommand) => RunScope | undefined;

function wordsMatcher({ words: wanted, options }: ParsedCommand): LayerMatcher {
  const [program = '', ...tasks] = wanted;
  const isTaskRunner = TASK_RUNNERS.includes(program) && tasks.length > 0;
  return (_, parsed) => {
    if (parsed.words[0] !== program || !options.every((option) => hasOption(parsed, option))) return undefined;
    if (!isTaskRunner)
      return wanted.every((word, index) => asPath(word) === asPath(parsed.words[index] ?? '\0'))
        ? scopeOf(parsed, parsed.words.slice(wanted.length))
        : undefined;
    // Gradle names one project's task as `:app:test`.
    const named = tasks.map((task) =>
      parsed.words.slice(1).filter((word) => word === task || word.endsWith(`:${task}`)),
    );
    const projects = named.flatMap((words, index) => (words.includes(tasks[index] as string) ? [] : words));
    return named.every(({ length }) => length > 0) ? scopeOf(parsed, projects) : undefined;
  };
}

/** A rule may name an option without its value. */
function hasOption({ options }: ParsedCommand, wanted: string): boolean {
  return options.some((option) => option === wanted || option.startsWith(`${wanted}=`));
}

function regexMatcher(regex: RegExp): LayerMatcher {
  return ([first = '', ...rest], parsed) => {
    const spellings = [[first, ...rest], [programOf(first), ...rest], parsed.words];
    for (const words of spellings) {
      const match = new RegExp(regex.source, `${regex.flags.replace(/[gy]/g, '')}y`).exec(words.join(' '));
      const matched = match?.[0].split(' ');
      if (matched)
        return scopeOf(
          parsed,
          parsed.words.slice(1).filter((word) => !matched.includes(word)),
        );
    }
    return undefined;
  };
}

function scopeOf({ words: [program], filters }: ParsedCommand, operands: readonly string[]): RunScope {
  // Go alone takes the current folder for one package.
  if (program === 'go' && operands.every((word) => asPath(word) === '.' && !word.endsWith('...')))
    return { operands: ['.'], filters };
  return { operands: operands.some((word) => EVERYTHING.test(word)) ? [] : operands.map(asPath), filters };
}

function asPath(word: string): string {
  return word.replaceAll('\\', '/').replace(/^\.\/(?=.)|(?<=.)\/(?:\.\.\.)?$/g, '');
}

/** Whether the later run covers all that the earlier one did. */
export function isAtLeastAsWide(later: RunScope, earlier: RunScope): boolean {
  // A test is in its file, as in `a.py::test_b`, `a_spec.rb:12` or `pkg.module.Class`.
  const isCovered = (operand: string): boolean =>
    later.operands.some((own) => operand.startsWith(own) && /^(?:$|[/:.[])/.test(operand.slice(own.length)));
  const hasOperands = later.operands.length === 0 || (earlier.operands.length > 0 && earlier.operands.every(isCovered));
  return (
    hasOperands &&
    !areApart(later.folder, earlier.folder) &&
    later.filters.every((filter) => earlier.filters.includes(filter))
  );
}

/** The shell's own folder is not known, so two paths are apart only if no start could put the earlier in the later. */
function areApart(later: string | undefined, earlier: string | undefined): boolean {
  const [outer = '', inner = ''] = [later, earlier].map((path) => asPath(path ?? '').replace(/^(?:\.*\/)+|^\.+$/, ''));
  if (outer === '' || inner === '' || /[$~`]/.test(outer + inner)) return false;
  const mayContain = /^(?:\/|\w:)/.test(later ?? '') && !/^(?:\/|\w:)/.test(earlier ?? '');
  return !mayContain && !`/${inner}/`.includes(`/${outer}/`) && !outer.endsWith(`/${inner}`);
}
