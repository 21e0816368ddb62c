import type { Value } from '../../model/value.js';
import type { BuiltinCall, Builtins } from './builtin.js';

const MS_PER_DAY = 24 * 60 * 60 * 1000;

/** Midnight UTC on a date written YYYY-MM-DD, or undefined if there is no such day. */
export function parseDate(text: string): Date | undefined {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? new Date(`${text}T00:00:00Z`) : undefined;
  return date?.getUTCDate() === Number(text.slice(8)) ? date : undefined;
}

export function utcToday(): string {
  const now = new Date();
  // `toISOString` would load the local time zone, which costs a hook 1 ms.
  return [now.getUTCFullYear(), now.getUTCMonth() + 1, now.getUTCDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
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

export const dateFunctions: Builtins = {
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
