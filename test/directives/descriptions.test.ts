// What each directive says of itself: in a JSON Schema, in the brief, and under `explain`.
import { expect, test } from 'vitest';
import { RuleLog } from '../../src/commands/explain/rule-log.js';
import { singleRulesOf } from '../../src/contract/single-rules.js';
import { governedFile, jsonSchemaOf } from '../../src/describe/json-schema/index.js';
import { summaryOf } from '../../src/directives/index.js';
import { check } from '../../src/engine/check.js';
import { compiledRules, contractWith } from '../support/directives.js';
import { planOf, RUN } from '../support/memory.js';

function schemaOf(block) {
  const contract = contractWith(block);
  const { $schema, ...schema } = JSON.parse(
    JSON.stringify(jsonSchemaOf(contract, governedFile(contract, 'a.json', 'a.json'))),
  );
  return schema;
}

test.each([
  [{ types: { a: 'integer' } }, { type: 'integer' }],
  [{ types: { a: 'date' } }, { type: 'string', format: 'date' }],
  [{ types: { a: ['string', 'array'] } }, { type: ['string', 'array'] }],
  [{ types: { a: 'url' } }, { type: 'string', description: 'Must be an http or https URL.' }],
  [{ types: { a: 'json' } }, { type: 'string', description: expect.stringMatching(/^Must be .*JSON/) }],
  [{ types: { a: 'int32' } }, { type: 'number', description: expect.stringContaining('32 bits') }],
  [
    { types: { a: ['date', 'boolean'] } },
    { type: ['string', 'boolean'], description: expect.stringMatching(/date.* or /) },
  ],
  [{ types: { a: 'number' }, nullable: ['a'] }, { type: ['number', 'null'] }],
  [{ enums: { a: [1, 'x'] } }, expect.objectContaining({ enum: [1, 'x'] })],
  [{ ranges: { a: { min: 1, max: 5 } } }, { type: 'number', minimum: 1, maximum: 5 }],
  [{ lengths: { a: { max: 5 } } }, expect.objectContaining({ maxLength: 5, maxItems: 5, maxProperties: 5 })],
  [{ patterns: { a: '^x' } }, { type: 'string', pattern: '^x' }],
  [{ patterns: { a: '/^x/i' } }, { type: 'string', description: 'Matches /^x/i.' }],
  [{ absent: ['a'] }, expect.objectContaining({ not: {} })],
  [{ required: ['a.b'] }, expect.objectContaining({ type: 'object', required: ['b'] })],
  [{ nested_required: { a: ['b', 'c.d'] } }, expect.objectContaining({ type: 'object', required: ['b'] })],
  [{ computed: { a: '1' } }, { description: '`a` equals `1`.' }],
])('the JSON Schema of %j', (block, expected) => {
  expect(schemaOf(block).properties.a).toEqual(expected);
});

test.each([
  [{ allowed: ['a'] }, { type: 'object', properties: { a: {} }, additionalProperties: false }],
  [{ schema: { minProperties: 7 } }, { minProperties: 7 }],
])('the JSON Schema of the record under %j', (block, expected) => {
  expect(schemaOf(block)).toMatchObject(expected);
});

test.each([
  [{ ran: ['make'] }, ['Run `make` with no pipe. It must succeed.']],
  [
    { ran: [{ command: 'make', after: 'src/**', output: 'done' }] },
    ['Run `make` with no pipe, after your last change to `src/**`. It must succeed and print "done".'],
  ],
  [{ totals: true }, ['In a table, a row labelled Total holds the sum of each column.']],
  [
    { totals: { Cost: { tolerance: 0.5 } } },
    ['Give the column "Cost" of a table a row labelled Total that holds its sum, within 0.5.'],
  ],
  [
    { grounded: { figures: 'a' } },
    [
      'Take every figure from `a`. To round one further, write "about". If you calculate one, name its rows in the same sentence.',
    ],
  ],
  [{ grounded: { quotes: 'a' } }, ['Quote `a` word for word, and mark what you leave out with ….']],
  [
    { links: 'strict' },
    [
      'Relative links and images must name files that exist.',
      'Anchors, references, footnotes and wikilinks must lead somewhere.',
    ],
  ],
  [
    { links: { base: 'docs', wiki: 'w/*' } },
    [
      'Relative links and images must name files that exist, from `/docs`.',
      'Anchors, references, footnotes and wikilinks must lead somewhere, wikilinks to `w/*`.',
    ],
  ],
  [{ assert: 'a', message: ' Too few ', description: ' ' }, ['Avoid this error: Too few.']],
  [{ required: ['a'], totals: false, tables: false }, ['Include `a`.']],
])('the brief of %j', (block, expected) => {
  expect(compiledRules(block).flatMap((rule) => rule.describe())).toEqual(expected);
});

