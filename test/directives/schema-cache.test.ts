import { expect, test } from 'vitest';
import { findingsOf } from '../support/memory.js';

function cacheInMemory(isUsable = true) {
  const kept = new Map();
  return { isUsable, kept, read: (name) => kept.get(name), write: (name, _, code) => kept.set(name, code) };
}

const validatorsIn = ({ kept }) => [...kept.keys()].filter((name) => name.startsWith('schema-'));
const run = (cache, schema, data, files) =>
  findingsOf({ files: { 'a.json': { schema } } }, { 'a.json': data, ...files }, { cache }).map(
    ({ message }) => message,
  );

test('a kept validator is used, until a file that it refers to changes', () => {
  const cache = cacheInMemory();
  const schema = {
    properties: {
      n: { $ref: 'n.json' },
      s: { maxLength: 1, pattern: '^😀$', format: 'password' },
      d: { format: 'date' },
      e: { enum: Array.from({ length: 300 }, (_, n) => n) },
    },
    allOf: [{ $ref: 'any.json' }],
  };
  const check = (maximum, data = { n: 5, s: '😀', d: '2026-01-01', e: 7 }) =>
    run(cache, schema, data, { 'n.json': { maximum }, 'any.json': {} });
  expect(check(1)).toEqual(['n is 5; it must be at most 1']);
  const [name] = validatorsIn(cache);
  cache.kept.set(name, Buffer.from(String(cache.kept.get(name)).replaceAll('limit: \\"1\\"}', 'limit: 99}')));
  expect(check(1)).toEqual(['n is 5; it must be at most 99']);
  expect(check(1, { s: 'ab', d: 'x', e: -1 })).toHaveLength(4);
  expect(check(2)).toEqual(['n is 5; it must be at most 2']);
});

test.each([
  { cache: cacheInMemory(false), schema: { required: ['a'] } },
  { cache: cacheInMemory(), schema: JSON.parse('{"required": ["a"], "const": {"__proto__": 1}}') },
])('nothing is kept where that would not be safe: %#', ({ cache, schema }) => {
  expect(run(cache, schema, {})).toContain('a is missing; add it');
  expect(validatorsIn(cache)).toEqual([]);
});
