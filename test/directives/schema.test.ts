import { directiveCases } from '../support/memory.js';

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

// biome-ignore format: one case a line
directiveCases('schema', 'a.json', [
  ['passes', { schema: shapes }, { kind: 'circle', radius: 1 }, []],
  ['ignores x- keywords', { schema: { 'x-owner': 'billing', type: 'object' } }, {}, []],
  ['places missing and stray keys', { schema: { required: ['name'], properties: { name: {} }, additionalProperties: false } }, { nmae: 1 }, ['1 schema name | rename "nmae"', '2 schema nmae | rename it to "name"']],
  ['picks the branch by its tag', { schema: shapes }, { kind: 'square', radius: 2 }, ['1 schema side']],
  ['picks branches through recursion', { schema: shapes }, { kind: 'group', n: 1, of: [{ kind: 'circle', radius: 'x' }] }, ['7 schema of[0].radius | it must be a number']],
  ['lists the tags when none fits', { schema: shapes }, { kind: 'sqaure', side: 1 }, ['2 schema kind | "circle", "square" or "group" (did you mean "square"?)']],
  ['picks the branch by its type', field({ anyOf: [{ type: 'null' }, { type: 'string', minLength: 3 }] }), { a: 'x' }, ['2 schema a | add 2']],
  ['lists the types when none fits', field({ anyOf: [{ type: 'null' }, { type: 'string' }] }), { a: 1 }, ['2 schema a | it must be null or text']],
  ['picks the branch with the fewest faults', { schema: { anyOf: [{ required: ['a', 'b', 'c'] }, { required: ['x', 'y'] }] } }, { x: 1 }, ['1 schema y']],
  ['reports too many matching branches', field({ oneOf: [{ type: 'number' }, { type: 'string' }, { minimum: 0 }] }), { a: 1 }, ['2 schema a | matches branches 1 and 3']],
  ['reports then, and not if', { schema: JSON.parse('{"if": {"required": ["a"]}, "then": {"required": ["b"]}}') }, { a: 1 }, ['1 schema b']],
  ['reports contains once', field({ contains: { const: 1 } }), { a: [2, 3] }, ['2 schema a | at least 1 of its elements']],
  ['words bounds, formats and patterns', { schema: { properties: { a: { exclusiveMinimum: 1 }, b: { format: 'date' }, c: { pattern: '^x' }, d: { not: { const: 1 } }, e: false } } }, { a: 1, b: 'May', c: 'y', d: 1, e: 1 }, ['2 schema a | above 1', '3 schema b | YYYY-MM-DD', '4 schema c | /^x/', '5 schema d | not match', '6 schema e | remove it']],
  ['points at a repeat', field({ uniqueItems: true }), { a: [1, 2, 1] }, ['5 schema a[2] | repeats a[0]']],
  ['reports every repeat, exactly', { schema: { uniqueItems: true } }, '[1234567890123456789, 1234567890123456788, {"valueOf": 1}, {"valueOf": 1}, "__proto__", "__proto__"]', ['1 schema [3]', '1 schema [5]']],
  ['compares objects with any keys', { schema: { items: { enum: [{ a: 1 }] } } }, '[{"a": 1}, {"toString": 1}]', ['1 schema [1]']],
  ['has an exact const', { schema: 's.json' }, '[1234567890123456789, 1234567890123456788]', ['1 schema [1]'], { files: { 's.json': '{"items": {"const": 1234567890123456789}}' } }],
  ['can negate its own keywords', { schema: { items: { not: { uniqueItems: true } } } }, '[[1, 1], [1, 2]]', ['1 schema [1]']],
  ['does not take the keys of a failed branch for strays', { schema: { oneOf: [shape('a', 'x'), shape('b', 'y')], unevaluatedProperties: false } }, { kind: 'a', x: '1', z: 1 }, ['3 schema x | a number', '4 schema z']],
  ['does not take an ordinary enum for a tag', { schema: { oneOf: [{ properties: { level: { enum: ['lo', 'hi'] } } }, { required: ['url'] }] } }, { level: 'mid' }, ['2 schema level']],
  ['names the other branches when it cannot choose', { schema: { anyOf: [{ required: ['email'] }, { required: ['phone'] }] } }, {}, ['1 schema email | {required: ["phone"]}']],
  ['points at a bad key', { schema: { propertyNames: { maxLength: 2 } } }, { ok: 1, 'a/b': 1 }, ['3 schema a/b | rename it']],
  ['says why a key is needed', { schema: { dependentRequired: { a: ['b'] } } }, { a: 1 }, ['1 schema b | as a is set']],
  ['has an exact multipleOf', { schema: { items: { multipleOf: 0.1 } } }, '[0.3, 4.35, 1e30, 0.30000000000000000001]', ['1 schema [1]', '1 schema [3]']],
  ['finds nothing inherited', { schema: { required: ['constructor'] } }, {}, ['1 schema constructor']],
  ['gives way to the plain directives', { required: ['a'], types: { b: 'number' }, schema: { required: ['a'], properties: { b: { type: 'number', enum: [1] } } } }, { b: 'x' }, ['1 required a', '2 types b']],
  ['reads 2019-09', { schema: { $schema: 'https://json-schema.org/draft/2019-09/schema', unevaluatedProperties: false } }, { a: 1 }, ['2 schema a']],
  ['reads draft-07 tuples', { schema: { $schema: 'http://json-schema.org/draft-07/schema#', items: [{ type: 'string' }], additionalItems: false } }, ['a', 1], ['1 schema | remove 1']],
  ['follows local files', { schema: 's/a.json' }, { n: 1 }, ['2 schema n'], { files: { 's/a.json': { properties: { n: { $ref: '../t/b.yaml#/$defs/n' } } }, 't/b.yaml': '$defs: { n: { type: string } }' }, paths: ['a.json'] }],
  ['follows a sibling under a web $id', { schema: 's/x.json' }, { n: 1 }, ['2 schema n'], { files: { 's/x.json': { $id: 'https://example.com/x.json', properties: { n: { $ref: 'y.json' } } }, 's/y.json': { $id: 'https://example.com/y.json', type: 'string' } } }],
  ['follows a file from an inline schema', { schema: { $ref: 'y.json' } }, 1, ['1 schema'], { files: { 'y.json': { type: 'string' } } }],
  ['runs under each', { rules: [{ each: 'l[]', schema: { type: 'string' } }] }, { l: ['a', 2] }, ['4 schema l[1]']],
]);
