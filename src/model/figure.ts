import type { Data } from './data.js';
import { parseDecimal } from './decimal.js';
import type { Exact } from './number.js';
import { multiply } from './number.js';

/** The mark between the whole part of a number and its decimals. */
export type DecimalMark = '.' | ',';

const SIGN = '[-+−]';
const CURRENCY = '[A-Z]{0,2}[$€£¥₹₩₽₺₪₫¢]|[A-Z]{3}';
const SPACE = String.raw`[ \u00a0\u202f\u2009]`;
const SCALES: Readonly<Record<string, number>> = {
  ...{ k: 3, K: 3, thousand: 3, M: 6, MM: 6, mn: 6, million: 6 },
  ...{ B: 9, bn: 9, billion: 9, tn: 12, trillion: 12 },
};
/** These are also metres, bytes and tonnes, so they are a scale only beside a currency. */
const SCALES_OF_MONEY: Readonly<Record<string, number>> = { m: 6, b: 9, T: 12 };

function grammar(point: string, group: string): RegExp {
  const whole = String.raw`[1-9]\d{0,2}(?<group>${group})\d{3}(?:\k<group>\d{3})*|\d+`;
  const digits = String.raw`(?:(?:${whole})(?:${point}\d+)?|${point}\d+)(?:[eE][+-]?\d+)?`;
  const before = String.raw`(?<sign>${SIGN})?(?:(?<before>${CURRENCY})\s?(?<innerSign>${SIGN})?)?`;
  const after = String.raw`(?:\s?(?<scale>[A-Za-z]{1,2}|[A-Za-z]{7,8}))??(?:\s?(?:%|(?<after>${CURRENCY})))?`;
  return new RegExp(`^${before}(?<digits>${digits})${after}$`);
}

const grammars: Partial<Record<DecimalMark, RegExp>> = {};
const RATE = /(?:\s?\/\s?[A-Za-z]+\.?|\sper\s[A-Za-z]+){1,3}$/;

/** Reads a number as people write it, such as `$1,234.50`, `(1,200)`, `~€30/mo` or `6.4 billion`. `%` is only a sign. */
export function readFigure(text: string, decimal: DecimalMark = '.'): Exact | undefined {
  if (decimal === '.' && /^-?\d{1,15}(?:\.\d{1,15})?$/.test(text)) return parseDecimal(text);
  const bare = text
    .trim()
    .replace(/^[~≈]\s?/, '')
    .replace(RATE, '');
  // Accountants write a loss in brackets, with the currency inside or before them.
  const [, currency = '', loss] = /^([^\d\s()-]{0,3})\s?\((.+)\)$/.exec(bare) ?? [];
  grammars[decimal] ??= decimal === '.' ? grammar('\\.', ',') : grammar(',', `\\.|${SPACE}`);
  const parts = grammars[decimal].exec(loss === undefined ? bare : currency + loss)?.groups;
  if (!parts) return undefined;
  const { sign, innerSign, before, after, group, digits = '', scale } = parts;
  const signs = [sign, innerSign, loss === undefined ? undefined : '-'].filter((each) => each !== undefined);
  const exponent = scale === undefined ? 0 : exponentOf(scale, (before ?? after) !== undefined);
  if (exponent === undefined || signs.length > 1 || !isCurrency(before) || !isCurrency(after)) return undefined;
  const plain = (group ? digits.replaceAll(group, '') : digits).replace(',', '.');
  const number = parseDecimal(/[-−]/.test(signs.join('')) ? `-${plain}` : plain);
  return exponent === 0 ? number : multiply(number, 10 ** exponent);
}

function exponentOf(scale: string, isMoney: boolean): number | undefined {
  const word = scale.length > 2 ? scale.toLowerCase() : scale;
  return SCALES[word] ?? (isMoney ? SCALES_OF_MONEY[word] : undefined);
}

let currencyCodes: ReadonlySet<string> | undefined;

/** Three capitals must be a real currency, or `SKU 12` would be a number. */
function isCurrency(written: string | undefined): boolean {
  if (written === undefined || !/^[A-Z]{3}$/.test(written)) return true;
  currencyCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return currencyCodes.has(written);
}

/** For text that is no number, but would be one with the other decimal mark. */
export function decimalAdvice(data: Data, decimal: DecimalMark): string {
  if (typeof data !== 'string' || readFigure(data, decimal === '.' ? ',' : '.') === undefined) return '';
  return decimal === '.'
    ? ' (for a decimal comma, set decimal: "," in the entry)'
    : ' (with a decimal comma, as in 1.234,5)';
}
