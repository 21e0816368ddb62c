import type { Key } from './data.js';

/** `[]` in a path. */
export const EVERY_ELEMENT = Symbol('[]');
/** `*` in a path. */
export const EVERY_VALUE = Symbol('*');

export type Wildcard = typeof EVERY_ELEMENT | typeof EVERY_VALUE;
export type Step = Key | Wildcard;
export type Path = readonly Step[];

const NAME = /[^.[\]]+/y;
const BRACKET = /\[(?:(\d+)|("(?:[^"\\]|\\.)*")|'([^']*)')?\]/y;

export function isWildcard(step: unknown): step is Wildcard {
  return typeof step === 'symbol';
}

/** Reads a path such as `lines[].amount` or `["x.y"]`. Throws a SyntaxError that says what is wrong. */
export function parsePath(text: string): Path {
  if (text === '') throw new SyntaxError('it is empty; write $ for the record itself');
  const steps: Step[] = [];
  let index = /^\$(?=$|[.[])/.test(text) ? 1 : 0;
  while (index < text.length) {
    const pattern = text[index] === '[' ? BRACKET : NAME;
    if (pattern === NAME && index > 0 && text[index++] !== '.') throw misplaced(text, index - 1);
    pattern.lastIndex = index;
    const match = pattern.exec(text);
    if (!match) throw misplaced(text, index);
    steps.push(pattern === NAME ? nameStep(match[0]) : bracketStep(match));
    index = pattern.lastIndex;
  }
  return steps;
}

function nameStep(name: string): Step {
  return name === '*' ? EVERY_VALUE : name;
}

function bracketStep([, position, doubleQuoted, singleQuoted]: RegExpExecArray): Step {
  if (position !== undefined) return Number(position);
  if (doubleQuoted !== undefined) return JSON.parse(doubleQuoted) as string;
  return singleQuoted ?? EVERY_ELEMENT;
}

function misplaced(text: string, index: number): SyntaxError {
  const what = index < text.length ? `"${text.slice(index)}" is out of place` : 'it ends in a dot';
  return new SyntaxError(`${what}; paths read like a.b, a[], a.*, a[0] or ["x.y"]`);
}

/** The inverse of `parsePath`, except that the empty path gives empty text. */
export function formatPath(path: Path): string {
  let text = '';
  for (const step of path) {
    if (step === EVERY_ELEMENT) text += '[]';
    else if (typeof step === 'number') text += `[${step}]`;
    else if (step !== EVERY_VALUE && needsQuotes(step)) text += `[${JSON.stringify(step)}]`;
    else text += `${text === '' ? '' : '.'}${step === EVERY_VALUE ? '*' : step}`;
  }
  return text;
}

/** As a contract would spell it. */
export function pathText(path: Path): string {
  return formatPath(path) || '$';
}

function needsQuotes(key: string): boolean {
  return /^[*$]?$|^\s|[\s?]$|[.[\]"]|[^ -\uffff]/.test(key);
}
