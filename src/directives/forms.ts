import { compileExpression, compileTemplate, ExpressionError, type Template } from '../expressions/compile.js';
import type { Expression, Names } from '../expressions/syntax.js';
import { type Path, parsePath } from '../model/path.js';
import { cut, show } from '../model/wording.js';
import { compare, type Exact, isExact } from '../numbers/exact.js';
import { Phrase } from '../prose/phrase.js';
import { Title } from '../prose/title.js';
import type { Setting } from '../settings/setting.js';
import { Glob, type GlobOptions } from '../util/glob.js';

// Readers for the kinds of setting that several directives share.

export function readPath(setting: Setting): Path {
  return setting.parsed('path', setting.text('a path such as a.b'), parsePath);
}

export function readPaths(setting: Setting): Path[] {
  return setting.list('paths', readPath);
}

export interface AtPath<Expected> {
  readonly path: Path;
  readonly expected: Expected;
}

/** Reads `{path: value}`. */
export function readByPath<Expected>(
  setting: Setting,
  what: string,
  read: (value: Setting) => Expected,
): AtPath<Expected>[] {
  return setting.entries(`an object of paths and ${what}`, (entry) => {
    const path = entry.attempt(() => entry.parsed('path', entry.key, parsePath));
    const expected = read(entry);
    return path ? { path, expected } : entry.giveUp();
  });
}

function compiled<Result>(setting: Setting, source: string, compile: (source: string) => Result): Result {
  try {
    return compile(source);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    for (const mistake of error.mistakes) setting.note(`in \`${cut(source, 120)}\`: ${mistake}`, 'cut short');
    return setting.giveUp();
  }
}

export function readExpression(setting: Setting, names: Names): Expression {
  return compiled(setting, setting.text('an expression, as text'), (source) => compileExpression(source, names));
}

/** For an expression that gives a value, where `10` may stand for `'10'`. */
export function readFormula(setting: Setting, names: Names): Expression {
  const { data } = setting;
  if (!isExact(data) && typeof data !== 'boolean') return readExpression(setting, names);
  return compileExpression(show(data, Number.POSITIVE_INFINITY), names);
}

/** For an expression that picks values from the record, where a lone `[]` or `["x.y"]` is a path and not a list. */
export function readSelection(setting: Setting, names: Names): Expression {
  const { data } = setting;
  const isPath = typeof data === 'string' && /^\[(?:"[^"\\]*")?\]$/.test(data);
  return isPath ? compileExpression(`$${data}`, names) : readExpression(setting, names);
}

export function readTemplate(setting: Setting, names: Names): Template {
  return compiled(setting, oneLine(setting.text()), (source) => compileTemplate(source, names));
}

/** An author's text may be wrapped in the contract, but a finding is one line. */
export function oneLine(text: string): string {
  return text.trim().replace(/\s*\n\s*/g, ' ');
}

export function readTitles(setting: Setting): Title[] {
  return setting.list('titles', (item) => item.parsed('regex', item.text('a title'), (text) => new Title(text)));
}

export function readPhrases(setting: Setting): Phrase[] {
  return setting.list('phrases', readPhrase);
}

export function readPhrase(setting: Setting): Phrase {
  return setting.parsed('regex', setting.text('a phrase'), (text) => new Phrase(text));
}

export function readGlob(setting: Setting, options: GlobOptions, text = setting.text('a glob')): Glob {
  if (/^!(?!\()/.test(text))
    setting.refuse(`${show(text)} cannot be negated here; to leave files out, list them under "ignore"`);
  if (/\\\w/.test(text)) setting.refuse(`${show(text)} must have forward slashes between folders`);
  if (text.split('/').includes('..')) setting.refuse(`${show(text)} cannot climb out of its folder with ".."`);
  return new Glob(text, options);
}

export function readTolerance(setting: Setting): Exact {
  return compare(setting.number(), 0) < 0 ? setting.refuseKind('zero or more') : setting.number();
}
