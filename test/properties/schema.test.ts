import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { orUndefined } from '../../src/util/errors.js';
import { findingsOf } from '../support/memory.js';
import { forSome } from '../support/property.js';

const pick = (...choices) => fc.constantFrom(...choices);
const key = pick('a', 'b', '', 'a/b~', 'x y%');
const few = (item) => fc.array(item, { minLength: 1, maxLength: 2 });
const byKey = (item, keys = key) => fc.dictionary(keys, item, { maxKeys: 2, noNullPrototype: true });
const scalar = pick(null, true, 0, 1, 2.5, -3, '', 'a', '😀', '2026-01-01');
const { data } = fc.letrec((tie) => ({
  data: fc.oneof({ maxDepth: 2 }, scalar, fc.array(tie('data'), { maxLength: 3 }), byKey(tie('data'))),
}));

function schemas(draft) {
  const count = pick(0, 1, 2);
  return fc.letrec((tie) => {
    const inner = tie('schema');
    const each = (names, value) => Object.fromEntries(names.split(' ').map((name) => [name, value]));
    const keywords = {
      type: pick('object', 'array', 'string', 'integer', 'null', ['number', 'null']),
      const: data,
      enum: fc.uniqueArray(data, { minLength: 1, maxLength: 2, selector: (each) => JSON.stringify(each)?.[0] }),
      required: fc.uniqueArray(key, { maxLength: 2 }),
      pattern: pick('^a', '^.$'),
      format: pick('date', 'email', 'own-format'),
      multipleOf: pick(1, 2, 0.5),
      uniqueItems: fc.boolean(),
      properties: byKey(inner),
      patternProperties: byKey(inner, pick('^a', 'b')),
      $ref: pick('#/definitions/shared'),
      ...each('minimum exclusiveMaximum minLength maxLength minItems maxItems maxProperties', count),
      ...each('not if then else items contains additionalProperties propertyNames', inner),
      ...each('allOf anyOf oneOf', few(inner)),
      ...(draft === 'draft-07'
        ? { dependencies: byKey(fc.oneof(inner, fc.constant(['a']))) }
        : {
            ...each('unevaluatedProperties unevaluatedItems', inner),
            ...each('minContains maxContains', count),
            dependentSchemas: byKey(inner),
            dependentRequired: byKey(fc.constant(['b'])),
          }),
      ...(draft === '2020-12' ? { prefixItems: few(inner) } : { additionalItems: inner }),
    };
    const entry = fc.oneof(...Object.entries(keywords).map(([name, value]) => value.map((each) => [name, each])));
    return {
      schema: fc.oneof({ maxDepth: 3 }, pick(true, false, { type: 'string' }, { required: ['a'] }), {
        weight: 4,
        arbitrary: fc.array(entry, { maxLength: 3 }).map(Object.fromEntries),
      }),
    };
  }).schema;
}

/** Keeps what is compiled, as the cache on disk does. */
function memoryCache() {
  const kept = new Map();
  return { isUsable: true, kept, read: (name) => kept.get(name), write: (name, _, code) => kept.set(name, code) };
}

test('a cached validator takes a pattern for keys after a branch that evaluates them all', () => {
  const schema = { anyOf: [{ additionalProperties: true }, true], patternProperties: { '^a': { type: 'string' } } };
  const cache = memoryCache();
  const run = () =>
    findingsOf({ files: { 'a.json': { schema } } }, { 'a.json': { a: 1 } }, { cache }).map(({ path }) => path);
  expect([run(), run()]).toEqual([['a'], ['a']]);
});

test.each([
  { draft: 'draft-07', $schema: 'http://json-schema.org/draft-07/schema#', Plain: Ajv },
  { draft: '2019-09', $schema: 'https://json-schema.org/draft/2019-09/schema', Plain: Ajv2019 },
  { draft: '2020-12', $schema: 'https://json-schema.org/draft/2020-12/schema', Plain: Ajv2020 },
])('a schema of $draft gives the verdicts of plain Ajv, compiled or cached', ({ draft, $schema, Plain }) => {
  const plain = addFormats(new Plain({ strict: false, allErrors: true, logger: false }));
  const definitions = { shared: { type: 'object', properties: { a: { $ref: '#/definitions/shared' } } } };
  forSome(few(schemas(draft)), fc.array(data, { minLength: 12, maxLength: 12 }), (allOf, values) => {
    const schema = { $schema, definitions, allOf };
    const files = Object.fromEntries(values.map((value, index) => [`${index}.json`, JSON.stringify(value)]));
    // Plain Ajv also applies what stands beside a $ref, which draft-07 says to ignore.
    const withoutSiblings = (_, value) => (draft === 'draft-07' && value?.$ref ? { $ref: value.$ref } : value);
    const validate = plain.compile(JSON.parse(JSON.stringify(schema, withoutSiblings)));
    const cache = memoryCache();
    const [first, again] = [1, 2].map(() => findingsOf({ files: { '*.json': { schema } } }, files, { cache }));
    const verdicts = values.map((_, index) => !first.some(({ file }) => file === `${index}.json`));
    // Plain Ajv throws on some patternProperties, and then has no verdict to compare.
    expect(verdicts).toEqual(values.map((value, index) => orUndefined(() => validate(value)) ?? verdicts[index]));
    expect([[...cache.kept.keys()].join(), again]).toEqual([expect.stringContaining('schema-'), first]);
    plain.removeSchema(schema);
  });
});