const MEMO = `---
n: 3
total: 4
l: [{ v: 1, w: 2 }, { v: 2, w: 4 }]
data: { users: 412 }
---
Score: 3 of 4. It has 412 users, and 977 cats.
Again, Score: 3 of 4. See https://example.com/a and https://example.com/b.

| Item | Cost |
|---|---|
| A | 1 |
| B | 2 |
| Total | 3 |
`;

test.each([
  [{ assert: 'n < total' }, ['n = 3, total = 4']],
  [{ assert: 'true' }, []],
  [{ computed: { total: 'n + 2' } }, ['total = 5 (the file has 4), from `n + 2` with n = 3']],
  [{ computed: { 'l[].w': 'v * 2' } }, ['l[0].w = 2, from `v * 2` with v = 1', 'l[1].w = 4, from `v * 2` with v = 2']],
  [{ computed: { gone: 'n', total: 'lost' } }, ['gone = 3, from `n`']],
  [{ each: 'l[]', count: { min: 1 } }, ['2 elements']],
  [{ words: { min: 1, except: ['None'] } }, ['26 words']],
  [{ urls: { min: 1 } }, ['2 URLs on 1 host']],
  [{ totals: true }, ['Cost, Total: 2 rows = 3']],
  [{ states: ['Score: {n} of {total}'] }, ['"Score: 3 of 4" on line 7, 8 (from n in a.md:2; from total in a.md:3)']],
  [{ grounded: { figures: 'data' } }, ['412 (line 7) is at data.users in a.md:5']],
  [{ grounded: { figures: '400 + 12' } }, ['412 (line 7) is in `400 + 12`']],
])('the working of %j', (block, expected) => {
  const plan = planOf({ 'contract.json': { 'a.md': block }, 'a.md': MEMO });
  const { contract } = plan.jobs[0].contractRoot;
  const observer = new RuleLog(singleRulesOf(contract, contract.files));
  check(plan, { ...RUN, observer });
  expect(observer.rules.flatMap((rule) => observer.notesOn(rule).working)).toEqual(expected);
});

test.each([
  ['required', /present/],
  ['parse', /read|parse/],
])('the code %s has a summary', (code, says) => expect(summaryOf(code)).toMatch(says));

test.each([
  [{ totals: 'Cost' }, 'true, a list of columns, or an object of columns'],
  [{ totals: { '/(/': {} } }, 'regex'],
  [{ states: ['{a}/{b}'] }, 'needs a fixed word'],
  [{ states: ['Score {a}{b}'] }, 'needs something between'],
  [{ states: 'x' }, 'a list of phrases'],
  [{ ran: 'x' }, 'a list of commands'],
  [{ ran: [1] }, 'a command'],
  [{ grounded: {} }, 'give figures, dates, quotes or urls'],
  [{ links: { base: 1 } }, 'a folder'],
  [{ links: { wiki: 1 } }, 'a glob'],
  [{ types: { a: 'numbr' } }, 'unknown type'],
  [{ types: { a: null } }, 'nullable'],
  [{ acyclic: { nodes: 'a', edges: 'b' } }, '"id"'],
  [{ references: [{ from: 'a' }] }, '"to"'],
])('%j is refused', (block, says) => expect(() => contractWith(block)).toThrow(says));
