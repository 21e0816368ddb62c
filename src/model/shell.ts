import { delimitedRegex, escapeRegex } from '../util/regex.js';

// Splits a shell command into its simple commands. It runs nothing, and expands nothing.

export interface SimpleCommand {
  /** Without their quotes, and without redirections. */
  readonly words: readonly string[];
  /** The files that its output is redirected to. */
  readonly targets: readonly string[];
  /** Whether the whole command can succeed though this one failed or never ran. */
  readonly isMasked: boolean;
}

interface Link {
  readonly words: string[];
  readonly targets: string[];
  /** The operator that follows it; empty at the end. */
  next: string;
  /** It stands inside `$(…)`. */
  readonly isSubstituted: boolean;
}

const HEREDOC = /(?<!<)<<-?\s*(["']?)(\w+)\1([^\n]*)\n(?:[\s\S]*?\n)??[ \t]*\2(?=\n|$)/g;
const WORD = String.raw`(?:'[^']*'|"(?:[^"\\]|\\[\s\S])*"|\\[\s\S]|\$(?!\()|[^\s'"\\;&|<>()$])+`;
const TOKEN = new RegExp(
  String.raw`#[^\n]*|\\\n|(?<redirect>[\d&]?(?:>>?|<+)&?)[ \t]*(?<target>${WORD})?|(?<operator>&&|\|\||\|&?|[;&\n)]|\$?\()|(?<word>${WORD})`,
  'g',
);
const MAX_NESTING = 3;

/** What may stand before the command proper, as in `CI=1 timeout 60 npm test`. */
const PREFIX =
  /^(?:[A-Za-z_]\w*=.*|[{!]|if|then|else|elif|while|until|do|time|env|sudo|nice|nohup|exec|timeout|\d+[smh]?)$/s;

export function simpleCommandsOf(command: string, depth = 0): SimpleCommand[] {
  const links = linksOf(command.replace(HEREDOC, '$3'));
  const commands: SimpleCommand[] = [];
  const options = { errexit: false, pipefail: false };
  const masked = links.map(({ words, next }, index) => {
    options.errexit ||= words[0] === 'set' && words.some((word) => /^-[a-z]*e|^errexit$/.test(word));
    options.pipefail ||= words[0] === 'set' && words.includes('pipefail');
    if (next.startsWith('|')) return next === '||' || !options.pipefail ? next : '';
    return next === '&' || (next === ';' && index < links.length - 1 && !options.errexit) ? next : '';
  });
  // A pipe hides only the status on its left. `||`, `;` and `&` hide all that came before them.
  const lastHiding = masked.findLastIndex((operator) => operator !== '' && operator !== '|');
  links.forEach(({ words, targets, isSubstituted }, index) => {
    const isMasked =
      isSubstituted ||
      index <= lastHiding ||
      masked[index] !== '' ||
      links[index - 1]?.next === '||' ||
      ['!', 'if', 'then', 'else', 'do'].includes(words[0] ?? '');
    const script = depth < MAX_NESTING ? scriptOf(words) : undefined;
    commands.push({ words, targets, isMasked });
    for (const inner of script === undefined ? [] : simpleCommandsOf(script, depth + 1))
      commands.push({ ...inner, isMasked: isMasked || inner.isMasked });
  });
  return commands;
}

function linksOf(command: string): Link[] {
  const links: Link[] = [];
  const brackets: string[] = [];
  let link: Link | undefined;
  for (const { groups: { word, redirect, target, operator } = {} } of command.matchAll(TOKEN)) {
    if (operator === undefined) {
      if ((word ?? target) === undefined || (word === '}' && !link)) continue;
      if (!link) links.push({ words: [], targets: [], next: '', isSubstituted: brackets.includes('$(') });
      link = links.at(-1) as Link;
      if (word !== undefined) link.words.push(unquoted(word));
      else if (redirect?.endsWith('>')) link.targets.push(unquoted(target as string));
      continue;
    }
    const last = links.at(-1);
    if (operator.endsWith('(')) brackets.push(operator);
    else if (operator === ')') brackets.pop();
    else if (last?.next === '') last.next = operator === '\n' ? ';' : operator.replace('|&', '|');
    link = undefined;
  }
  return links;
}

function unquoted(word: string): string {
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? (escaped as string),
  );
}

/** The script of `bash -lc '…'`. */
function scriptOf(words: readonly string[]): string | undefined {
  const [program = '', flags = '', script] = properWords(words);
  return /(?:^|\/)(?:ba|z|da)?sh$/.test(program) && /^-[a-z]*c$/.test(flags) ? script : undefined;
}

/** The words from the program's name on. */
export function properWords(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word) => !PREFIX.test(word));
  return start < 0 ? [] : words.slice(start);
}

/** Whether the words start with a match of the regex, with or without what stands before the program. */
export function startsWithCommand(words: readonly string[], start: RegExp): boolean {
  const skippable = words.length - properWords(words).length;
  return words.some((_, index) => index <= skippable && words.slice(index).join(' ').search(start) === 0);
}

/** The regex for a command of `ran`. Throws a SyntaxError for one that could never match. */
export function commandRegex(text: string): RegExp {
  const regex = delimitedRegex(text);
  if (regex) return regex;
  const [first, ...others] = linksOf(text);
  if (!first || others.length > 0) throw new SyntaxError('it must be one simple command, with no &&, | or ;');
  return new RegExp(`${escapeRegex(first.words.join(' '))}(?= |$)`);
}
