import { compileExpression, compileTemplate, ExpressionError } from '../expressions/compile.js';
import type { Names } from '../expressions/syntax.js';
import { type Path, parsePath } from '../model/path.js';
import { cut, show } from '../model/wording.js';
import { compare, isExact } from '../numbers/exact.js';
import { Phrase } from '../prose/phrase.js';
import { Title } from '../prose/title.js';
import { Declared, NUMBER, text } from '../settings/declared.js';
import type { Setting } from '../settings/setting.js';
import { Glob, type GlobOptions } from '../util/glob.js';

// The kinds of setting that several directives share.

/** What an expression needs of the surrounding contract. */
export interface WithNames {
  readonly names: Names;
}

export const PATH = text('a path such as a.b').parsed('path', parsePath);
export const PATHS = PATH.list('paths');

export interface AtPath<Expected> {
  readonly path: Path;
  readonly expected: Expected;
}

/** `{path: value}`. */
export function byPath<Expected, Context>(
  what: string,
  value: Declared<Expected, Context>,
): Declared<AtPath<Expected>[], Context> {
  return new Declared(value.schema, (entry, context: Context) => {
    const path = entry.attempt(() => entry.parsed('path', entry.key, parsePath));
    const expected = value.read(entry, context);
    return path ? { path, expected } : entry.giveUp();
  }).entries(`an object of paths and ${what}`);
}

function compileOrGiveUp<Result>(setting: Setting, source: string, compile: (source: string) => Result): Result {
  try {
    return compile(source);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    for (const mistake of error.mistakes) setting.note(`in \`${cut(source, 120)}\`: ${mistake}`, 'cut short');
    return setting.giveUp();
  }
}

export const EXPRESSION = text('an expression, as text').map((source, setting, { names }: WithNames) =>
  compileOrGiveUp(setting, source, () => compileExpression(source, names)),
);

/** An expression that gives a value, where `10` may stand for `'10'`. */
export const FORMULA = new Declared({ type: ['string', 'number', 'boolean'] }, (setting, context: WithNames) => {
  const { data } = setting;
  const isLiteral = isExact(data) || typeof data === 'boolean';
  return isLiteral
    ? compileExpression(show(data, Number.POSITIVE_INFINITY), context.names)
    : EXPRESSION.read(setting, context);
});

/** An expression that picks values from the record, where a lone `[]` or `["x.y"]` is a path and not a list. */
export const SELECTION = new Declared(EXPRESSION.schema, (setting, context: WithNames) => {
  const { data } = setting;
  const isPath = typeof data === 'string' && /^\[(?:"[^"\\]*")?\]$/.test(data);
  return isPath ? compileExpression(`$${data}`, context.names) : EXPRESSION.read(setting, context);
});

export const TEMPLATE = text().map((written, setting, { names }: WithNames) =>
  compileOrGiveUp(setting, oneLine(written), (source) => compileTemplate(source, names)),
);

/** An author's text may be wrapped in the contract, but a finding is one line. */
export function oneLine(text: string): string {
  return text.trim().replace(/\s*\n\s*/g, ' ');
}

export const TITLES = text('a title')
  .parsed('regex', (title) => new Title(title))
  .list('titles');
export const PHRASE = text('a phrase').parsed('regex', (phrase) => new Phrase(phrase));
export const PHRASES = PHRASE.list('phrases');
export const GLOB = text('a glob').map((glob, setting) => readGlob(setting, { anyDepth: true }, glob));

export function readGlob(setting: Setting, options: GlobOptions, text = setting.text('a glob')): Glob {
  if (/^!(?!\()/.test(text))
    setting.refuse(`${show(text)} cannot be negated here; to leave files out, list them under "ignore"`);
  if (/\\\w/.test(text)) setting.refuse(`${show(text)} must have forward slashes between folders`);
  if (text.split('/').includes('..')) setting.refuse(`${show(text)} cannot climb out of its folder with ".."`);
  return new Glob(text, options);
}

export const TOLERANCE = NUMBER.with({ minimum: 0 }).map((number, setting) =>
  compare(number, 0) < 0 ? setting.refuseType('zero or more') : number,
);
