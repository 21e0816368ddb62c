import { parseDate } from '../../expressions/functions/dates.js';
import { type Data, identityOf, isObject, typeOf } from '../../model/data.js';
import { formatDecimal, parseDecimal, toDouble } from '../../numbers/decimal.js';
import { add, divide, type Exact, isExact, multiply, negate, round, subtract } from '../../numbers/exact.js';
import { distinctBy, interleave } from '../../util/collections.js';
import { escapeRegex, everyMatchOf } from '../../util/regex.js';
import type { Hints } from './inputs.js';
import { JUNK, MAX_TEXT_LENGTH } from './stored.js';
import { ONE_OF_EACH_TYPE } from './wrong-values.js';

// Other values that a field might hold, the likeliest to change a verdict first.

const HUGE = 1e12;
const DAY = 24 * 60 * 60 * 1000;
const NUMBER_IN_TEXT = /\d(?:[\d,]*\d)?(?:\.\d+)?/;

export function* variationsOf(data: Data, hints: Hints): Generator<Data> {
  if (typeof data === 'boolean') yield !data;
  else if (isExact(data)) yield* numbersAround(data, hints);
  else if (typeof data === 'string') yield* textsAround(data, hints);
  else if (Array.isArray(data))
    yield* [[], data.toReversed(), ...[...hints.texts, ...hints.numbers, JUNK].map((extra) => [...data, extra])];
  else if (isObject(data)) yield {};
  else yield* [true, false, ...interleave<Data>([numbersAround(0, hints), textsAround('', hints)])];
  yield null;
  yield* ONE_OF_EACH_TYPE.filter((other) => typeOf(other) !== typeOf(data));
}

function numbersAround(number: Exact, { numbers }: Hints): Exact[] {
  const near = numbers.flatMap((hint) => [0, 1, -1].map((step) => add(hint, step)));
  const own = [
    add(number, 1),
    add(number, -1),
    0,
    HUGE,
    -HUGE,
    add(number, 0.123456),
    multiply(number, 2),
    divide(number, 2),
    negate(number),
  ];
  const between = numbers.flatMap((hint) => [
    add(hint, 0.001),
    add(hint, -0.001),
    add(number, hint),
    subtract(number, hint),
  ]);
  // Solutions to simple equations such as `2 * x == 20`.
  const few = numbers.slice(0, 5).filter((hint) => hint !== 0);
  const solutions = few.flatMap((a) =>
    few.flatMap((b) => [round(divide(a, b), 9, 'half-up'), multiply(a, b), add(a, b), subtract(a, b)]),
  );
  return distinctBy([number, ...interleave([own, near]), ...between, ...solutions], identityOf).slice(1);
}

function textsAround(text: string, hints: Hints): string[] {
  const { texts, regexes } = hints;
  const without = [
    ...regexes.map((regex) => text.replace(everyMatchOf(regex), '')),
    ...texts.map((hint) => text.replace(new RegExp(escapeRegex(hint), 'gi'), '')),
  ];
  const beside = texts.flatMap((hint) => [
    `${text} ${hint}`,
    text + hint,
    `${hint} ${text}`,
    text.replace(/(?<=:\/\/)[^/]*/, () => hint),
  ]);
  const plain = [
    JUNK,
    '',
    `${text} ${JUNK}`,
    text.toUpperCase(),
    text.toLowerCase(),
    ` ${text} `,
    '!',
    '~',
    `${text}\n${text}`,
  ];
  const long = lengthsAround(hints)
    .filter((length) => length * 2 < MAX_TEXT_LENGTH)
    .flatMap((length) => ['x'.repeat(length), 'a '.repeat(length)]);
  return [
    ...new Set([text, ...interleave([texts, plain, without, withOtherNumber(text, hints), beside]), ...long]),
  ].slice(1);
}

/** For a date, other dates. For other text, other numbers in place of its first. */
function withOtherNumber(text: string, hints: Hints): string[] {
  const date = parseDate(text.slice(0, 10));
  if (date) {
    const shifts = [1, 36_500, ...lengthsAround(hints).filter((days) => days < 36_500)].flatMap((days) => [
      days,
      -days,
    ]);
    const starts = [date, ...hints.texts.flatMap((hint) => parseDate(hint) ?? []).slice(0, 3)];
    return starts.flatMap((start) =>
      shifts.map((days) => new Date(start.getTime() + days * DAY).toISOString().slice(0, 10) + text.slice(10)),
    );
  }
  const [written] = NUMBER_IN_TEXT.exec(text) ?? [];
  if (written === undefined || written.length > 30) return [];
  return numbersAround(parseDecimal(written.replaceAll(',', '')), hints).map((number) =>
    text.replace(written, formatDecimal(number)),
  );
}

/** The counts at and beside each hint. */
export function lengthsAround({ numbers }: Hints): number[] {
  const whole = numbers.map((number) => Math.floor(toDouble(number)));
  return [...new Set(whole.flatMap((number) => [number + 1, number - 1, number]))].filter((length) => length >= 0);
}
