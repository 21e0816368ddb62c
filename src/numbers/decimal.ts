import {
  compare,
  type Exact,
  type Fraction,
  isInteger,
  MAX_DIGITS,
  magnitude,
  roundedDigits,
  scaled,
  toFraction,
  tooManyDigits,
} from './exact.js';

/** A double holds any decimal of this many digits, so a longer fraction is likely the noise of float arithmetic. */
export const DOUBLE_DIGITS = 15;

/** Reads a decimal such as `-12.5e3`, whose syntax the caller has checked. `offset` locates a `limit` finding. */
export function parseDecimal(text: string, offset = 0): Exact {
  if (text.length <= DOUBLE_DIGITS && !/e/i.test(text)) return Number(text);
  const [mantissa = '', written = '0'] = text.split(/e/i);
  const [whole = '', decimals = ''] = mantissa.replace(/^[+-]/, '').split('.');
  const digits = (whole + decimals).replace(/^0+/, '');
  if (digits === '') return 0;
  const exponent = Number(written) - decimals.length;
  if (Math.max(digits.length, digits.length + exponent, -exponent) > MAX_DIGITS) throw tooManyDigits(offset);
  const exact = scaled(text.startsWith('-') ? -BigInt(digits) : BigInt(digits), exponent);
  const double = Number(text);
  return Number.isFinite(double) && compare(exact, double) === 0 ? double : exact;
}

/** How many decimal places the fraction has, or undefined if they never end. */
export function decimalPlaces({ denominator }: Fraction): number | undefined {
  let [rest, twos, fives] = [denominator, 0, 0];
  for (; rest % 2n === 0n; rest /= 2n) twos++;
  for (; rest % 5n === 0n; rest /= 5n) fives++;
  return rest === 1n ? Math.max(twos, fives) : undefined;
}

/** The power of ten of the first digit: 2 for 345, -2 for 0.05. */
function leadingExponent(value: Fraction): number {
  const size = magnitude(value.numerator);
  const guess = size.toString().length - value.denominator.toString().length;
  const scale = 10n ** BigInt(Math.abs(guess));
  return (guess < 0 ? size * scale >= value.denominator : size >= value.denominator * scale) ? guess : guess - 1;
}

function withPlaces(value: Fraction, places: number): string {
  const digits = magnitude(roundedDigits(value, places, 'half-up'))
    .toString()
    .padStart(places + 1, '0');
  const point = digits.length - places;
  return `${value.numerator < 0n ? '-' : ''}${digits.slice(0, point)}${places > 0 ? '.' : ''}${digits.slice(point)}`;
}

/** Plain decimal notation. A repeating decimal gets 16 digits, so that a copy of the text counts as float noise. */
export function formatDecimal(value: Exact): string {
  if (typeof value === 'number' && !String(value).includes('e')) return String(value);
  const fraction = toFraction(value);
  const exactPlaces = decimalPlaces(fraction);
  if (exactPlaces !== undefined && exactPlaces <= MAX_DIGITS) return withPlaces(fraction, exactPlaces);
  let places = Math.max(1, DOUBLE_DIGITS - leadingExponent(fraction));
  while (places < MAX_DIGITS && withPlaces(fraction, places).endsWith('0')) places++;
  return withPlaces(fraction, places);
}

export function toDouble(value: Exact): number {
  if (typeof value === 'number') return value;
  return Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, Number(formatDecimal(value))));
}

/** Whether the number is a decimal fraction of 15 or more significant digits. */
export function isFloatNoise(value: Exact): boolean {
  if (isInteger(value)) return false;
  if (typeof value === 'number' && Math.abs(value) < 1e7 && Math.round(value * 1e6) / 1e6 === value) return false;
  if (typeof value === 'number') return Number(value.toPrecision(DOUBLE_DIGITS - 1)) !== value;
  const places = decimalPlaces(value);
  return places !== undefined && places + leadingExponent(value) + 1 >= DOUBLE_DIGITS;
}

/** Half a unit of the last digit: the largest error that rounding to this value can have caused. */
export function halfLastDigit(value: Exact): number {
  return 0.5 * 10 ** -(decimalPlaces(toFraction(value)) ?? MAX_DIGITS);
}

/** Whether the value has more than about twelve decimals, as happens when it compounds from row to row. */
export function isUnwieldy(value: Exact): boolean {
  return toFraction(value).denominator > 10n ** 12n;
}

/** The value itself if it is a short decimal, or else rounded to the fewest decimals that stay within the tolerance. */
export function asDecimal(value: Exact, tolerance: Exact): Exact | undefined {
  const terminates = decimalPlaces(toFraction(value)) !== undefined;
  if (tolerance === 0) return terminates ? value : undefined;
  if (terminates && !isUnwieldy(value)) return value;
  let places = 0;
  while (compare(scaled(5n, -places - 1), tolerance) > 0) places++;
  return scaled(roundedDigits(toFraction(value), places, 'half-up'), -places);
}
