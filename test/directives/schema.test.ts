import { describe, expect, test } from 'vitest';
import { endings, messageCases } from '../support/findings.js';
import { directiveCases, fileCases, mistakesOf } from '../support/memory.js';
import { mutationOf } from '../support/mutation.js';

const shape = (kind, field) => ({
  type: 'object',
  required: ['kind', field],
  properties: { kind: { const: kind }, [field]: { type: 'number' } },
});
const shapes = {
  $defs: {
    circle: shape('circle', 'radius'),
    square: shape('square', 'side'),
    group: { ...shape('group', 'n'), properties: { kind: { const: 'group' }, of: { items: { $ref: '#' } } } },
  },
  oneOf: ['circle', 'square', 'group'].map((name) => ({ $ref: `#/$defs/${name}` })),
};
const field = (schema) => ({ schema: { properties: { a: schema } } });

directiveCases('schema', 'a.json', [
  { name: 'passes', block: { schema: shapes }, input: { kind: 'circle', radius: 1 }, findings: [] },
  { name: 'ignores x- keywords', block: { schema: { 'x-owner': 'billing', type: 'object' } }, input: {}, findings: [] },
  {
    name: 'places missing and stray keys',
    block: { schema: { required: ['name'], properties: { name: {} }, additionalProperties: false } },
    input: { nmae: 1 },
    findings: [
      { line: 1, code: 'schema', path: 'name', says: 'rename "nmae"' },
      { line: 2, code: 'schema', path: 'nmae', says: 'rename it to "name"' },
    ],
  },
  {
    name: 'picks the branch by its tag',
    block: { schema: shapes },
    input: { kind: 'square', radius: 2 },
    findings: [{ line: 1, code: 'schema', path: 'side' }],
  },
  {
    name: 'picks branches through recursion',
    block: { schema: shapes },
    input: { kind: 'group', n: 1, of: [{ kind: 'circle', radius: 'x' }] },
    findings: [{ line: 7, code: 'schema', path: 'of[0].radius', says: 'it must be a number' }],
  },
  {
    name: 'lists the tags when none fits',
    block: { schema: shapes },
    input: { kind: 'sqaure', side: 1 },
    findings: [
      { line: 2, code: 'schema', path: 'kind', says: '"circle", "square" or "group" (did you mean "square"?)' },
    ],
  },
  {
    name: 'picks the branch by its type',
    block: field({ anyOf: [{ type: 'null' }, { type: 'string', minLength: 3 }] }),
    input: { a: 'x' },
    findings: [{ line: 2, code: 'schema', path: 'a', says: 'add 2' }],
  },
  {
    name: 'lists the types when none fits',
    block: field({ anyOf: [{ type: 'null' }, { type: 'string' }] }),
    input: { a: 1 },
    findings: [{ line: 2, code: 'schema', path: 'a', says: 'it must be null or text' }],
  },
  {
    name: 'picks the branch with the fewest faults',
    block: { schema: { anyOf: [{ required: ['a', 'b', 'c'] }, { required: ['x', 'y'] }] } },
    input: { x: 1 },
    findings: [{ line: 1, code: 'schema', path: 'y' }],
  },
  {
    name: 'reports too many matching branches',
    block: field({ oneOf: [{ type: 'number' }, { type: 'string' }, { minimum: 0 }] }),
    input: { a: 1 },
    findings: [{ line: 2, code: 'schema', path: 'a', says: 'matches branches 1 and 3' }],
  },
  {
    name: 'reports then, and not if',
    block: { schema: JSON.parse('{"if": {"required": ["a"]}, "then": {"required": ["b"]}}') },
    input: { a: 1 },
    findings: [{ line: 1, code: 'schema', path: 'b' }],
  },
  {
    name: 'reports contains once',
    block: field({ contains: { const: 1 } }),
    input: { a: [2, 3] },
    findings: [{ line: 2, code: 'schema', path: 'a', says: 'at least 1 of its elements' }],
  },
  {
    name: 'words bounds, formats and patterns',
    block: {
      schema: {
        properties: {
          a: { exclusiveMinimum: 1 },
          b: { format: 'date' },
          c: { pattern: '^x' },
          d: { not: { const: 1 } },
          e: false,
        },
      },
    },
    input: { a: 1, b: 'May', c: 'y', d: 1, e: 1 },
    findings: [
      { line: 2, code: 'schema', path: 'a', says: 'above 1' },
      { line: 3, code: 'schema', path: 'b', says: 'YYYY-MM-DD' },
      { line: 4, code: 'schema', path: 'c', says: '/^x/' },
      { line: 5, code: 'schema', path: 'd', says: 'not match' },
      { line: 6, code: 'schema', path: 'e', says: 'remove it' },
    ],
  },
  {
    name: 'points at a repeat',
    block: field({ uniqueItems: true }),
    input: { a: [1, 2, 1] },
    findings: [{ line: 5, code: 'schema', path: 'a[2]', says: 'repeats a[0]' }],
  },
  {
    name: 'reports every repeat, exactly',
    block: { schema: { uniqueItems: true } },
    input: '[1234567890123456789, 1234567890123456788, {"valueOf": 1}, {"valueOf": 1}, "__proto__", "__proto__"]',
    findings: [
      { line: 1, code: 'schema', path: '[3]' },
      { line: 1, code: 'schema', path: '[5]' },
    ],
  },
  {
    name: 'compares objects with any keys',
    block: { schema: { items: { enum: [{ a: 1 }] } } },
    input: '[{"a": 1}, {"toString": 1}]',
    findings: [{ line: 1, code: 'schema', path: '[1]' }],
  },
  {
    name: 'has an exact const',
    block: { schema: 's.json' },
    input: '[1234567890123456789, 1234567890123456788]',
    findings: [{ line: 1, code: 'schema', path: '[1]' }],
    files: { 's.json': '{"items": {"const": 1234567890123456789}}' },
  },
  {
    name: 'can negate its own keywords',
    block: { schema: { items: { not: { uniqueItems: true } } } },
    input: '[[1, 1], [1, 2]]',
    findings: [{ line: 1, code: 'schema', path: '[1]' }],
  },
  {
    name: 'does not take the keys of a failed branch for strays',
    block: { schema: { oneOf: [shape('a', 'x'), shape('b', 'y')], unevaluatedProperties: false } },
    input: { kind: 'a', x: '1', z: 1 },
    findings: [
      { line: 3, code: 'schema', path: 'x', says: 'a number' },
      { line: 4, code: 'schema', path: 'z' },
    ],
  },
  {
    name: 'does not take an ordinary enum for a tag',
    block: { schema: { oneOf: [{ properties: { level: { enum: ['lo', 'hi'] } } }, { required: ['url'] }] } },
    input: { level: 'mid' },
    findings: [{ line: 2, code: 'schema', path: 'level' }],
  },
  {
    name: 'names the other branches when it cannot choose',
    block: { schema: { anyOf: [{ required: ['email'] }, { required: ['phone'] }] } },
    input: {},
    findings: [{ line: 1, code: 'schema', path: 'email', says: '{required: ["phone"]}' }],
  },
  {
    name: 'points at a bad key',
    block: { schema: { propertyNames: { maxLength: 2 } } },
    input: { ok: 1, 'a/b': 1 },
    findings: [{ line: 3, code: 'schema', path: 'a/b', says: 'rename it' }],
  },
  {
    name: 'says why a key is needed',
    block: { schema: { dependentRequired: { a: ['b'] } } },
    input: { a: 1 },
    findings: [{ line: 1, code: 'schema', path: 'b', says: 'as a is set' }],
  },
  {
    name: 'has an exact multipleOf',
    block: { schema: { items: { multipleOf: 0.1 } } },
    input: '[0.3, 4.35, 1e30, 0.30000000000000000001]',
    findings: [
      { line: 1, code: 'schema', path: '[1]' },
      { line: 1, code: 'schema', path: '[3]' },
    ],
  },
  {
    name: 'finds nothing inherited',
    block: { schema: { required: ['constructor'] } },
    input: {},
    findings: [{ line: 1, code: 'schema', path: 'constructor' }],
  },
  {
    name: 'gives way to the plain directives',
    block: {
      required: ['a'],
      types: { b: 'number' },
      schema: { required: ['a'], properties: { b: { type: 'number', enum: [1] } } },
    },
    input: { b: 'x' },
    findings: [
      { line: 1, code: 'required', path: 'a' },
      { line: 2, code: 'types', path: 'b' },
    ],
  },
  {
    name: 'reads 2019-09',
    block: { schema: { $schema: 'https://json-schema.org/draft/2019-09/schema', unevaluatedProperties: false } },
    input: { a: 1 },
    findings: [{ line: 2, code: 'schema', path: 'a' }],
  },
  {
    name: 'reads draft-07 tuples',
    block: {
      schema: {
        $schema: 'http://json-schema.org/draft-07/schema#',
        items: [{ type: 'string' }],
        additionalItems: false,
      },
    },
    input: ['a', 1],
    findings: [{ line: 1, code: 'schema', says: 'remove 1' }],
  },
  {
    name: 'follows local files',
    block: { schema: 's/a.json' },
    input: { n: 1 },
    findings: [{ line: 2, code: 'schema', path: 'n' }],
    files: {
      's/a.json': { properties: { n: { $ref: '../t/b.yaml#/$defs/n' } } },
      't/b.yaml': '$defs: { n: { type: string } }',
    },
    paths: ['a.json'],
  },
  {
    name: 'follows a sibling under a web $id',
    block: { schema: 's/x.json' },
    input: { n: 1 },
    findings: [{ line: 2, code: 'schema', path: 'n' }],
    files: {
      's/x.json': { $id: 'https://example.com/x.json', properties: { n: { $ref: 'y.json' } } },
      's/y.json': { $id: 'https://example.com/y.json', type: 'string' },
    },
  },
  {
    name: 'follows a file from an inline schema',
    block: { schema: { $ref: 'y.json' } },
    input: 1,
    findings: [{ line: 1, code: 'schema' }],
    files: { 'y.json': { type: 'string' } },
  },
  {
    name: 'runs under each',
    block: { rules: [{ each: 'l[]', schema: { type: 'string' } }] },
    input: { l: ['a', 2] },
    findings: [{ line: 4, code: 'schema', path: 'l[1]' }],
  },
]);

