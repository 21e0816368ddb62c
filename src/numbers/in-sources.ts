// Reads the numbers in a source leniently: digits that could mean several numbers yield each of them.

import { orUndefined } from '../util/errors.js';
import { allMatches } from '../util/regex.js';
import { parseDecimal } from './decimal.js';
import { type Exact, multiply } from './exact.js';
import { type DecimalMark, digitRunPattern, EXPONENT, SCALE_PATTERN, scaleOf } from './grammar.js';

type OnNumber = (number: Exact, start: number, end: number) => void;

const DIGITS = new RegExp(`(${digitRunPattern(true)})(${EXPONENT})?(?:[*_]{0,2}(${SCALE_PATTERN}))?`, 'g');

export function readDigits(text: string, decimal: DecimalMark, onNumber: OnNumber): void {
  for (const { 0: found, 1: digits = '', 2: power, 3: word, index } of allMatches(text, DIGITS)) {
    const scale = word && scaleOf(word.replace(/^[\s-]/, ''));
    for (const reading of readingsOf(digits, decimal)) {
      // In a hash, what looks like an exponent may be too large to hold.
      for (const number of [parseDecimal(reading), power && orUndefined(() => parseDecimal(reading + power))]) {
        if (number === undefined || number === '') continue;
        onNumber(number, index, index + found.length);
        if (scale) onNumber(multiply(number, 10 ** scale), index, index + found.length);
      }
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
const ADDENDS = new Map([
  ...UNITS.split(' ').map((word, index) => [word, index] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + index * 10] as const),
  ...Object.entries({ half: 0.5, quarter: 0.25 }),
]);
const FACTORS = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }),
);
/** Matches one word at a time, since a pattern for whole runs takes 8 ms to compile. */
const WORD = new RegExp(`\\b(?:${[...ADDENDS.keys(), ...FACTORS.keys()].join('|')})\\b`, 'g');
const BETWEEN_WORDS = /^[ -](?:and |of (?=an? ))?(?:an? )?$/;
const MAX_RUN_WORDS = 13;

interface WordRun {
  readonly start: number;
  end: number;
  readonly words: string[];
}

/** "two hundred and fifty" yields 250, the value of each word, and each running total. */
export function readNumberWords(text: string, onNumber: OnNumber): void {
  // İ is the only capital whose lower case is longer, which would shift the offsets.
  for (const { start, end, words } of wordRunsIn(text.replaceAll('İ', 'I').toLowerCase())) {
    // In "5 million", the word is a scale and not a number of its own.
    if (FACTORS.has(words.join()) && /\d[*_]*[\s-]?$/.test(text.slice(Math.max(0, start - 4), start))) continue;
    let [total, group] = [0, 0];
    for (const word of words) {
      const [addend, factor] = [ADDENDS.get(word), FACTORS.get(word)];
      group = factor ? (group || 1) * factor : group + (addend as number);
      if (factor && factor >= 1000) [total, group] = [total + group, 0];
      for (const number of [addend ?? total + group, total + group]) onNumber(number, start, end);
    }
  }
}

function wordRunsIn(text: string): WordRun[] {
  const runs: WordRun[] = [];
  for (const { 0: word, index: start } of allMatches(text, WORD)) {
    const end = start + word.length;
    const last = runs.at(-1);
    const continuesRun = last && last.words.length < MAX_RUN_WORDS && BETWEEN_WORDS.test(text.slice(last.end, start));
    if (continuesRun) {
      last.end = end;
      last.words.push(word);
    } else runs.push({ start, end, words: [word] });
  }
  return runs;
}
