import { show } from '../model/wording.js';
import { compileRegex } from '../util/regex.js';

interface Token {
  readonly type: 'number' | 'text' | 'name' | 'symbol' | 'end';
  readonly text: string;
  readonly start: number;
}

// Any letter of any script may be in a name, but no space, operator or typographic punctuation.
const LETTER = String.raw`A-Za-z_$\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u167f\u3040-\ufdff`;
const NAME = `[${LETTER}][${LETTER}\\d]*`;
const PATTERNS: readonly (readonly [Token['type'], RegExp])[] = [
  ['name', new RegExp(NAME, 'y')],
  ['number', /(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?/iy],
  ['text', /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/sy],
  ['symbol', /[=!]==?|[<>]=|=>|&&|\|\||\?\?|\?\.(?!\d)|\*\*|./sy],
];
const WHOLE_NAME = new RegExp(`^${NAME}$`);
const LAMBDA_HEAD = new RegExp(`(?:${NAME}|\\([\\s,\\d${LETTER}]*\\))\\s*=>`, 'y');
const REGEX = /\/((?:[^\\/[]|\\.|\[(?:[^\\\]]|\\.)*\])+)\/([a-z]*)/sy;
const SPACE = /\s*/y;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"' };

const ADVICE_BY_TOKEN: ReadonlyMap<string, string> = new Map([
  ['=', 'to compare, write =='],
  ['and', 'write &&'],
  ['&', 'write &&'],
  ['or', 'write ||'],
  ['|', 'write ||'],
  ['not', 'write !(…)'],
  ['^', 'for a power, write **'],
  ['=>', 'a function such as x => … can only be an argument'],
  ["'", 'the quote is never closed'],
  ['"', 'the quote is never closed'],
  ['`', "write text in 'quotes' and join it with +"],
]);

export function isName(text: string): boolean {
  return WHOLE_NAME.test(text);
}

/** Reads one token ahead and no further, because only the parser knows whether a slash starts a regex. */
export class Scanner {
  token: Token;
  private consumedEnd: number;

  constructor(
    private readonly source: string,
    start: number,
  ) {
    this.consumedEnd = start;
    this.token = this.read(start);
  }

  next(): Token {
    const { token } = this;
    this.moveTo(token.start + token.text.length);
    return token;
  }

  is(text: string): boolean {
    return this.token.text === text;
  }

  accept(text: string): boolean {
    return this.is(text) && this.next() !== undefined;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.unexpected(`"${text}"`);
  }

  /** Whether the sticky `pattern` matches at the current token. */
  looksLike(pattern: RegExp): boolean {
    return this.match(pattern, this.token.start) !== null;
  }

  get isAtLambda(): boolean {
    return this.looksLike(LAMBDA_HEAD);
  }

  /** The source from `start` to the end of the last token taken. */
  textFrom(start: number): string {
    return this.source.slice(start, this.consumedEnd);
  }

  takeRegex(): RegExp {
    const match = this.match(REGEX, this.token.start);
    if (!match) throw new SyntaxError('a regex is not closed; end it with /');
    this.moveTo(match.index + match[0].length);
    return compileRegex(match[1] ?? '', match[2]);
  }

  /** An unknown escape keeps its backslash, so that '\d+' works as a pattern. */
  takeText(): string {
    return this.next()
      .text.slice(1, -1)
      .replace(
        /\\(?:[uU]([\da-fA-F]{4})|[uU]\{([\da-fA-F]{1,5})\}|(.))/gs,
        (whole, short?: string, long?: string, other = '') => {
          const code = short ?? long;
          return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPES[other] ?? whole);
        },
      );
  }

  unexpected(wanted: string): SyntaxError {
    const { type, text, start } = this.token;
    if (type === 'end') return new SyntaxError(`it ends where ${wanted} should follow`);
    const advice = ADVICE_BY_TOKEN.get(text) ?? `expected ${wanted}`;
    return new SyntaxError(`${show(text)} at character ${start + 1} is out of place; ${advice}`);
  }

  private moveTo(index: number): void {
    this.consumedEnd = index;
    this.token = this.read(index);
  }

  private match(pattern: RegExp, index: number): RegExpExecArray | null {
    pattern.lastIndex = index;
    return pattern.exec(this.source);
  }

  private read(from: number): Token {
    const start = from + (this.match(SPACE, from)?.[0].length ?? 0);
    for (const [type, pattern] of PATTERNS) {
      const match = this.match(pattern, start);
      if (match) return { type, text: match[0], start };
    }
    return { type: 'end', text: '', start };
  }
}
