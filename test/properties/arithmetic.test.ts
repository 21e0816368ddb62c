import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDecimal, parseDecimal } from '../../src/numbers/decimal.js';
import {
  add,
  compare,
  divide,
  multiply,
  remainder,
  round,
  roundedDigits,
  scaled,
  subtract,
  toFraction,
} from '../../src/numbers/exact.js';
import { forAll } from '../support/property.js';

// The reference is fixed-point: a BigInt that counts millionths.
const millionths = fc.oneof(
  fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n }),
  fc.bigInt({ min: -5000n, max: 5000n }).map((n) => n * 5000n),
);
const exact = (count, places = 6) => parseDecimal(`${count}e-${places}`);
const expectSame = (actual, expected) => expect(formatDecimal(actual)).toBe(formatDecimal(expected));

test('sums, products, remainders and order agree with fixed-point BigInt', () => {
  forAll(millionths, millionths, (a, b) => {
    expectSame(add(exact(a), exact(b)), exact(a + b));
    expectSame(subtract(exact(a), exact(b)), exact(a - b));
    expectSame(multiply(exact(a), exact(b)), exact(a * b, 12));
    expect(compare(exact(a), exact(b))).toBe(a < b ? -1 : Number(a > b));
    if (b === 0n) return;
    expectSame(remainder(exact(a), exact(b)), exact(a % b));
    expectSame(multiply(divide(exact(a), exact(b)), exact(b)), exact(a));
  });
});

test('rounding to cents agrees with fixed-point BigInt', () => {
  forAll(millionths, (a) =>
    expectSame(round(exact(a), 2, 'half-up'), exact((a + (a < 0n ? -5000n : 5000n)) / 10_000n, 2)),
  );
});

test('any double is printed as the decimal that it stands for', () => {
  forAll(fc.double({ noNaN: true, noDefaultInfinity: true }), (double) => {
    expect(Number(formatDecimal(double)) + 0).toBe(double + 0);
    expect(compare(parseDecimal(String(double)), double)).toBe(0);
  });
});

test('short decimals give the same as the fractions that they stand for', () => {
  const short = fc
    .tuple(fc.integer({ min: 0, max: 16 }), fc.integer({ min: 0, max: 10 }))
    .chain(([digits, places]) =>
      fc.bigInt({ min: -(10n ** BigInt(digits)), max: 10n ** BigInt(digits) }).map((n) => exact(n, places)),
    );
  forAll(short, short, fc.integer({ min: -1, max: 10 }), (a, b, places) => {
    for (const operation of b === 0 ? [add, multiply] : [add, multiply, divide])
      expect(compare(operation(a, b), operation(toFraction(a), toFraction(b)))).toBe(0);
    expect(
      compare(round(a, places, 'half-even'), scaled(roundedDigits(toFraction(a), places, 'half-even'), -places)),
    ).toBe(0);
  });
});
