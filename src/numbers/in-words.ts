import type { Span } from '../util/lines.js';
import { allMatches } from '../util/regex.js';
import { entriesIn, TENS, UNITS } from './words.js';

// Numbers that are written in English words.

const ADDENDS = new Map([
  ...entriesIn(UNITS).map((word, index) => [word, index] as const),
  ...entriesIn(TENS).map((word, index) => [word, 20 + index * 10] as const),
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
export function readNumberWords(text: string, onNumber: (number: number, start: number, end: number) => void): void {
  for (const { start, end, words } of wordRunsIn(text)) {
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

function wordRunsIn(written: string): WordRun[] {
  // İ is the only capital whose lower case is longer, which would shift the offsets.
  const text = written.replaceAll('İ', 'I').toLowerCase();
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

/** A number that words state in one way only. `scale` is that of a last word such as "million". */
export interface NumberInWords extends Span {
  readonly value: number;
  readonly scale: number;
}

/** Leaves out what may be a manner of speaking, a fraction, an ordinal or a year: "a million", "twenty-first", "fifty-fifty". */
export function certainNumbersIn(text: string): NumberInWords[] {
  return wordRunsIn(text).flatMap(({ start, end, words }) => {
    const value = ADDENDS.has(words[0] as string) ? valueOfWords(words) : undefined;
    const isPart =
      /^-(?:first|second|third|\w+ths?|odd|some|thirds)\b|^ (?:thirds?|fifths?|tenths?|halves|quarters)\b/i;
    if (value === undefined || isPart.test(text.slice(end, end + 12))) return [];
    const last = FACTORS.get(words.at(-1) as string) ?? 1;
    return { start, end, value, scale: last >= 1000 ? Math.round(Math.log10(last)) : 0 };
  });
}

function valueOfWords(words: readonly string[]): number | undefined {
  let [total, group] = [0, 0];
  for (const word of words) {
    const [addend = 0, factor] = [ADDENDS.get(word), FACTORS.get(word)];
    const fits = factor
      ? group > 0
      : Number.isInteger(addend) && group % (addend < 10 ? 10 : 100) === 0 && (group === 0 || group >= 20);
    if (!fits) return undefined;
    group = factor ? group * factor : group + addend;
    if (factor && factor >= 1000) [total, group] = [total + group, 0];
  }
  return total + group;
}
