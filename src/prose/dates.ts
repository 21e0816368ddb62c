import { type DecimalMark, LETTER } from '../numbers/grammar.js';
import { MONTHS, WEEKDAYS } from '../numbers/intl-words.js';
import { ALSO_ENGLISH } from '../numbers/words.js';
import type { Span } from '../util/lines.js';
import { allMatches } from '../util/regex.js';

// Dates, times and weekdays in running text.

/** Days count from 1, and months from 0. A part that is not written is undefined. */
export interface CalendarDate {
  readonly year?: number | undefined;
  readonly month: number;
  readonly day?: number | undefined;
}

export interface WrittenDate extends Span {
  /** Each end of a range such as "March 2–5". */
  readonly dates: readonly CalendarDate[];
  /** Set for digits such as `3/4/2026`, where either of `dates` may be meant. */
  readonly isAmbiguous?: boolean;
}

export const YEAR = String.raw`(?:1[5-9]|20)\d\d(?!\d)`;
const DAY = String.raw`([0-2]?\d|3[01])(?:st|nd|rd|th|er|º|°)?(?![\d%]|[.,]\d(?!\d{3}))`;
const DAYS = `${DAY}(?:\\.? ?(?:[-–/]|to|and|through|bis|und|au|et|al|y|a|e|tot|en) ?${DAY})?`;
const OF = '(?:of |del? )?';

/** Only a word near a digit can be the month of a date. */
const WORD = new RegExp(
  String.raw`(?<![${LETTER}])(?:(?<=\d[a-zº°]{0,2}(?:[.,]? |-| of | de ))[${LETTER}]{3,10}(?![${LETTER}])|[${LETTER}]{3,10}(?=\.? (?:of |del? )?(?:the |')?\d))`,
  'g',
);
const DAYS_BEFORE = new RegExp(String.raw`(?<![\w.,])${DAYS}(?:\.? |-| of | de )$`);
/** As in "2015, July 3". */
const YEAR_BEFORE = new RegExp(String.raw`(?<![\w.,])(${YEAR}), $`);
const YEAR_AFTER = new RegExp(String.raw`\.?,? ${OF}(${YEAR})|-(\d{4})|-\d\d\b`, 'y');
const DAYS_AFTER = new RegExp(String.raw`\.? ${OF}(?:(${YEAR})|'\d\d|(?:the )?${DAYS}(?:,? ?(${YEAR}))?)`, 'y');
const IN_DIGITS = new RegExp(
  String.raw`(?<![\d./-])(?:(${YEAR})([-/.])(\d\d?)\2(\d\d?)|(\d\d?)([-/.])(\d\d?)\6(${YEAR}))(?!\d|[./-]\d)`,
  'g',
);

/** In English a month has a capital, so that "may" and "march" are none. */
function monthOf(word: string, decimal: DecimalMark): number | undefined {
  const name = word.toLowerCase() === 'sept' ? 'sep' : word.toLowerCase();
  if (!Object.hasOwn(MONTHS, name)) return undefined;
  const mayBeEnglish =
    word === name
      ? /^(?:may|march|august)$/.test(name) || ALSO_ENGLISH.has(name)
      : ALSO_ENGLISH.has(name) && name !== 'mar';
  return mayBeEnglish && decimal === '.' ? undefined : MONTHS[name];
}

/** The dates that name their month, in order. Only a source may put the year first: in prose, that is another clause. */
export function datesWithMonthIn(text: string, decimal: DecimalMark, isSource = false): WrittenDate[] {
  const found: WrittenDate[] = [];
  for (const { 0: word, index } of allMatches(text, WORD)) {
    const month = monthOf(word, decimal);
    if (month === undefined) continue;
    const from = Math.max(found.at(-1)?.end ?? 0, index - 24);
    const [before, end] = [DAYS_BEFORE.exec(text.slice(from, index)), index + word.length];
    const pattern = before ? YEAR_AFTER : DAYS_AFTER;
    pattern.lastIndex = end;
    const after = pattern.exec(text);
    const yearBefore = before ? undefined : YEAR_BEFORE.exec(text.slice(from, index))?.[1];
    if (!before && !after && !(yearBefore && isSource)) continue;
    const days = (before ? before.slice(1) : (after?.slice(2, 4) ?? [])).flatMap((day) => (day ? Number(day) : []));
    const year = Number(after?.[1] ?? after?.[before ? 2 : 4] ?? (isSource && yearBefore)) || undefined;
    const dates = days.length > 0 ? days.map((day) => ({ year, month, day })) : [{ year, month }];
    found.push({ start: index - (before?.[0].length ?? 0), end: end + (after?.[0].length ?? 0), dates });
  }
  return found;
}

export function datesInDigitsIn(text: string): WrittenDate[] {
  return allMatches(text, IN_DIGITS).flatMap(({ 0: written, index: start, ...parts }) => {
    const [year, first, second] = (parts[1] ? [1, 3, 4] : [8, 5, 7]).map((group) => Number(parts[group])) as [
      number,
      number,
      number,
    ];
    const orders = parts[1]
      ? [[first, second]]
      : [
          [first, second],
          [second, first],
        ];
    const dates = orders.flatMap(([month = 0, day = 0]) =>
      month >= 1 && month <= 12 && day >= 1 && day <= 31 ? { year, month: month - 1, day } : [],
    );
    return dates.length > 0 ? { start, end: start + written.length, dates, isAmbiguous: true } : [];
  });
}

const TIME =
  /(?<![\d:.,$€£+])(?<!:\d\d-)([01]?\d|2[0-4])(?:(?:[:h]|\.(?=\d\d ?(?:[ap]\.?m|Uhr)))([0-5]\d)(?::[0-5]\d)?)?(?![\d:%]|[ -](?:ratio|scale|screen|aspect|odds|min|hours))(?<!ratio (?:of|is) \S+) ?(?:([ap])(?:m\b|\.m\.)|(Uhr\b|o['’]clock))?/gi;

/** Each time with the minutes of the day that it may stand for: "5:30" is in the morning or the afternoon. */
export function timesIn(text: string): (Span & { readonly minutes: readonly number[] })[] {
  return allMatches(text, TIME).flatMap(
    ({ 0: written, 1: hourText = '', 2: minute, 3: half, 4: word, index: start }) => {
      if (minute === undefined && half === undefined && word === undefined) return [];
      const hour = Number(hourText);
      const isEither = hour <= 12 && !hourText.startsWith('0');
      const hours = half
        ? [(hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0)]
        : isEither
          ? [hour % 12, (hour % 12) + 12]
          : [hour % 24];
      return {
        start,
        end: start + written.trimEnd().length,
        minutes: hours.map((each) => each * 60 + Number(minute ?? 0)),
      };
    },
  );
}

/** `weekday` is 0 for Sunday. */
export function weekdaysIn(text: string): (Span & { readonly weekday: number })[] {
  return Array.from(text.matchAll(new RegExp(`[${LETTER}]{5,}(?:-feira)?`, 'g'))).flatMap(
    ({ 0: word, index: start }) =>
      Object.hasOwn(WEEKDAYS, word.toLowerCase())
        ? { start, end: start + word.length, weekday: WEEKDAYS[word.toLowerCase()] as number }
        : [],
  );
}

export function weekdayOf({ year, month, day }: CalendarDate): number | undefined {
  return year === undefined || day === undefined ? undefined : new Date(Date.UTC(year, month, day)).getUTCDay();
}
