// Reads the numbers of a source generously: where digits could mean several numbers, they give all of them.
import { parseDecimal } from '../../model/decimal.js';
import { type DecimalMark, SCALE_PATTERN, scaleOf } from '../../model/figure.js';
import { type Exact, multiply } from '../../model/number.js';

type Note = (number: Exact, start: number, end: number) => void;

const DIGITS = new RegExp(
  String.raw`((?:\d{1,40}|(?<![\w.])(?=\.\d))(?:[.,]\d{1,40}|[ '\u00a0\u202f\u2009]\d{3}(?!\d)){0,20})([eE][+-]?\d\d?\b)?(?:[*_]{0,2}(${SCALE_PATTERN}))?`,
  'g',
);

export function readDigits(text: string, decimal: DecimalMark, note: Note): void {
  for (const { 0: found, 1: digits = '', 2: power, 3: word, index } of text.matchAll(DIGITS)) {
    if (digits === '') continue;
    const scale = word && scaleOf(word.replace(/^[\s-]/, ''));
    for (const reading of readingsOf(digits, decimal)) {
      const number = parseDecimal(reading);
      note(number, index, index + found.length);
      if (power) note(parseDecimal(reading + power), index, index + found.length);
      if (scale) note(multiply(number, 10 ** scale), index, index + found.length);
    }
  }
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

const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const ADDED = new Map([
  ...UNITS.split(' ').map((word, index) => [word, index] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + index * 10] as const),
  ...Object.entries({ half: 0.5, quarter: 0.25 }),
]);
const FACTORS = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }),
);
const WORD = `(?:${[...ADDED.keys(), ...FACTORS.keys()].join('|')})\\b`;
const WORDS = new RegExp(`\\b${WORD}(?:[ -](?:and |of (?=an? ))?(?:an? )?${WORD}){0,12}`, 'gi');

/** "two hundred and fifty" gives 250, and also each of its words and each number on the way. */
export function readNumberWords(text: string, note: Note): void {
  for (const { 0: found, index } of text.matchAll(WORDS)) {
    // After digits, a scale is no number by itself.
    if (FACTORS.has(found.toLowerCase()) && /\d[*_]*[\s-]?$/.test(text.slice(Math.max(0, index - 4), index))) continue;
    let [total, group] = [0, 0];
    for (const word of found.toLowerCase().split(/[ -]/)) {
      const [added, factor] = [ADDED.get(word), FACTORS.get(word)];
      if (added === undefined && factor === undefined) continue;
      group = factor ? (group || 1) * factor : group + (added as number);
      if (factor && factor >= 1000) [total, group] = [total + group, 0];
      for (const number of [added ?? total + group, total + group]) note(number, index, index + found.length);
    }
  }
}
