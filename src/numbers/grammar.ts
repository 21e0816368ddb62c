import { SCALE_WORDS } from './intl-words.js';
import { ALSO_ENGLISH, entriesIn, MONEY_SCALES, PERCENT_WORDS, SCALE_LETTERS, SCALES } from './words.js';

// How numbers are written in text. Prose, cells, sources and tool output are all read by these patterns.

/** The mark between the whole part of a number and its decimals. */
export type DecimalMark = '.' | ',';

export const SIGN = '[-+−–]';
export const COMMON_CODES = 'USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR';
export const CURRENCY_SIGN = '[$€£¥₹₩₽₺₪₫¢]';
export const CURRENCY = `[A-Z]{0,2}${CURRENCY_SIGN}|[A-Z]{3}`;
const SPACE = String.raw`[ \u00a0\u202f\u2009]`;
/** Unlike a plain space, these marks never separate two numbers. */
const TIGHT_GROUP_MARK = String.raw`['’\u202f\u2009]`;
export const EXPONENT = String.raw`[eE][+-]?\d{1,4}`;
const eitherCase = (word: string): string => `[${word[0]}${word[0]?.toUpperCase()}]${word.slice(1)}`;
const PERCENT_WORD = entriesIn(PERCENT_WORDS).map(eitherCase).join('|');
export const PERCENT = `%|％|${PERCENT_WORD}`;
export const LETTER = String.raw`A-Za-z\xc0-\u024f`;

const scalesByMark: Partial<Record<DecimalMark, ReadonlyMap<string, number>>> = {};

/** The scale words, in lower case. Under a decimal comma, "Billion" is a million millions, as on the Continent. */
function scaleWords(decimal: DecimalMark): ReadonlyMap<string, number> {
  const cached = scalesByMark[decimal];
  if (cached) return cached;
  const listed = Object.entries(SCALES).flatMap(([power, list]) =>
    entriesIn(list).map((word) => [word, Number(power)] as const),
  );
  const known = Object.entries(SCALE_WORDS);
  scalesByMark[decimal] = new Map(
    decimal === ',' ? [...listed, ...known] : [...known, ...listed].filter(([word]) => !ALSO_ENGLISH.has(word)),
  );
  return scalesByMark[decimal];
}

export function digitsPattern(decimal: DecimalMark): string {
  const [point, groups] = decimal === '.' ? ['\\.', [',', `(?:${TIGHT_GROUP_MARK}|${SPACE})`]] : [',', ['\\.', SPACE]];
  const grouped = groups.map((group) => String.raw`[1-9]\d{0,2}(?:${group}\d{3})+(?!\d)`).join('|');
  return String.raw`(?:(?:${grouped}|\d+)(?:${point}\d+)?|${point}\d+)(?:${EXPONENT})?`;
}

/**
 * Digits and every mark that could join them, whichever the decimal mark is. It covers all that `digitsPattern` matches.
 * `spaced` lets a plain space join thousands too.
 */
export function digitRunPattern(spaced: boolean): string {
  const group = spaced ? `(?:${SPACE}|${TIGHT_GROUP_MARK})` : TIGHT_GROUP_MARK;
  return String.raw`(?:\d{1,40}|(?<![\w.])[.,]\d{1,40})(?:[.,]\d{1,40}|${group}\d{3}(?!\d)){0,20}`;
}

/** Converts matched digits to the form that `parseDecimal` takes. */
export function plainDigits(digits: string, decimal: DecimalMark): string {
  return decimal === '.' ? digits.replace(/[,'’\s]/g, '') : digits.replace(/[.'’\s]/g, '').replace(',', '.');
}

/** A scale after digits. A single lower-case letter counts only with no space before it. */
function scalePattern(decimal: DecimalMark): string {
  const words = [...scaleWords(decimal).keys()].sort((a, b) => b.length - a.length).map(eitherCase);
  return String.raw`(?:[\s-]?(?:${words.join('|')}|MM|[KMB])|[kmbT])(?![${LETTER}\d])`;
}

/** Matches a whole figure in running text. Only common currency codes count, since the word `TOP` is a code too. */
export function figurePattern(decimal: DecimalMark): string {
  const before = `(?:(?<![^\\s(\\[:=~≈<>≤≥])${SIGN})?(?:(?:(?:\\b[A-Z]{1,2})?${CURRENCY_SIGN}|\\b(?:${COMMON_CODES}))${SPACE}?${SIGN}?)?`;
  const currency = `(?:${CURRENCY_SIGN}|(?:${COMMON_CODES})\\b)(?!${SPACE}?\\d)`;
  // A short form may have a point, as in `2,35 Mio. €`, and a small letter may have a space if a currency follows.
  const scale = `${scalePattern(decimal)}(?:\\.(?=${SPACE}?${currency})(?<=[a-z]\\.))?|${SPACE}[km](?=${CURRENCY_SIGN})|${SPACE}?T(?=€|EUR|CHF)`;
  return `${before}${digitsPattern(decimal)}(?:${scale})?(?:${SPACE}?(?:[%％]|(?:${PERCENT_WORD})\\b|${currency}))?`;
}

/** The power of ten that a word or letter stands for. */
export function scaleOf(written: string, decimal: DecimalMark): number | undefined {
  const word = written.replace(/\.$/, '');
  if (Object.hasOwn(SCALE_LETTERS, word)) return SCALE_LETTERS[word];
  return MONEY_SCALES.get(word) ?? scaleWords(decimal).get(word.toLowerCase().replace('\xa0', ' '));
}
