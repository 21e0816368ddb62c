import { parseDate } from '../../expressions/functions/dates.js';
import { type Data, identityOf, isObject, typeOf } from '../../model/data.js';
import { formatDecimal, parseDecimal, toDouble } from '../../numbers/decimal.js';
import { add, divide, type Exact, isExact, multiply, negate, round, subtract } from '../../numbers/exact.js';
import { distinctBy, interleave } from '../../util/collections.js';
import { escapeRegex, everyMatchOf } from '../../util/regex.js';
import type { Boundaries } from './inputs.js';
import { JUNK, MAX_TEXT_LENGTH } from './stored.js';
import { ONE_OF_EACH_TYPE } from './wrong-values.js';

// Other values that a field might hold, the likeliest to change a verdict first.

const HUGE = 1e12;
const MS_PER_DAY = 24 * 60 * 60 * 1000;
const NUMBER_IN_TEXT = /\d(?:[\d,]*\d)?(?:\.\d+)?/;

export function* variationsOf(data: Data, boundaries: Boundaries): Generator<Data> {
  if (typeof data === 'boolean') yield !data;
  else if (isExact(data)) yield* numbersAround(data, boundaries);
  else if (typeof data === 'string') yield* textsAround(data, boundaries);
  else if (Array.isArray(data))
    yield* [
      [],
      data.toReversed(),
      ...[...boundaries.texts, ...boundaries.numbers, JUNK].map((extra) => [...data, extra]),
    ];
  else if (isObject(data)) yield {};
  else yield* [true, false, ...interleave<Data>([numbersAround(0, boundaries), textsAround('', boundaries)])];
  yield null;
  yield* ONE_OF_EACH_TYPE.filter((other) => typeOf(other) !== typeOf(data));
}

function numbersAround(number: Exact, { numbers }: Boundaries): Exact[] {
  const near = numbers.flatMap((boundary) => [0, 1, -1].map((step) => add(boundary, step)));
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
  const between = numbers.flatMap((boundary) => [
    add(boundary, 0.001),
    add(boundary, -0.001),
    add(number, boundary),
    subtract(number, boundary),
  ]);
  // Solutions to simple equations such as `2 * x == 20`.
  const few = numbers.slice(0, 5).filter((boundary) => boundary !== 0);
  const solutions = few.flatMap((a) =>
    few.flatMap((b) => [round(divide(a, b), 9, 'half-up'), multiply(a, b), add(a, b), subtract(a, b)]),
  );
  return distinctBy([number, ...interleave([own, near]), ...between, ...solutions], identityOf).slice(1);
}

function textsAround(text: string, boundaries: Boundaries): string[] {
  const { texts, regexes } = boundaries;
  const without = [
    ...regexes.map((regex) => text.replace(everyMatchOf(regex), '')),
    ...texts.map((boundary) => text.replace(new RegExp(escapeRegex(boundary), 'gi'), '')),
  ];
  const beside = texts.flatMap((boundary) => [
    `${text} ${boundary}`,
    text + boundary,
    `${boundary} ${text}`,
    text.replace(/(?<=:\/\/)[^/]*/, () => boundary),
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
  const long = lengthsAround(boundaries)
    .filter((length) => length * 2 < MAX_TEXT_LENGTH)
    .flatMap((length) => ['x'.repeat(length), 'a '.repeat(length)]);
  return [
    ...new Set([text, ...interleave([texts, plain, without, withOtherNumber(text, boundaries), beside]), ...long]),
  ].slice(1);
}

/** For a date, other dates. For other text, other numbers in place of the first number. */
function withOtherNumber(text: string, boundaries: Boundaries): string[] {
  const date = parseDate(text.slice(0, 10));
  if (date) {
    const shifts = [1, 36_500, ...lengthsAround(boundaries).filter((days) => days < 36_500)].flatMap((days) => [
      days,
      -days,
    ]);
    const starts = [date, ...boundaries.texts.flatMap((boundary) => parseDate(boundary) ?? []).slice(0, 3)];
    return starts.flatMap((start) =>
      shifts.map((days) => new Date(start.getTime() + days * MS_PER_DAY).toISOString().slice(0, 10) + text.slice(10)),
    );
  }
  const [written] = NUMBER_IN_TEXT.exec(text) ?? [];
  if (written === undefined || written.length > 30) return [];
  return numbersAround(parseDecimal(written.replaceAll(',', '')), boundaries).map((number) =>
    text.replace(written, formatDecimal(number)),
  );
}

/** The counts at and beside each boundary number. */
export function lengthsAround({ numbers }: Boundaries): number[] {
  const whole = numbers.map((number) => Math.floor(toDouble(number)));
  return [...new Set(whole.flatMap((number) => [number + 1, number - 1, number]))].filter((length) => length >= 0);
}
