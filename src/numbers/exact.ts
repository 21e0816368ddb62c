import { LimitError } from '../util/errors.js';

/** A number in lowest terms with a positive denominator. */
export class Fraction {
  constructor(
    readonly numerator: bigint,
    readonly denominator: bigint,
  ) {}
}

/** An exact number. A JavaScript number stands for the decimal that it prints as, never for its binary value. */
export type Exact = number | Fraction;

export type Rounding = 'half-up' | 'half-even' | 'floor' | 'ceil';

export const MAX_DIGITS = 1000;
const TOO_LARGE = 10n ** BigInt(MAX_DIGITS);
// Compound interest needs long fractions of modest size, so their terms may be far longer than a written number.
const MAX_TERM_BITS = 65_536;
const TERM_TOO_LONG = 1n << BigInt(MAX_TERM_BITS);
const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
/** Small enough that the product of two scales is exact as a double. */
const MAX_SHORT_SCALE = 1e9;

export function tooManyDigits(offset = 0): LimitError {
  return new LimitError('a number has more than 1,000 digits, which is the limit; write a shorter one', offset);
}

export function isExact(value: unknown): value is Exact {
  return typeof value === 'number' || value instanceof Fraction;
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

function greatestCommonDivisor(first: bigint, second: bigint): bigint {
  let a = first;
  let b = second;
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

function fromLowestTerms(numerator: bigint, denominator: bigint): Exact {
  const size = magnitude(numerator);
  if (denominator === 1n && size <= MAX_SAFE) return Number(numerator);
  if (denominator >= TERM_TOO_LONG || (size >= TOO_LARGE && size / denominator >= TOO_LARGE)) throw tooManyDigits();
  return new Fraction(numerator, denominator);
}

function ratio(numerator: bigint, denominator: bigint): Exact {
  const divisor = greatestCommonDivisor(magnitude(numerator), magnitude(denominator));
  const signed = denominator < 0n ? -divisor : divisor;
  return fromLowestTerms(numerator / signed, denominator / signed);
}

/** `digits` times ten to the `exponent`. */
export function scaled(digits: bigint, exponent: number): Exact {
  const scale = 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? ratio(digits, scale) : ratio(digits * scale, 1n);
}

export function toFraction(value: Exact): Fraction {
  if (value instanceof Fraction) return value;
  if (Number.isSafeInteger(value)) return new Fraction(BigInt(value), 1n);
  const scale = shortScaleOf(value);
  if (scale) return toFraction(ratio(BigInt(digitsOf(value, scale)), BigInt(scale)));
  const [mantissa = '', exponent = '0'] = String(value).split('e');
  const [whole = '', decimals = ''] = mantissa.split('.');
  return toFraction(scaled(BigInt(whole + decimals), Number(exponent) - decimals.length));
}

/**
 * The power of ten that turns a short decimal into a whole number, or NaN for any other number. Most numbers in data are
 * short, and so are added and multiplied as whole doubles, many times faster than as fractions.
 */
function shortScaleOf(value: Exact): number {
  if (typeof value !== 'number') return Number.NaN;
  for (let scale = 1; scale <= MAX_SHORT_SCALE; scale *= 10) {
    const digits = Math.round(value * scale);
    if (digits / scale === value) return isShort(digits) ? scale : Number.NaN;
  }
  return Number.NaN;
}

function digitsOf(value: Exact, scale: number): number {
  return Math.round((value as number) * scale);
}

/** A decimal of up to 15 digits survives a round trip through a double. False for NaN. */
function isShort(digits: number): boolean {
  return Math.abs(digits) < 1e15;
}

function isSafe(value: Exact): value is number {
  return Number.isSafeInteger(value);
}

export function isInteger(value: Exact): boolean {
  return typeof value === 'number' ? Number.isInteger(value) : value.denominator === 1n;
}

export function add(a: Exact, b: Exact): Exact {
  if (isSafe(a) && isSafe(b) && isSafe(a + b)) return a + b;
  const scale = Math.max(shortScaleOf(a), shortScaleOf(b));
  if (scale) {
    const first = digitsOf(a, scale);
    const second = digitsOf(b, scale);
    if (isShort(first) && isShort(second) && isShort(first + second)) return (first + second) / scale;
  }
  const [x, y] = [toFraction(a), toFraction(b)];
  // Reducing by the shared factor alone keeps a long sum of small fractions cheap.
  const shared = greatestCommonDivisor(x.denominator, y.denominator);
  const sum = x.numerator * (y.denominator / shared) + y.numerator * (x.denominator / shared);
  if (sum === 0n) return 0;
  const divisor = greatestCommonDivisor(magnitude(sum), shared);
  return fromLowestTerms(sum / divisor, (x.denominator / shared) * (y.denominator / divisor));
}

export function negate(value: Exact): Exact {
  return typeof value === 'number' ? 0 - value : new Fraction(-value.numerator, value.denominator);
}

export function subtract(a: Exact, b: Exact): Exact {
  return add(a, negate(b));
}

export function multiply(a: Exact, b: Exact): Exact {
  if (isSafe(a) && isSafe(b) && isSafe(a * b)) return a * b;
  const scaleOfA = shortScaleOf(a);
  const scaleOfB = shortScaleOf(b);
  if (scaleOfA && scaleOfB) {
    const digits = digitsOf(a, scaleOfA) * digitsOf(b, scaleOfB);
    if (isShort(digits)) return digits === 0 ? 0 : digits / (scaleOfA * scaleOfB);
  }
  const [x, y] = [toFraction(a), toFraction(b)];
  const first = greatestCommonDivisor(magnitude(x.numerator), y.denominator);
  const second = greatestCommonDivisor(magnitude(y.numerator), x.denominator);
  return fromLowestTerms(
    (x.numerator / first) * (y.numerator / second),
    (x.denominator / second) * (y.denominator / first),
  );
}

/** The divisor must not be zero. */
export function divide(a: Exact, b: Exact): Exact {
  const guess = typeof a === 'number' && typeof b === 'number' ? a / b : Number.NaN;
  if (guess && shortScaleOf(guess) && multiply(guess, b) === a) return guess;
  const { numerator, denominator } = toFraction(b);
  return multiply(a, new Fraction(numerator < 0n ? -denominator : denominator, magnitude(numerator)));
}

/** Takes the sign of the dividend, as in JavaScript. The divisor must not be zero. */
export function remainder(a: Exact, b: Exact): Exact {
  const [x, y] = [toFraction(a), toFraction(b)];
  return ratio((x.numerator * y.denominator) % (y.numerator * x.denominator), x.denominator * y.denominator);
}

/** The base must not be zero when the exponent is negative. */
export function power(base: Exact, exponent: bigint): Exact {
  const { numerator, denominator } = toFraction(exponent < 0n ? divide(1, base) : base);
  const times = magnitude(exponent);
  const bits = (magnitude(numerator) | denominator).toString(2).length - 1;
  if (BigInt(bits) * times > MAX_TERM_BITS) throw tooManyDigits();
  return fromLowestTerms(numerator ** times, denominator ** times);
}

export function compare(a: Exact, b: Exact): number {
  if (typeof a === 'number' && typeof b === 'number') return a < b ? -1 : a > b ? 1 : 0;
  const [x, y] = [toFraction(a), toFraction(b)];
  const difference = x.numerator * y.denominator - y.numerator * x.denominator;
  return difference < 0n ? -1 : difference > 0n ? 1 : 0;
}

export function absolute(value: Exact): Exact {
  return compare(value, 0) < 0 ? negate(value) : value;
}

export function round(value: Exact, digits: number, mode: Rounding): Exact {
  if (Math.abs(digits) > MAX_DIGITS) throw tooManyDigits();
  if (shortScaleOf(value) <= 10 ** digits) return value;
  const rounded = roundedDigits(toFraction(value), digits, mode);
  const isShortResult = digits >= 0 && 10 ** digits <= MAX_SHORT_SCALE && isShort(Number(rounded));
  return isShortResult ? Number(rounded) / 10 ** digits : scaled(rounded, -digits);
}

/** `value` times ten to the `digits`, rounded to a whole number. */
export function roundedDigits(value: Fraction, digits: number, mode: Rounding): bigint {
  const scale = 10n ** BigInt(Math.abs(digits));
  const numerator = digits < 0 ? value.numerator : value.numerator * scale;
  const denominator = digits < 0 ? value.denominator * scale : value.denominator;
  const towardZero = numerator / denominator;
  const twiceRest = magnitude(numerator % denominator) * 2n;
  if (twiceRest === 0n) return towardZero;
  const awayFromZero = towardZero + (numerator < 0n ? -1n : 1n);
  if (mode === 'floor') return numerator < 0n ? awayFromZero : towardZero;
  if (mode === 'ceil') return numerator < 0n ? towardZero : awayFromZero;
  if (twiceRest !== denominator) return twiceRest > denominator ? awayFromZero : towardZero;
  return mode === 'half-even' && towardZero % 2n === 0n ? towardZero : awayFromZero;
}