const inFile = (name, schema, input, paths, top) => ({
  name,
  block: { schema: 's.json' },
  input,
  top,
  files: { 's.json': schema, 'vendor/n.json': { $id: 'https://example.com/n.json', type: 'number' } },
  findings: paths.map((path) => ({ code: 'schema', path })),
});
const draft = (number) => `http://json-schema.org/draft-0${number}/schema#`;
const API = {
  openapi: '3.0.3',
  info: { title: 'Pets' },
  components: {
    schemas: {
      Id: { type: 'integer', minimum: 0, exclusiveMinimum: true, example: 1 },
      Pet: {
        properties: {
          id: { $ref: '#/components/schemas/Id' },
          owner: { nullable: true, allOf: [{ $ref: '#/components/schemas/Id' }] },
          kind: { type: 'string', enum: ['cat'], nullable: true },
        },
      },
    },
  },
};

describe('schemas from elsewhere', () =>
  fileCases('a.json', [
    inFile(
      'draft-04',
      { $schema: draft(4), id: 'https://example.com/s', items: { maximum: 2, exclusiveMaximum: true } },
      [1, 2],
      ['[1]'],
    ),
    inFile(
      'unknown keywords and formats',
      { version: 1, example: {}, readonly: true, items: { format: 'ulid', type: 'string' } },
      ['x', 1],
      ['[1]'],
    ),
    inFile('a typo, when that is allowed', { requird: ['a'] }, {}, [], { schemas: { strict: false } }),
    inFile('a $ref with no extension', { items: { $ref: 'vendor/n' } }, ['x'], ['[0]']),
    inFile(
      'a mapped URL, under two names',
      { prefixItems: [{ $ref: 'https://example.com/n' }, { $ref: 'https://example.com/n.json' }] },
      ['x', 'y'],
      ['[0]', '[1]'],
      { schemas: { urls: { 'https://example.com/': 'vendor' } } },
    ),
    inFile('an empty enum', { items: { enum: [] } }, [1], ['[0]']),
    inFile(
      'a $ref beside an $id',
      { $id: 'https://example.com/a', items: { $id: 'b', $defs: { n: { type: 'number' } }, $ref: '#/$defs/n' } },
      ['x'],
      ['[0]'],
    ),
    inFile('a property named __proto__', '{"properties": {"__proto__": {"type": "number"}}}', '{"__proto__": "x"}', [
      '__proto__',
    ]),
    inFile(
      'what stands beside a $ref in draft-07',
      {
        $schema: draft(7),
        definitions: { any: {} },
        items: { $ref: '#/definitions/any', type: 'number', maxLength: 0 },
      },
      ['x'],
      [],
    ),
    inFile(
      'a $dynamicRef with one target',
      { items: { $dynamicRef: '#n' }, $defs: { n: { $dynamicAnchor: 'n', type: 'number' } } },
      [1, 'x'],
      ['[1]'],
    ),
    inFile(
      'items that are all evaluated',
      { anyOf: [{ items: { type: 'string' } }, true], unevaluatedItems: { type: 'boolean' } },
      ['a', 'b'],
      [],
    ),
    inFile(
      'a pattern for keys, after branches that all fail',
      { oneOf: [{ properties: { a: { type: 'string' } } }], patternProperties: { '^x-': true } },
      { a: 1, 'x-note': 1 },
      ['a'],
    ),
    inFile(
      'keys that a branch or a pattern evaluates',
      {
        anyOf: [{ properties: { a: { type: 'string' } } }, true],
        patternProperties: { '^x-': true },
        unevaluatedProperties: false,
      },
      { a: 'one', 'x-note': 1, b: 1 },
      ['b'],
    ),
    {
      name: 'OpenAPI',
      block: { each: '[]', schema: 'api.json#/components/schemas/Pet' },
      input: [
        { id: 1, owner: null, kind: null },
        { id: 0, owner: 'x' },
      ],
      files: { 'api.json': API },
      findings: [
        { code: 'schema', path: '[1].id', says: 'above 0' },
        { code: 'schema', path: '[1].owner', says: 'whole number' },
      ],
    },
    {
      name: 'a time with no zone',
      block: field({ format: 'date-time' }),
      input: { a: '2026-01-02T03:04:05' },
      findings: [{ code: 'schema', path: 'a', says: 'the zone is missing' }],
    },
  ]));

