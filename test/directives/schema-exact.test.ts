// What Ajv gets wrong by itself gives the right result, or is refused.
import { expect, test } from 'vitest';
import { findingsOf, mistakesOf } from '../support/memory.js';

const contractFor = (schema) =>
  `{"contract": 1, "files": {"a.json": {"schema": ${typeof schema === 'string' ? schema : JSON.stringify(schema)}}}}`;
const messagesOf = (schema, text) =>
  findingsOf({}, { 'contract.json': contractFor(schema), 'a.json': text }).map(({ message }) => message);
const A = { properties: { a: { const: 1 } }, required: ['a'] };

test.each([
  ['{"maximum": 9007199254740992}', '9007199254740992', '9007199254740993'],
  ['{"minimum": 9007199254740993}', '9007199254740993', '9007199254740992'],
  ['{"items": {"exclusiveMinimum": 0.1}}', '[0.10000000000000000001]', '[0.1]'],
  ['{"items": {"exclusiveMaximum": 0}}', '[-1e-400]', '[1e-400]'],
  [{ if: A, unevaluatedProperties: false }, '{"a": 1}', '{"a": 2}'],
  [{ if: A, else: { required: ['a'] }, unevaluatedProperties: false }, '{"a": 1}', '{"a": 2}'],
  [
    { anyOf: [{ items: { type: 'string' } }, true], unevaluatedItems: { type: 'boolean' } },
    '["a", "b"]',
    '["a", false]',
  ],
  [{ anyOf: [{ items: { type: 'string' } }, true], unevaluatedItems: false }, '["a", "b"]', '[1]'],
])('%j takes %s, and not %s', (schema, good, bad) => {
  expect(messagesOf(schema, good)).toEqual([]);
  expect(messagesOf(schema, bad)).not.toEqual([]);
});

test('the message has every digit of the bound', () => {
  expect(messagesOf('{"minimum": 9007199254740993}', '1')).toEqual([
    expect.stringContaining('at least 9007199254740993'),
  ]);
});

const list = (name) => ({ $id: name, $defs: { item: { $dynamicAnchor: 'item' } }, items: { $dynamicRef: '#item' } });
const META = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  $vocabulary: { 'https://json-schema.org/draft/2020-12/vocab/core': true },
};

test.each([
  [{ contains: { type: 'string' }, unevaluatedItems: false }, 'it depends on "contains"'],
  [
    { $ref: '#/$defs/a', $defs: { a: { allOf: [{ contains: true }] } }, unevaluatedItems: false },
    'it depends on "contains"',
  ],
  [
    { $id: 'https://example.com/top', $ref: 'one', $defs: { one: list('one'), two: list('two') } },
    'several possible targets',
  ],
  [{ $schema: 'meta.json', minimum: 1 }, '"$vocabulary" turns standard keywords off'],
])('%j is refused', (schema, says) => {
  expect(mistakesOf({ 'contract.json': contractFor(schema), 'meta.json': META })[0]).toContain(says);
});
