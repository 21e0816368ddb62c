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
export const PERCENT = '%|％|[Pp]er ?cent';

const SCALES = new Map(
  Object.entries({
    ...{ k: 3, K: 3, thousand: 3, M: 6, MM: 6, mn: 6, million: 6 },
    ...{ B: 9, bn: 9, billion: 9, tn: 12, trillion: 12 },
  }),
);
/** These are also metres, bytes and tonnes, so they are a scale only beside a currency. */
export const MONEY_SCALES = new Map(Object.entries({ m: 6, b: 9, T: 12 }));

export function digitsPattern(decimal: DecimalMark): string {
  const [point, groups] = decimal === '.' ? ['\\.', [',', TIGHT_GROUP_MARK]] : [',', ['\\.', SPACE]];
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
export const SCALE_PATTERN = String.raw`(?:[\s-]?(?:[Tt]housand|[MmBb]illion|[Tt]rillion|[mbt]n|MM|[KMB])|[kmbT])(?![A-Za-z\d])`;

/** Matches a whole figure in running text. Only common currency codes count, since the word `TOP` is a code too. */
export function figurePattern(decimal: DecimalMark): string {
  const before = `(?:(?<![^\\s(\\[:=~≈<>≤≥])${SIGN})?(?:(?:(?:\\b[A-Z]{1,2})?${CURRENCY_SIGN}|\\b(?:${COMMON_CODES}))${SPACE}?${SIGN}?)?`;
  const after = `(?:${SCALE_PATTERN})?(?:${SPACE}?(?:[%％]|[Pp]er ?cent\\b|(?:${CURRENCY_SIGN}|(?:${COMMON_CODES})\\b)(?!${SPACE}?\\d)))?`;
  return `${before}${digitsPattern(decimal)}${after}`;
}

/** The power of ten that a word or letter stands for. */
export function scaleOf(word: string): number | undefined {
  return SCALES.get(word.length > 2 ? word.toLowerCase() : word) ?? MONEY_SCALES.get(word);
}
