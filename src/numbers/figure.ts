// Reads one figure, for `number()`, cells and prose.

import { precompiled } from '../util/regex.js';
import { DOUBLE_DIGITS, parseDecimal } from './decimal.js';
import { type Exact, multiply } from './exact.js';
import {
  CURRENCY,
  CURRENCY_SIGN,
  type DecimalMark,
  digitsPattern,
  LETTER,
  PERCENT,
  plainDigits,
  SIGN,
  scaleOf,
} from './grammar.js';
import { MONEY_SCALES } from './words.js';

export type Hedge = 'over' | 'under' | 'about';

/** A number as people write it. */
export interface Figure {
  readonly text: string;
  /** With the sign and the scale applied. */
  readonly value: Exact;
  /** As written, with the group and decimal marks. */
  readonly digits: string;
  readonly decimals: number;
  /** A power of ten: 6 for `M`. */
  readonly scale: number;
  /** An uncertain scale: `12m` may be metres or millions, and in `1-2 million` the 1 may be a million. */
  readonly possibleScale?: number | undefined;
  readonly isPercent: boolean;
  readonly isMoney: boolean;
  readonly hedge?: Hedge | undefined;
}

function grammar(decimal: DecimalMark): RegExp {
  const before = String.raw`(?<sign>${SIGN})?(?:(?<before>${CURRENCY})\s?(?<innerSign>${SIGN})?)?`;
  const after = String.raw`(?:[\s-]?(?<scale>[${LETTER}]{1,12}?(?:\s[${LETTER}]{7,9})??\.?))??(?:\s?(?:(?<percent>${PERCENT})|(?![KMBT]${CURRENCY_SIGN})(?<after>${CURRENCY})))?`;
  return new RegExp(`^${before}(?<digits>${digitsPattern(decimal)})${after}$`);
}

const grammars: Partial<Record<DecimalMark, RegExp>> = {};
const RATE = /(?:\s?\/\s?[A-Za-z]+\.?|\sper\s(?!cento?$)[A-Za-z]+){1,3}$/;

/** Reads a text that is one figure, such as `$1,234.50`, `(1,200)`, `~€30/mo` or `6.4 billion`. `5%` reads as 5. */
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
  const possibleScale = isMoney ? undefined : MONEY_SCALES.get(word);
  // `TEUR` and `T€` are German for thousands of euros.
  const scale = word === '' || possibleScale ? 0 : word === 'T' && after ? 3 : scaleOf(word, decimal);
  if (scale === undefined || signs.length > 1 || !isCurrency(before) || !isCurrency(after)) return undefined;
  const plain = plainDigits(digits, decimal);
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
  if (decimal === '.' && text.length <= DOUBLE_DIGITS && /^-?\d+(?:\.\d+)?$/.test(text)) return Number(text);
  const figure = parseFigure(text, decimal);
  return figure?.possibleScale ? undefined : figure?.value;
}

/** Whether the figures can be added: their currencies and rates do not differ, and all or none are percentages. */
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

let currencyCodes: ReadonlySet<string> | undefined;

/** Three capitals must be a real currency, or `SKU 12` would be a number. */
function isCurrency(written: string | undefined): boolean {
  if (written === undefined || !/^[A-Z]{3}$/.test(written)) return true;
  currencyCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return currencyCodes.has(written);
}

/** Ends the message for text that would be a number with the other decimal mark. Empty for any other data. */
export function decimalAdvice(data: unknown, decimal: DecimalMark): string {
  if (typeof data !== 'string' || readFigure(data, decimal === '.' ? ',' : '.') === undefined) return '';
  return decimal === '.'
    ? ' (for a decimal comma, set decimal: "," in the entry)'
    : ' (with a decimal comma, as in 1.234,5)';
}
