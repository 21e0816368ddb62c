import type { Value } from '../../model/value.js';
import { parseDecimal } from '../../numbers/decimal.js';
import { add, type Exact, subtract } from '../../numbers/exact.js';
import { datesInDigitsIn, datesWithMonthIn } from '../../prose/dates.js';
import type { BuiltinCall, Builtins } from './builtin.js';

const MS_PER_DAY = 24 * 60 * 60 * 1000;

/** Midnight UTC on a date written YYYY-MM-DD, or undefined if there is no such day. */
export function parseDate(text: string): Date | undefined {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? new Date(`${text}T00:00:00Z`) : undefined;
  return date?.getUTCDate() === Number(text.slice(8)) ? date : undefined;
}

function dateAt(call: BuiltinCall, index: number): Date {
  const { data } = call.value(index);
  const date = typeof data === 'string' ? parseDate(data) : undefined;
  if (!date) throw call.wrongType(index, 'a date written YYYY-MM-DD');
  return date;
}

function dateResult(call: BuiltinCall, date: Date): Value {
  const year = date.getUTCFullYear();
  if (!(year >= 0 && year <= 9999)) throw call.failure(1, `${call.node.text} lies outside the years 0000 to 9999`);
  return call.result(date.toISOString().slice(0, 10));
}

function addMonths(call: BuiltinCall): Value {
  const date = dateAt(call, 0);
  const day = date.getUTCDate();
  // Day 0 of the month after is the last day of the month wanted.
  date.setUTCMonth(date.getUTCMonth() + call.integer(1) + 1, 0);
  date.setUTCDate(Math.min(day, date.getUTCDate()));
  return dateResult(call, date);
}

/** Null unless the text gives just one day. */
function writtenDate(written: string): string | null {
  // As `date` and git print it, the time stands before the year.
  const text = written.replace(/ \d\d:\d\d:\d\d(?: [A-Z]{3,4})?(?= \d{4})/, '').replace('.º', 'º');
  const days = [...datesWithMonthIn(text, ',', true), ...datesInDigitsIn(text)]
    .flatMap(({ dates }) => dates)
    .map(({ year, month, day }) => [year, month + 1, day].map((part) => String(part).padStart(2, '0')).join('-'));
  const [day, other] = new Set(days);
  return day !== undefined && other === undefined && parseDate(day) ? day : null;
}

const TIMESTAMP = /^(.{10})[T ]((?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)(\.\d+)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?$/i;

function timestampAt(call: BuiltinCall, index: number): { seconds: Exact; hasZone: boolean } {
  const { data } = call.value(index);
  const [, day = '', time, fraction = '', utc, hours, minutes = '00'] =
    (typeof data === 'string' && TIMESTAMP.exec(data)) || [];
  const milliseconds = parseDate(day) ? Date.parse(`${day}T${time}${hours ? `${hours}:${minutes}` : 'Z'}`) : Number.NaN;
  if (Number.isNaN(milliseconds)) throw call.wrongType(index, 'a timestamp such as 2026-03-01T09:30:00Z');
  return { seconds: add(milliseconds / 1000, parseDecimal(`0${fraction}`)), hasZone: (utc ?? hours) !== undefined };
}

export const dateFunctions: Builtins = {
  date: { takes: [1, 1], run: (call) => call.result(call.value(0).data === null ? null : writtenDate(call.text(0))) },
  secondsBetween: {
    takes: [2, 2],
    run(call) {
      const [from, to] = [timestampAt(call, 0), timestampAt(call, 1)];
      if (from.hasZone !== to.hasZone)
        throw call.wrongType(from.hasZone ? 1 : 0, 'a timestamp with a time zone, as the other is');
      return call.result(subtract(to.seconds, from.seconds));
    },
  },
  addDays: {
    takes: [2, 2],
    run: (call) => dateResult(call, new Date(dateAt(call, 0).getTime() + call.integer(1) * MS_PER_DAY)),
  },
  addMonths: { takes: [2, 2], run: addMonths },
  daysBetween: {
    takes: [2, 2],
    run(call) {
      const [from, to] = [dateAt(call, 0), dateAt(call, 1)];
      return call.result((to.getTime() - from.getTime()) / MS_PER_DAY);
    },
  },
};
