import { describe, expect, test } from 'vitest';
import { mistakesOf } from '../support/memory.js';

function expectOneMistake(files, part) {
  expect(mistakesOf(files)).toEqual([expect.stringContaining(part)]);
}

// biome-ignore format: one case a line
test.each([
  [{ requires: ['a'] }, 'unknown key "requires"; did you mean "required"?'],
  [{ required: 'a' }, '"required" must be a list of paths, not the text "a"'],
  [{ required: [1] }, 'an item of "required" must be a path'],
  [{ required: ['a..b'] }, 'not a valid path'],
  [{ types: { 'a[': 'string' } }, 'not a valid path'],
  [{ types: { a: 'int' } }, 'did you mean "integer"?'],
  [{ types: { a: ['string', 'null'] } }, 'under "nullable"'],
  [{ enums: { a: [] } }, 'is empty'],
  [{ one_of: ['a'] }, 'must be a list of paths'],
  [{ ranges: { a: { min: 2, max: 1 } } }, 'min (2) is above max (1)'],
  [{ ranges: { a: {} } }, 'checks nothing'],
  [{ words: { minimum: 1 } }, 'did you mean "min"?'],
  [{ lengths: { a: { min: 0.5 } } }, 'a whole number'],
  [{ patterns: { a: '[' } }, 'not a valid regex'],
  [{ patterns: { a: '\\p{Leter}' } }, 'not a valid regex'],
  [{ forbid: ['/(/'] }, 'not a valid regex'],
  [{ sections: { ordered: true } }, 'needs titles'],
  [{ links: 'yes' }, 'true or false'],
  [{ computed: { a: { tolerance: 1 } } }, 'needs "equals"'],
  [{ computed: { a: { equals: '1', tolerance: -1 } } }, 'zero or more'],
  [{ references: [{ from: 'a' }] }, 'needs "to"'],
  [{ acyclic: { nodes: 'a', id: 'b' } }, 'needs "edges"'],
  [{ assert: ['a', 'b'] }, 'its own block'],
  [{ assert: true }, 'must be an expression'],
  [{ assert: 'a = 1' }, 'write =='],
  [{ assert: 'a and b' }, 'write &&'],
  [{ assert: "a == 'x" }, 'never closed'],
  [{ assert: '(a' }, 'it ends where ")" should follow'],
  [{ assert: 'a ?? b || c' }, 'without parentheses'],
  [{ assert: '-a ** 2 == 1' }, 'ambiguous'],
  [{ assert: 'x => x' }, 'can only be an argument'],
  [{ assert: 'lenght(a) > 0' }, 'did you mean "length"?'],
  [{ assert: 'Math.round(a, 2) == 1' }, 'write round(…) alone'],
  [{ assert: "a.toLowerCase() == 'x'" }, 'did you mean "lower"?'],
  [{ assert: 'constructor(a)' }, 'unknown function'],
  [{ assert: '$roto.a' }, 'did you mean "$root"?'],
  [{ assert: "$tool == 'x'" }, 'unknown name'],
  [{ assert: 'a.clamp(1) > 0' }, 'clamp takes 3 arguments, not 2'],
  [{ assert: 'a.every(b)' }, 'takes a function'],
  [{ assert: 'abs(x => x) > 0' }, 'takes no function'],
  [{ assert: "has('a')" }, 'without quotes'],
  [{ assert: "round(a, 0, 'even') > 0" }, "'half-up' or 'half-even'"],
  [{ assert: "a.matches('(')" }, 'unterminated group'],
  [{ assert: '!a.includes(/x/)' }, 'write text.matches(/x/)'],
  [{ assert: 'a != /x/' }, 'use matches'],
  [{ assert: 'a.matches(/x/z)' }, 'flag'],
  [{ assert: `${'('.repeat(500)}a${')'.repeat(500)}` }, 'levels deep'],
  [{ assert: 'a', message: 'is {a' }, '"}" should follow'],
  [{ required: ['a'], message: 'x' }, 'belongs to "assert"'],
  [{ let: { x: 'y', y: 'x' }, assert: 'x' }, 'x → y → x'],
  [{ let: { x: 'x + 1' }, assert: 'x' }, 'write $.x'],
  [{ let: { 'a-b': '1' }, assert: 'x' }, 'cannot be a name'],
  [{ use: ['none'] }, 'unknown block "none"'],
  [{ conditional: [{ required: ['a'] }] }, 'needs "when"'],
  [{ when: {}, required: ['a'] }, 'is empty'],
  [{ where: 'a', required: ['a'] }, 'use "when"'],
  [{ count: { min: 1 } }, 'and there is none'],
  [{ contains: ['a'] }, 'move it to an entry in "folders"'],
  [{ rules: [{ format: 'json', required: ['a'] }] }, 'top of an entry'],
  [{ format: 'yml', required: ['a'] }, 'did you mean "yaml"?'],
  [{ severity: 'warn', required: ['a'] }, 'did you mean "warning"?'],
  [{}, 'checks nothing'],
  [{ required: [], links: false }, 'checks nothing'],
  [{ nullable: ['a'] }, 'checks nothing'],
  [{ required: ['a'], rules: [{ each: 'a', hint: 'x' }] }, 'checks nothing'],
  [{ schema: { properties: { a: { maxlength: 1 } } } }, 'did you mean "maxLength"?'],
  [{ schema: { $defs: { unused: { colour: 1 } } } }, 'start your own with "x-"'],
  [{ schema: { format: 'emial' } }, 'did you mean "email"?'],
  [{ schema: { type: 'text' } }, 'invalid JSON Schema: type is "text"'],
  [{ schema: { required: 'a' } }, 'it must be a list'],
  [{ schema: { pattern: '(' } }, 'not a valid regex'],
  [{ schema: { $schema: 'http://json-schema.org/draft-04/schema#' } }, 'must name draft-07'],
  [{ schema: { $schema: 'http://json-schema.org/draft-07/schema#', prefixItems: [] } }, 'set "$schema" to 2020-12'],
  [{ schema: { $ref: 'https://example.com/s.json' } }, 'never uses the network'],
  [{ schema: { $ref: '#/$defs/none' } }, 'points at nothing'],
  [{ schema: 'none.json' }, 'none.json does not exist'],
])('a block %j', (block, part) => expectOneMistake({ 'contract.json': { contract: 1, files: { 'a.json': block } } }, part));

