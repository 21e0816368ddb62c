import { expect, test } from 'vitest';
import { expectFails, expectHolds } from '../support/expressions.js';
import { findingsOf } from '../support/memory.js';

test.each([
  ['2026-03-01T10:00:00+02:00', '2026-03-01T09:00:00Z'],
  ['2026-03-02T00:30+0530', '2026-03-01 15:00:00 -05'],
  ['2026-03-01T09:00:00Z', '2026-03-01T09:00:00.5Z'],
  ['2026-03-01T09:00:00.000000001Z', '2026-03-01T09:00:00.000000002Z'],
  ['2026-03-01T08:00', '2026-03-01 09:00:00'],
  ['2026-03-01', '2026-03-01T09:00:00Z'],
  ['1.9.0', '1.10.0'],
  ['v2.9', 'v2.10'],
  ['v9', '10.0.0'],
  ['1.9.5', '1.10'],
  ['1.0.0-rc.9', '1.0.0-rc.10'],
  ['1.0.0-rc9', '1.0.0-rc10'],
  ['1.0.0-alpha', '1.0.0-alpha.1'],
  ['1.0.0-rc.1', '1.0.0+build'],
  ['3.9.0rc1', '3.10.0'],
  ['2.0.0b1', '2.0.0'],
  ['1.9.0', '1.9.0.post1'],
  ['1.25', '1.5'],
])('%s comes before %s', (a, b) => {
  expectHolds('a < b && b >= a && a != b && max(a, b) == b && min([b, a]) == a && sort([b, a])[0] == a', {
    'a.json': { a, b },
  });
});

test('one instant is equal to itself in any zone', () => {
  const record = { a: '2026-03-01T10:00:00+02:00', b: '2026-03-01T08:00:00.000Z' };
  expectHolds('a == b && a <= b && a in [b] && [a].includes(b)', { 'a.json': record });
});

test.each(['a < b', 'b == a', 'max(a, b)', 'sort([a, b])'])('%s has no answer if only one has a zone', (expression) => {
  expectFails(
    expression,
    { 'a.json': { a: '2026-03-01T09:00:00', b: '2026-03-01T10:00:00Z' } },
    { line: 2, path: 'a', says: 'has no time zone' },
  );
});

test('a search of a long list finds an instant in another zone', () => {
  const hours = Array.from({ length: 20 }, (_, hour) => String(hour + 1).padStart(2, '0'));
  const record = {
    slots: hours.map((hour) => ({ at: `2026-03-01T${hour}:00:00Z` })),
    uses: hours.slice(1).map((hour) => `2026-03-01T${hour}:00+01:00`),
  };
  const block = { assert: 'uses.every(use => slots.some(slot => slot.at == use))' };
  expect(findingsOf({ files: { 'a.json': block } }, { 'a.json': record })).toEqual([]);
});
