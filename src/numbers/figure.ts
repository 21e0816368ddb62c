// The one reader of figures: for `number()`, cells and prose.

import { precompiled } from '../util/regex.js';
import { parseDecimal } from './decimal.js';
import { type Exact, multiply } from './exact.js';

/** The mark between the whole part of a number and its decimals. */
export type DecimalMark = '.' | ',';

export type Hedge = 'over' | 'under' | 'about';

/** A number as people write it. */
export interface Figure {
  readonly text: string;
  /** With its sign and scale. */
  readonly value: Exact;
  /** As written, with their marks. */
  readonly digits: string;
  readonly decimals: number;
  /** The power of ten of its scale: 6 for `M`. */
  readonly scale: number;
  /** A scale that it may have. `12m` may be metres or millions, and in `1-2 million` the 1 may be a million. */
  readonly possibleScale?: number | undefined;
  readonly isPercent: boolean;
  readonly isMoney: boolean;
  readonly hedge?: Hedge | undefined;
}

const SIGN = '[-+−–]';
export const CURRENCY_SIGN = '[$€£¥₹₩₽₺₪₫¢]';
const CURRENCY = `[A-Z]{0,2}${CURRENCY_SIGN}|[A-Z]{3}`;
const SPACE = String.raw`[ \u00a0\u202f\u2009]`;
/** Unlike a plain space, these never stand between two numbers. */
const TIGHT_GROUP_MARK = String.raw`['’\u202f\u2009]`;
const PERCENT = '%|％|[Pp]er ?cent';

const SCALES: Readonly<Record<string, number>> = {
  ...{ k: 3, K: 3, thousand: 3, M: 6, MM: 6, mn: 6, million: 6 },
  ...{ B: 9, bn: 9, billion: 9, tn: 12, trillion: 12 },
};
/** These are also metres, bytes and tonnes, so they are a scale only beside a currency. */
const SCALES_OF_MONEY: Readonly<Record<string, number>> = { m: 6, b: 9, T: 12 };

function digitsPattern(decimal: DecimalMark): string {
  const [point, groups] = decimal === '.' ? ['\\.', [',', TIGHT_GROUP_MARK]] : [',', ['\\.', SPACE]];
  const grouped = groups.map((group) => String.raw`[1-9]\d{0,2}(?:${group}\d{3})+(?!\d)`).join('|');
  return String.raw`(?:(?:${grouped}|\d+)(?:${point}\d+)?|${point}\d+)(?:[eE][+-]?\d{1,4})?`;
}

/** What may follow digits as their scale. A small letter counts only where it touches them. */
export const SCALE_PATTERN = String.raw`(?:[\s-]?(?:[Tt]housand|[MmBb]illion|[Tt]rillion|[mbt]n|MM|[KMB])|[kmbT])(?![A-Za-z\d])`;

/** Finds how far a figure reaches in running text. Only the commonest codes count there, since `TOP` is one too. */
export function figurePattern(decimal: DecimalMark): string {
  const code = 'USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR';
  const before = `(?:(?<![^\\s(\\[:=~≈<>≤≥])${SIGN})?(?:(?:(?:\\b[A-Z]{1,2})?${CURRENCY_SIGN}|\\b(?:${code}))${SPACE}?${SIGN}?)?`;
  const after = `(?:${SCALE_PATTERN})?(?:${SPACE}?(?:[%％]|[Pp]er ?cent\\b|(?:${CURRENCY_SIGN}|(?:${code})\\b)(?!${SPACE}?\\d)))?`;
  return `${before}${digitsPattern(decimal)}${after}`;
}

function grammar(decimal: DecimalMark): RegExp {
  const before = String.raw`(?<sign>${SIGN})?(?:(?<before>${CURRENCY})\s?(?<innerSign>${SIGN})?)?`;
  const after = String.raw`(?:[\s-]?(?<scale>[A-Za-z]{1,2}|[A-Za-z]{7,8}))??(?:\s?(?:(?<percent>${PERCENT})|(?<after>${CURRENCY})))?`;
  return new RegExp(`^${before}(?<digits>${digitsPattern(decimal)})${after}$`);
}

const grammars: Partial<Record<DecimalMark, RegExp>> = {};
const RATE = /(?:\s?\/\s?[A-Za-z]+\.?|\sper\s(?!cent$)[A-Za-z]+){1,3}$/;