// biome-ignore format: one case a line
test.each([
  [{ contract: 2, anything: 1 }, 'upgrade'],
  [{ contract: '1', files: {} }, 'must be the number 1'],
  [{ files: {} }, '"contract": 1 is missing'],
  [{ contract: 1, file: {} }, 'did you mean "files"?'],
  [{ contract: 1, files: { '!a.json': { required: ['a'] } } }, 'under "ignore"'],
  [{ contract: 1, files: { '../a.json': { required: ['a'] } } }, 'cannot climb'],
  [{ contract: 1, files: { 'out\\a.json': { required: ['a'] } } }, 'forward slashes'],
  [{ contract: 1, blocks: { a: { use: ['b'] }, b: { use: ['a'] } } }, 'a → b → a'],
  [{ contract: 1, blocks: { unused: { asert: 'a' } } }, 'did you mean "assert"?'],
  [{ contract: 1, blocks: { twice: { assert: '(' } }, files: { a: { use: ['twice'] }, b: { use: ['twice'] } } }, 'it ends'],
  [{ contract: 1, limits: { seconds: 0 } }, 'above zero'],
  [{ contract: 1, fixtures: '.' }, 'the root itself'],
  [{ contract: 1, hooks: { repair: 1 } }, 'did you mean "repairs"?'],
  [{ contract: 1, tools: { rules: [{ when: "$tool == 'x'", asert: 'a' }] } }, 'did you mean "assert"?'],
  [{ contract: 1, budget: { tool_calls: '4' } }, 'a whole number'],
  [{ contract: 1, answer: { section: [] } }, 'did you mean "sections"?'],
  [{ contract: 1, measures: { '*.json': { gap: 'a -' } } }, 'it ends'],
  [{ 'a.json': { enum: {} } }, 'did you mean "enums"?'],
  ['{"contract": 1,\n"files": {},\n"files": {}}', 'contract.json:3:1: error: duplicate key "files" (lines 2 and 3)'],
  ['{"contract": 1,', 'cut off'],
])('a contract %j', (contract, part) => expectOneMistake({ 'contract.json': contract }, part));

describe('YAML that needs quotes', () => {
  test.each([
    'assert: ! has(x)',
    'assert: !has(x)',
    'assert: !a && b',
    'assert: a ? b : c',
    "assert: t.includes(' #')",
    'assert: [1] == a',
    'required: [lines[].qty]',
    'patterns: { a: x }\n    hint: see #12',
    'sections: ## Verdict',
    'forbid: [note: this]',
    'nullable: [*.a]',
  ])('%s', (line) => {
    const [first] = mistakesOf({ 'contract.yaml': `contract: 1\nfiles:\n  a.json:\n    ${line}\n` });
    expect(first).toMatch(/^contract\.yaml:[45]:.*quote/);
  });
});

test('every mistake is told at once, in order, each on its line', () => {
  const text = `// A comment, and trailing commas.
{ "contract": 1, "files": { "a.json": {
  "types": { "a[": "strng", "b": "nmber", },
  "assert": "summ(a) > abs()",
  "schema": { "properties": {
    "a": { "tpye": "string" } } },
}, }, }`;
  expect(mistakesOf({ 'contract.json': text }).map((line) => line.split(':')[1])).toEqual([
    '3',
    '3',
    '3',
    '4',
    '4',
    '6',
  ]);
});

test('a mistake in a schema file names that file and line', () => {
  const files = {
    'contract.json': { contract: 1, files: { a: { schema: 's.yaml' } } },
    's.yaml': 'type: object\nrequierd: [a]\n',
  };
  expectOneMistake(files, 'contract.json:5:7: error: s.yaml:2: unknown JSON Schema keyword');
});

test('two contracts in one folder', () => {
  expectOneMistake({ 'contract.json': { contract: 1 }, 'contract.yml': 'contract: 1' }, 'a folder takes one');
});

test('notes are allowed at the top and in any block', () => {
  const notes = { $schema: 'x', _comment: ['x'], description: 'x' };
  expect(
    mistakesOf({ 'contract.json': { ...notes, 'a.json': { ...notes, rules: [{ ...notes, required: ['a'] }] } } }),
  ).toEqual([]);
});
