import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingsOf } from '../support/memory.js';
import { forAll } from '../support/property.js';

const GROUP_MARKS = { '.': ['', ',', "'", '’', '\u202f', '\u2009'], ',': ['', '.', ' ', '\u00a0', '\u202f'] };

const figures = (decimal) =>
  fc
    .record({
      before: fc.constantFrom('', '$', '€ ', 'CHF ', 'US$', '-', '~', 'about '),
      whole: fc.oneof(fc.nat(1e9).map(String), fc.constant('')),
      group: fc.constantFrom(...GROUP_MARKS[decimal]),
      fraction: fc.stringMatching(/^\d{0,4}$/),
      exponent: fc.constantFrom('', '', '', 'e3', 'E-12', 'e100'),
      after: fc.constantFrom('', '%', ' percent', 'k', 'm', 'M', 'bn', ' million', '-billion', ' EUR', '+'),
    })
    .map(({ before, whole, group, fraction, exponent, after }) => {
      const digits = whole.replace(/\B(?=(?:\d{3})+$)/g, group) + (fraction && decimal + fraction);
      return before + (digits || '12') + exponent + after;
    });

test.each(['.', ','])(
  'with the decimal mark %s, a figure copied from a source is grounded, and in no other',
  (decimal) => {
    const contract = { files: { 'a.md': { decimal, grounded: { figures: "source('s.txt')" } } } };
    let refused = 0;
    forAll(figures(decimal), (figure) => {
      const text = `The fee is ${figure} now.`;
      expect(findingsOf(contract, { 'a.md': text, 's.txt': text })).toEqual([]);
      refused += findingsOf(contract, { 'a.md': text, 's.txt': 'Nothing.' }).length;
    });
    expect(refused).toBeGreaterThan(100);
  },
);