/** Reads a text that is one figure, such as `$1,234.50`, `(1,200)`, `~€30/mo` or `6.4 billion`. `%` is only a sign. */
export function parseFigure(text: string, decimal: DecimalMark): Figure | undefined {
  const [, tilde, unhedged = ''] = /^([~≈]\s?)?(.*)$/s.exec(text.trim()) ?? [];
  const bare = unhedged.replace(RATE, '');
  // Accountants write a loss in brackets, with the currency inside or before them.
  const [, currency = '', loss] = /^([^\d\s()-]{0,3})\s?\((.+)\)$/.exec(bare) ?? [];
  grammars[decimal] ??= precompiled(grammar(decimal), text);
  const parts = grammars[decimal].exec(loss === undefined ? bare : currency + loss)?.groups;
  if (!parts) return undefined;
  const { sign, innerSign, before, after, digits = '', scale: word = '' } = parts;
  const signs = [sign, innerSign, loss === undefined ? undefined : '-'].filter((each) => each !== undefined);
  const isMoney = (before ?? after) !== undefined;
  const possibleScale = isMoney ? undefined : SCALES_OF_MONEY[word];
  const scale = word === '' || possibleScale ? 0 : scaleOf(word);
  if (scale === undefined || signs.length > 1 || !isCurrency(before) || !isCurrency(after)) return undefined;
  const plain = decimal === '.' ? digits.replace(/[,'’\s]/g, '') : digits.replace(/[.\s]/g, '').replace(',', '.');
  const number = parseDecimal(/[-−–]/.test(signs.join('')) ? `-${plain}` : plain);
  const [, fraction = '', power = '0'] = /^\d*(?:\.(\d+))?(?:e(.+))?$/i.exec(plain) ?? [];
  return {
    text,
    value: scale === 0 ? number : multiply(number, 10 ** scale),
    digits,
    decimals: fraction.length - Number(power),
    scale,
    possibleScale,
    isPercent: parts.percent !== undefined,
    isMoney,
    hedge: tilde ? 'about' : undefined,
  };
}

/** The number that a text stands for, if it is one figure and its scale is certain. */
export function readFigure(text: string, decimal: DecimalMark = '.'): Exact | undefined {
  if (decimal === '.' && /^-?\d{1,15}(?:\.\d{1,15})?$/.test(text)) return parseDecimal(text);
  const figure = parseFigure(text, decimal);
  return figure?.possibleScale ? undefined : figure?.value;
}

/** Whether the figures may be added as they are: none has another currency or rate, and all or none are percentages. */
export function haveSameUnit(figures: readonly Figure[]): boolean {
  const isOneKind = (kindOf: (figure: Figure) => unknown): boolean =>
    new Set(figures.flatMap((figure) => kindOf(figure) ?? [])).size <= 1;
  const currency = new RegExp(CURRENCY);
  return (
    isOneKind(({ isPercent }) => isPercent) &&
    isOneKind(({ text }) => currency.exec(text)?.[0]) &&
    isOneKind(({ text }) =>
      RATE.exec(text)?.[0]
        .replace(/\W|\bper\b/g, '')
        .charAt(0)
        .toLowerCase(),
    )
  );
}

/** The power of ten that a word or letter stands for. */
export function scaleOf(word: string): number | undefined {
  return SCALES[word.length > 2 ? word.toLowerCase() : word] ?? SCALES_OF_MONEY[word];
}

let currencyCodes: ReadonlySet<string> | undefined;

/** Three capitals must be a real currency, or `SKU 12` would be a number. */
function isCurrency(written: string | undefined): boolean {
  if (written === undefined || !/^[A-Z]{3}$/.test(written)) return true;
  currencyCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return currencyCodes.has(written);
}

/** For text that is no number, but would be one with the other decimal mark. */
export function decimalAdvice(data: unknown, decimal: DecimalMark): string {
  if (typeof data !== 'string' || readFigure(data, decimal === '.' ? ',' : '.') === undefined) return '';
  return decimal === '.'
    ? ' (for a decimal comma, set decimal: "," in the entry)'
    : ' (with a decimal comma, as in 1.234,5)';
}
