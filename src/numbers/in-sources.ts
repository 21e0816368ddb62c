import { orUndefined } from '../util/errors.js';
import type { Span } from '../util/lines.js';
import { allMatches } from '../util/regex.js';
import { parseDecimal } from './decimal.js';
import { type Exact, multiply } from './exact.js';
import {
  COMMON_CODES,
  CURRENCY,
  CURRENCY_SIGN,
  type DecimalMark,
  digitRunPattern,
  EXPONENT,
  LETTER,
  SIGN,
  scaleOf,
} from './grammar.js';

// Reads the numbers in a source leniently: digits that could mean several numbers yield each of them.

/** One reading of some digits. The number has no sign. */
export interface NumberReading extends Span {
  readonly number: Exact;
  /** 0 if the text leaves the sign open. */
  readonly sign: -1 | 0 | 1;
  /** A scale word follows the digits, so no scale that the source states elsewhere applies. */
  readonly hasOwnScale: boolean;
}

/** The word after the digits is looked up, since a pattern of every scale word takes milliseconds to compile. */
const DIGITS_AND_WORD = new RegExp(
  String.raw`(${digitRunPattern(true)})(${EXPONENT})?(?=([*_]{0,2}([\s-]?)((?:mil )?[${LETTER}]{1,12})(?![${LETTER}\d]))?)`,
  'g',
);
/** A hyphen after a word or a number is no sign. */
const SIGN_BEFORE = new RegExp(String.raw`(?:^|[\s(\[:=,;|"'])(${SIGN})${CURRENCY_SIGN}?$|${CURRENCY_SIGN}(${SIGN})$`);

export function readDigits(text: string, decimal: DecimalMark, onNumber: (reading: NumberReading) => void): void {
  for (const { 0: found, 1: digits = '', 2: power, 3: tail = '', 4: gap, 5: word, index: start } of allMatches(
    text,
    DIGITS_AND_WORD,
  )) {
    const scales = word === undefined ? [] : scalesOfWord(word, gap !== '', decimal);
    const end = start + found.length + (scales.length > 0 ? tail.length : 0);
    const before = /[-+−–]/.test(text.slice(Math.max(0, start - 2), start))
      ? text.slice(Math.max(0, start - 3), start)
      : '';
    const [, outer, inner] = SIGN_BEFORE.exec(start > 3 ? `x${before}` : before) ?? [];
    const readings = readingsOf(digits, decimal);
    // In `5,-3,7` the sign is that of one reading alone.
    const written = readings.length > 1 && /[,;]/.test(before) ? undefined : (outer ?? inner);
    const sign = written === undefined ? 0 : written === '+' ? 1 : -1;
    const note = (number: Exact): void => onNumber({ number, sign, start, end, hasOwnScale: scales.length > 0 });
    for (const reading of readings) {
      // In a hash, what looks like an exponent may be too large to hold.
      for (const number of [parseDecimal(reading), power && orUndefined(() => parseDecimal(reading + power))]) {
        if (number === undefined || number === '') continue;
        note(number);
        for (const scale of scales) note(multiply(number, 10 ** scale));
      }
    }
  }
}

/** A source in English may have been saved with decimal commas, so "billion" is read both ways there. */
function scalesOfWord(word: string, isApart: boolean, decimal: DecimalMark): number[] {
  if (isApart && word.length === 1 && !'KMB'.includes(word)) return [];
  const scales = [scaleOf(word, decimal), decimal === ',' ? scaleOf(word, '.') : undefined].filter(
    (scale) => scale !== undefined,
  );
  return scales.length === 0 && word.startsWith('mil ') ? scalesOfWord('mil', true, decimal) : [...new Set(scales)];
}

/** `1,250` is also the 1 and the 250 of a CSV line, and `1.2.3` has a 1.2 in it. */
function readingsOf(digits: string, decimal: DecimalMark): string[] {
  if (/^\d*\.?\d+$/.test(digits) && decimal === '.') return [digits];
  const withPoint = (text: string): string[] => [
    ...text.split(/[^\d.]/).flatMap((piece) => piece.match(/\d*\.?\d+/g) ?? []),
    ...(text.match(/\d{1,3}(?:[^\d.]\d{3}(?!\d))+(?:\.\d+)?/g) ?? []).map((grouped) => grouped.replace(/[^\d.]/g, '')),
    ...(/\..*\./.test(text) ? text.split(/\D/).filter(Boolean) : []),
  ];
  const swapped = digits.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.'));
  return [...withPoint(digits), ...(decimal === ',' ? withPoint(swapped) : [])];
}

/** "In thousands of homes" states no scale. */
const OF_THINGS = ' of (?!dollar|euro|pound|yen|franc|share|unit|ton|[A-Z$€£¥])';
const STATED_SCALE = new RegExp(
  String.raw`(?<=^|\b[IiEe][nm] |[(\[/_])\s?(?:(?:${CURRENCY})[ _]?)?(?:(?<word>[${LETTER}]{2,12})\.?(?![${LETTER}]|${OF_THINGS})|['’]?000s?\b)|(?<![\d.,] ?)(?:${CURRENCY_SIGN}|\b(?:${COMMON_CODES}))[ _]?(?:(?<short>[A-Za-z]{1,9})\b(?! ?\d)|['’]?000s?\b)|\b[Tk](?:€|EUR|CHF|USD)`,
  'g',
);

/** The powers of ten that a text such as "in thousands", "(EUR million)" or "$'000" gives to the numbers around it. */
export function scalesStatedIn(text: string, decimal: DecimalMark): number[] {
  if (!/000|[mbt]r?il|ousand|ausend|uizend|[€$£]|EUR|USD|CHF|GBP|\b(?:mio|mrd|mln|mld|tsd|[mb]n)\b/i.test(text))
    return [];
  return allMatches(text, STATED_SCALE).flatMap(({ groups }) => {
    const word = groups?.word ?? groups?.short;
    return (word === undefined ? 3 : scaleOf(word, decimal)) ?? [];
  });
}
