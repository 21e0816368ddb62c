import { decimalOfSource } from '../../documents/decimal-mark.js';
import type { Value } from '../../model/value.js';
import { isExact } from '../../numbers/exact.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import {
  type CalendarDate,
  datesInDigitsIn,
  datesWithMonthIn,
  timesIn,
  weekdayOf,
  weekdaysIn,
} from '../../prose/dates.js';
import { maskSpans, unwrappedText } from '../../prose/searchable.js';
import type { Section } from '../../prose/section.js';
import { sentenceAt } from '../../prose/sentences.js';
import { bareUrlsIn } from '../../prose/urls.js';
import { addTo } from '../../util/collections.js';
import { type Span, shiftSpan } from '../../util/lines.js';
import { allMatches } from '../../util/regex.js';
import type { Claim, ClaimKind, SourceIndex } from './claim.js';
import { type Occurrence, searchableText } from './sources.js';

/** A claim holds if the sources have one key of each of its lists. */
interface DateClaim extends Claim {
  readonly needs: readonly (readonly string[])[];
}

const FUTURE =
  /['’]ll\b|\b(?:will|shall|next|upcoming|tomorrow|going to|plans?|planned|scheduled|due|until|every|each|heads?|hosts?|travels?|awaits?|look to)\b/i;

/** Seconds or milliseconds since 1970, from 2001 to 2065. */
const UNIX_TIME = /(?<![\d.])[12]\d{9}(?:\d{3})?(?![\d.])/g;
const DAY_MS = 24 * 60 * 60 * 1000;

const keyOf = ({ year, month, day }: CalendarDate): string => `${year ?? ''}-${month}-${day ?? ''}`;

export const dates: ClaimKind<DateClaim> = {
  key: 'dates',
  noun: 'date',
  nearMissPrefix: '',
  advice: 'correct it, put it in the data if it is true, or remove it',
  instruction: (sources) => `Take every date, time and weekday from ${sources}.`,
  inventedClaims: ['It was on 29 February 1604.'],
  claimsIn,
  index: ({ leaves }, decimal) => indexOf(leaves, decimal),
};

function claimsIn(section: Section, decimal: DecimalMark): DateClaim[] {
  const { prose } = section;
  const from = section.heading?.start ?? 0;
  const urls = bareUrlsIn(prose, section).map((span) => shiftSpan(span, -from));
  const text = maskSpans(unwrappedText(prose).slice(from, section.end), urls);
  const claimAt = ({ start, end }: Span, noun: string, needs: DateClaim['needs']): DateClaim => ({
    place: section.placeAt(`${noun} ${from + start}`, () => prose.spanInFile({ start: from + start, end: from + end })),
    text: text.slice(start, end),
    noun,
    needs,
  });
  // A source may give a day with no year.
  const keysFor = (date: CalendarDate): string[] => [
    keyOf(date),
    ...(date.day ? [`only ${keyOf({ ...date, year: undefined })}`] : []),
  ];
  const written = [...datesWithMonthIn(text, decimal), ...datesInDigitsIn(text)];
  return [
    ...written.map((each) =>
      claimAt(each, 'date', each.isAmbiguous ? [each.dates.flatMap(keysFor)] : each.dates.map(keysFor)),
    ),
    ...timesIn(text).map((each) => claimAt(each, 'time', [each.minutes.map((minute) => `minute ${minute}`)])),
    ...weekdaysIn(text).flatMap((each) => {
      const isName = /[a-z,] [A-Z][a-z]+ $/.test(text.slice(Math.max(0, each.start - 16), each.start));
      const isFuture = FUTURE.test(sentenceAt(section, from + each.start).text);
      return isName || isFuture ? [] : claimAt(each, 'weekday', [[`weekday ${each.weekday}`]]);
    }),
  ];
}

function indexOf(leaves: readonly Value[], decimal: DecimalMark): SourceIndex<DateClaim> {
  const byKey = new Map<string, Occurrence[]>();
  for (const source of leaves) {
    const text = isExact(source.data) ? String(source.data) : searchableText(source);
    const add = (key: string, { start, end }: Span): void => addTo(byKey, key, { source, start, end });
    const addDate = (date: CalendarDate, span: Span): void => {
      for (const parts of [{}, { year: undefined }, { day: undefined }]) add(keyOf({ ...date, ...parts }), span);
      add(date.year === undefined ? `only ${keyOf(date)}` : `weekday ${weekdayOf(date)}`, span);
    };
    const mark = decimalOfSource(source.place?.origin, decimal);
    for (const each of [...datesWithMonthIn(text, mark, true), ...datesInDigitsIn(text)])
      for (const date of each.dates) addDate(date, each);
    for (const { 0: found, 1: year, 2: month, index } of text.matchAll(/\b(\d{4})-(\d\d)(?![\d-])/g))
      addDate({ year: Number(year), month: Number(month) - 1 }, { start: index, end: index + found.length });
    for (const each of timesIn(text)) for (const minute of each.minutes) add(`minute ${minute}`, each);
    for (const each of weekdaysIn(text)) add(`weekday ${each.weekday}`, each);
    for (const { 0: digits, index } of allMatches(text, UNIX_TIME)) {
      const [time, span] = [Number(digits.slice(0, 10)) * 1000, { start: index, end: index + digits.length }];
      // The writer's zone is not known, so the day may be either neighbour, and the hour any.
      for (const moment of [time - DAY_MS / 2, time + DAY_MS / 2].map((each) => new Date(each)))
        addDate({ year: moment.getUTCFullYear(), month: moment.getUTCMonth(), day: moment.getUTCDate() }, span);
      for (let hour = 0; hour < 24; hour++) add(`minute ${hour * 60 + new Date(time).getUTCMinutes()}`, span);
    }
  }
  return {
    find({ needs }, isEligible) {
      const found = needs.map((keys) => keys.map((key) => byKey.get(key)?.find(isEligible)).find(Boolean));
      return found.every(Boolean) ? found[0] : undefined;
    },
    nearest: () => undefined,
  };
}