test.each([
  { schema: { minLenght: 1 }, advice: 'strict: false' },
  { schema: { $ref: 'https://example.com/a.json' }, advice: 'schemas: { urls }' },
])('the refusal of $schema names the key to set', ({ schema, advice }) => {
  expect(mistakesOf({ 'contract.json': { 'a.json': { schema: 's.json' } }, 's.json': schema })).toEqual([
    expect.stringContaining(advice),
  ]);
});

test('mutate points from contentSchema to json()', () => {
  const { rules } = mutationOf(
    { files: { 'a.json': field({ contentSchema: { type: 'object' } }) } },
    { 'a.json': { a: '{}' } },
  );
  expect(rules.map(({ unproven }) => unproven.reason)).toEqual([expect.stringContaining('json(field)')]);
});

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { computed: { a: '1' }, schema: { required: ['a'] } },
      input: {},
      findings: [{ line: 1, code: 'schema', path: 'a', message: 'a is missing; add it' }],
    },
    {
      block: {
        schema: {
          properties: {
            a: { type: 'integer' },
            b: { type: ['string', 'null'] },
            c: { multipleOf: 0.1 },
            d: false,
            e: { formatMinimum: '2020-01-01', format: 'date' },
          },
          required: ['total'],
          dependentRequired: { a: ['z'] },
        },
      },
      input: { a: 1.5, b: 1, c: 0.15, d: 1, e: '2019-01-01', totla: 1 },
      findings: [
        {
          line: 1,
          code: 'schema',
          path: 'total',
          message: 'total is missing; rename "totla" if that is the one, or else add it',
        },
        { line: 1, code: 'schema', path: 'z', message: 'z is missing; add it (as a is set)' },
        { line: 2, code: 'schema', path: 'a', message: 'a is the number 1.5; it must be a whole number' },
        { line: 3, code: 'schema', path: 'b', message: 'b is the number 1; it must be text or null' },
        { line: 4, code: 'schema', path: 'c', message: 'c is 0.15; it must be a multiple of 0.1' },
        { line: 5, code: 'schema', path: 'd', message: 'd is not allowed; remove it' },
        { line: 6, code: 'schema', path: 'e', message: 'e is "2019-01-01"; it must be >= 2020-01-01' },
      ],
    },
    {
      block: {
        schema: { properties: { total: true, totals: true }, required: ['total'], additionalProperties: false },
      },
      input: { totals: 1, other: 1 },
      findings: [
        { line: 1, code: 'schema', path: 'total', message: 'total is missing; add it' },
        {
          line: 3,
          code: 'schema',
          path: 'other',
          message: 'other is not an allowed key; remove it (the keys are total and totals)',
        },
      ],
    },
    {
      block: { schema: { properties: { a: true }, unevaluatedProperties: false } },
      input: { b: 1 },
      findings: [{ line: 2, code: 'schema', path: 'b', message: 'b is not an allowed key; remove it' }],
    },
    {
      block: {
        schema: {
          allOf: [{ properties: { a: { properties: { x: { type: 'string' } } }, b: true } }],
          properties: { o: { allOf: [{ properties: { k: true } }], unevaluatedProperties: false } },
          unevaluatedProperties: false,
        },
      },
      input: { a: { x: 1 }, b: 1, z: 1, o: { b: 1 } },
      findings: [
        { line: 3, code: 'schema', path: 'a.x', message: 'a.x is the number 1; it must be text' },
        { line: 6, code: 'schema', path: 'z', message: 'z is not an allowed key; remove it' },
        { line: 8, code: 'schema', path: 'o.b', message: 'o.b is not an allowed key; remove it' },
      ],
    },
    {
      block: {
        schema: { properties: { a: { type: 'string' }, b: { type: 'string' }, c: false }, required: ['d'] },
        enums: { b: ['x'], c: [2] },
        computed: { d: '1' },
      },
      input: { a: null, b: 1, c: 1 },
      findings: [
        { line: 1, code: 'schema', path: 'd', message: 'd is missing; add it' },
        { line: 2, code: 'schema', path: 'a', message: 'a is null; it must be text' },
        { line: 3, code: 'schema', path: 'b', message: 'b is the number 1; it must be text' },
        { line: 4, code: 'schema', path: 'c', message: 'c is not allowed; remove it' },
      ],
    },
    {
      block: {
        schema: { additionalProperties: { anyOf: [{ type: 'string' }, false, { type: ['string', 'array'] }] } },
      },
      input: { a: 1 },
      findings: [{ line: 2, code: 'schema', path: 'a', message: 'a is the number 1; it must be text or a list' }],
    },
    {
      block: { schema: { anyOf: [false, false] } },
      input: {},
      findings: [{ line: 1, code: 'schema', message: 'the file is {}; it must match a schema in anyOf' }],
    },
    {
      block: { schema: { oneOf: [{ type: 'object' }, { required: [] }] } },
      input: {},
      findings: [
        {
          line: 1,
          code: 'schema',
          message: 'the file is {}; it must match exactly one branch of oneOf, but matches branches 1 and 2',
        },
      ],
    },
    {
      block: { schema: { anyOf: [{ required: ['a'] }, { required: ['b'] }] } },
      input: {},
      findings: [
        {
          line: 1,
          code: 'schema',
          path: 'a',
          message: 'a is missing; add it (or match another of [{required: ["a"]}, {required: ["b"]}])',
        },
      ],
    },
    {
      block: { schema: { anyOf: [{ required: ['a', 'c'] }, { required: ['b'] }] } },
      input: {},
      findings: [{ line: 1, code: 'schema', path: 'b', message: 'b is missing; add it' }],
    },
    {
      block: { schema: { anyOf: [{ const: 1 }, { type: 'string' }] } },
      input: 2,
      findings: [
        {
          line: 1,
          code: 'schema',
          message: 'the file is 2; it must be 1 (or match another of [{const: 1}, {type: "string"}])',
        },
      ],
    },
    {
      block: { schema: { anyOf: [{ const: 1 }] } },
      input: 2,
      findings: [{ line: 1, code: 'schema', message: 'the file is 2; it must be 1' }],
    },
    {
      block: { schema: { anyOf: [{ enum: [1, 2] }, { const: 3 }] } },
      input: 4,
      findings: [{ line: 1, code: 'schema', message: 'the file is 4; it must be 1, 2 or 3' }],
    },
    {
      block: {
        schema: { anyOf: [{ properties: { a: { type: 'string' } } }, { properties: { b: { type: 'string' } } }] },
      },
      input: { a: 1, b: 1 },
      findings: [{ line: 2, code: 'schema', path: 'a', message: 'a is the number 1; it must be text' }],
    },
    {
      block: {
        schema: { anyOf: [{ required: ['x'] }, { properties: { a: { type: 'string' }, b: { type: 'string' } } }] },
      },
      input: { a: 1, b: 1 },
      findings: [
        { line: 2, code: 'schema', path: 'a', message: 'a is the number 1; it must be text' },
        { line: 3, code: 'schema', path: 'b', message: 'b is the number 1; it must be text' },
      ],
    },
    {
      block: {
        schema: {
          oneOf: [
            { properties: { kind: { enum: ['a', 'b'] } } },
            { properties: { kind: { enum: ['c', 'd'] } }, required: ['x', 'y'] },
          ],
        },
      },
      input: { kind: 'c' },
      findings: [
        { line: 1, code: 'schema', path: 'x', message: 'x is missing; add it' },
        { line: 1, code: 'schema', path: 'y', message: 'y is missing; add it' },
      ],
    },
    {
      block: { schema: { oneOf: [{ properties: { level: { enum: ['low', 'high'] } } }, { required: ['x', 'y'] }] } },
      input: { level: 'mid' },
      findings: [{ line: 2, code: 'schema', path: 'level', message: 'level is "mid"; it must be "low" or "high"' }],
    },
    {
      block: { schema: { oneOf: [{ properties: { kind: { const: 'a' } } }, { required: ['x', 'y'] }] } },
      input: { kind: 'c' },
      findings: [
        { line: 1, code: 'schema', path: 'x', message: 'x is missing; add it' },
        { line: 1, code: 'schema', path: 'y', message: 'y is missing; add it' },
      ],
    },
    {
      block: {
        schema: {
          oneOf: [
            { properties: { kind: { enum: ['a', 'b'] } } },
            { properties: { kind: { enum: ['e', 'f'] } } },
            { required: ['x', 'y'] },
          ],
        },
      },
      input: { kind: 'c' },
      findings: [
        { line: 1, code: 'schema', path: 'x', message: 'x is missing; add it' },
        { line: 1, code: 'schema', path: 'y', message: 'y is missing; add it' },
      ],
    },
    {
      block: {
        schema: {
          oneOf: [{ properties: { kind: { const: 'a' } } }, { required: ['x', 'y'] }, { required: ['p', 'q', 'r'] }],
        },
      },
      input: { kind: 'c' },
      findings: [{ line: 2, code: 'schema', path: 'kind', message: 'kind is "c"; it must be "a"' }],
    },
    {
      block: {
        schema: {
          oneOf: [
            { properties: { unit: { enum: ['m', 'km'] } }, required: ['x'] },
            { properties: { unit: { enum: ['m', 'km'] } } },
          ],
        },
      },
      input: { unit: 'mi' },
      findings: [{ line: 2, code: 'schema', path: 'unit', message: 'unit is "mi"; it must be "m" or "km"' }],
    },
    {
      block: {
        schema: {
          oneOf: [
            { properties: { o: { properties: { kind: { const: 'a' } } } } },
            { properties: { o: { properties: { kind: { const: 'b' } } } }, required: ['x'] },
          ],
        },
      },
      input: { o: { kind: 'c' } },
      findings: [{ line: 3, code: 'schema', path: 'o.kind', message: 'o.kind is "c"; it must be "a"' }],
    },
    {
      block: {
        schema: {
          properties: {
            a: { minimum: 5 },
            b: { anyOf: [{ minimum: 5 }, { type: 'string' }] },
            c: { minimum: 5 },
            'x/~y': { items: { minimum: 5 } },
          },
        },
      },
      input: { a: 1, b: 1, c: 1, 'x/~y': [1] },
      findings: [
        { line: 2, code: 'schema', path: 'a', message: 'a is 1; it must be at least 5' },
        { line: 3, code: 'schema', path: 'b', message: 'b is 1; it must be at least 5' },
        { line: 4, code: 'schema', path: 'c', message: 'c is 1; it must be at least 5' },
        { line: 6, code: 'schema', path: 'x/~y[0]', message: 'x/~y[0] is 1; it must be at least 5' },
      ],
    },
    {
      block: {
        schema: {
          properties: {
            a: { enum: [[1], null, 'x'] },
            b: { const: { valueOf: 1 } },
            c: { uniqueItems: false },
            d: { uniqueItems: true },
          },
        },
      },
      input: { a: [2], b: { valueOf: 1 }, c: [1, 1], d: [1, 2, 1] },
      findings: [
        { line: 2, code: 'schema', path: 'a', message: 'a is [2]; it must be [1], null or "x"' },
        { line: 15, code: 'schema', path: 'd[2]', message: 'd[2] repeats d[0], 1; remove or change it' },
      ],
    },
    {
      block: {
        schema: { properties: { l: { items: { multipleOf: 2, minimum: 0 }, uniqueItems: true }, s: { const: 'x' } } },
      },
      input: '{"l": [9007199254740993, 9007199254740992], "s": "x"}',
      findings: [
        { line: 1, code: 'schema', path: 'l[0]', message: 'l[0] is 9007199254740993; it must be a multiple of 2' },
      ],
    },
    {
      block: { schema: { multipleOf: 2 } },
      input: '9007199254740993',
      findings: [{ line: 1, code: 'schema', message: 'the file is 9007199254740993; it must be a multiple of 2' }],
    },
    {
      block: { schema: 's.yaml' },
      input: {},
      files: {
        's.yaml': '$id: https://example.com/s/top\nproperties: { x: true }\n$ref: more.txt',
        'more.txt': '{"required": ["a"]}',
      },
      findings: [{ line: 1, code: 'schema', path: 'a', message: 'a is missing; add it' }],
    },
    {
      block: { schema: false },
      input: {},
      findings: [{ line: 1, code: 'schema', message: 'the file is not allowed; remove it' }],
    },
  ]));

describe('rarer data', () =>
  endings('a.json', [
    [{ schema: { oneOf: [{}, {}] } }, {}, ['but matches branches 1 and 2']],
    [{ schema: { enum: [1, { a: 1 }] } }, { a: 1 }, []],
  ]));
