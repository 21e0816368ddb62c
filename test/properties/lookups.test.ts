import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingsOf } from '../support/memory.js';
import { forMany } from '../support/property.js';

const id = fc.oneof(
  { weight: 30, arbitrary: fc.integer({ min: 0, max: 20 }) },
  fc.constantFrom(null, '3', [1], undefined),
);
const records = (minLength) =>
  fc.array(fc.record({ id, size: fc.integer({ min: 0, max: 2 }) }), { minLength, maxLength: 24 });

test.each([
  { search: (key) => `$root.parts.find(p => ${key} == id)?.size == 1` },
  { search: (key) => `$root.parts.filter(p => id == ${key} && p.size > 0).length == 1` },
  { search: (key) => `$root.parts.some(p => ${key} == id && p.size == size)` },
  { search: (key) => `$root.parts.every(p => ${key} != id || p.size == size)` },
])('a search gives the same by index as by walking the list: %#', ({ search }) => {
  forMany(records(16), records(4), (parts, orders) => {
    const run = (key) =>
      findingsOf(
        { files: { 'a.json': { each: 'orders[]', assert: search(key), at: '$' } } },
        { 'a.json': { parts, orders } },
      ).map(({ code, path }) => `${code} ${path}`);
    // A key that reads the record cannot be indexed.
    expect(run('p.id')).toEqual(run('(size < 0 ? 0 : p.id)'));
  });
});
