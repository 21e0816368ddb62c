import { describe, expect, test } from 'vitest';
import { mistakesOf } from '../support/memory.js';

function expectOneMistake(files, part) {
  expect(mistakesOf(files)).toEqual([expect.stringContaining(part)]);
}

test.each([
  { block: { requires: ['a'] }, part: 'unknown key "requires"; did you mean "required"?' },
  { block: { required: 'a' }, part: '"required" must be a list of paths, not the text "a"' },
  { block: { required: [1] }, part: 'an item of "required" must be a path' },
  { block: { required: ['a..b'] }, part: 'not a valid path' },
  { block: { types: { 'a[': 'string' } }, part: 'not a valid path' },
  { block: { types: { a: 'int' } }, part: 'did you mean "integer"?' },
  { block: { types: { a: ['string', 'null'] } }, part: 'under "nullable"' },
  { block: { enums: { a: [] } }, part: 'is empty' },
  { block: { one_of: ['a'] }, part: 'must be a list of paths' },
  { block: { ranges: { a: { min: 2, max: 1 } } }, part: 'min (2) is above max (1)' },
  { block: { ranges: { a: {} } }, part: 'checks nothing' },
  { block: { words: { minimum: 1 } }, part: 'did you mean "min"?' },
  { block: { lengths: { a: { min: 0.5 } } }, part: 'a whole number' },
  { block: { patterns: { a: '[' } }, part: 'not a valid regex' },
  { block: { patterns: { a: '\\p{Leter}' } }, part: 'not a valid regex' },
  { block: { forbid: ['/(/'] }, part: 'not a valid regex' },
  { block: { sections: { ordered: true } }, part: 'needs titles' },
  { block: { states: ['Total: {sum(}'] }, part: 'out of place' },
  { block: { states: ['No value in it'] }, part: '{' },
  { block: { totals: 'yes' }, part: '"totals" must be' },
  { block: { grounded: {} }, part: '"grounded" is empty' },
  { block: { grounded: { figure: '$' } }, part: 'did you mean "figures"?' },
  { block: { ran: [{ after: 'src/**' }] }, part: 'needs "command"' },
  { block: { links: 'yes' }, part: 'true, false, "strict"' },
  { block: { links: { base: '../x' } }, part: 'leads out of the root' },
  { block: { required: ['a'], decimal: ';' }, part: '"," or "."' },
  { block: { required: ['a'], csv: { skip: 1 } }, part: 'these files are read as json' },
  { block: { format: 'csv', csv: { delimiter: '::' } }, part: 'one character' },
  { block: { format: 'csv', csv: { columns: ['a', 'a'] } }, part: 'repeats "a"' },
  { block: { rules: [{ required: ['a'], decimal: ',' }] }, part: 'belongs at the top of an entry' },
  { block: { computed: { a: { tolerance: 1 } } }, part: 'needs "equals"' },
  { block: { computed: { a: { equals: '1', tolerance: -1 } } }, part: 'zero or more' },
  { block: { references: [{ from: 'a' }] }, part: 'needs "to"' },
  { block: { acyclic: { nodes: 'a', id: 'b' } }, part: 'needs "edges"' },
  { block: { assert: ['a', 'b'] }, part: 'its own block' },
  { block: { assert: true }, part: 'must be an expression' },
  { block: { assert: 'a = 1' }, part: 'write ==' },
  { block: { assert: 'a and b' }, part: 'write &&' },
  { block: { assert: "a == 'x" }, part: 'never closed' },
  { block: { assert: '(a' }, part: 'it ends where ")" should follow' },
  { block: { assert: 'a ?? b || c' }, part: 'without parentheses' },
  { block: { assert: '-a ** 2 == 1' }, part: 'ambiguous' },
  { block: { assert: 'x => x' }, part: 'can only be an argument' },
  { block: { assert: 'lenght(a) > 0' }, part: 'did you mean "length"?' },
  { block: { assert: 'Math.round(a, 2) == 1' }, part: 'write round(…) alone' },
  { block: { assert: "a.toLowerCase() == 'x'" }, part: 'did you mean "lower"?' },
  { block: { assert: 'constructor(a)' }, part: 'unknown function' },
  { block: { assert: '$roto.a' }, part: 'did you mean "$root"?' },
  { block: { assert: "$tool == 'x'" }, part: 'unknown name' },
  { block: { assert: 'a.clamp(1) > 0' }, part: 'clamp takes 3 arguments, not 2' },
  { block: { assert: 'a.every(b)' }, part: 'takes a function' },
  { block: { assert: 'abs(x => x) > 0' }, part: 'takes no function' },
  { block: { assert: "has('a')" }, part: 'without quotes' },
  { block: { assert: "round(a, 0, 'even') > 0" }, part: "'half-up' or 'half-even'" },
  { block: { assert: "a.matches('(')" }, part: 'unterminated group' },
  { block: { assert: '!a.includes(/x/)' }, part: 'write text.matches(/x/)' },
  { block: { assert: 'a != /x/' }, part: 'use matches' },
  { block: { assert: 'a.matches(/x/z)' }, part: 'flag' },
  { block: { assert: `${'('.repeat(500)}a${')'.repeat(500)}` }, part: 'levels deep' },
  { block: { assert: 'a', message: 'is {a' }, part: '"}" should follow' },
  { block: { required: ['a'], message: 'x' }, part: 'belongs to "assert"' },
  { block: { let: { x: 'y', y: 'x' }, assert: 'x' }, part: 'x → y → x' },
  { block: { let: { x: 'x + 1' }, assert: 'x' }, part: 'write $.x' },
  { block: { let: { 'a-b': '1' }, assert: 'x' }, part: 'cannot be a name' },
  { block: { use: ['none'] }, part: 'unknown block "none"' },
  { block: { conditional: [{ required: ['a'] }] }, part: 'needs "when"' },
  { block: { when: {}, required: ['a'] }, part: 'is empty' },
  { block: { where: 'a', required: ['a'] }, part: 'use "when"' },
  { block: { count: { min: 1 } }, part: 'and there is none' },
  { block: { contains: ['a'] }, part: 'move it to an entry in "folders"' },
  { block: { rules: [{ format: 'json', required: ['a'] }] }, part: 'top of an entry' },
  { block: { format: 'yml', required: ['a'] }, part: 'did you mean "yaml"?' },
  { block: { severity: 'warn', required: ['a'] }, part: 'did you mean "warning"?' },
  { block: {}, part: 'checks nothing' },
  { block: { required: [], links: false }, part: 'checks nothing' },
  { block: { nullable: ['a'] }, part: 'checks nothing' },
  { block: { required: ['a'], rules: [{ each: 'a', hint: 'x' }] }, part: 'checks nothing' },
  { block: { schema: { properties: { a: { maxlength: 1 } } } }, part: 'did you mean "maxLength"?' },
  { block: { schema: { $defs: { unused: { colour: 1 } } } }, part: 'start your own with "x-"' },
  { block: { schema: { format: 'emial' } }, part: 'did you mean "email"?' },
  { block: { schema: { type: 'text' } }, part: 'invalid JSON Schema: type is "text"' },
  { block: { schema: { required: 'a' } }, part: 'it must be a list' },
  { block: { schema: { pattern: '(' } }, part: 'not a valid regex' },
  { block: { schema: { $schema: 'http://json-schema.org/draft-03/schema#' } }, part: 'must name draft-04' },
  {
    block: { schema: { $schema: 'http://json-schema.org/draft-07/schema#', prefixItems: [] } },
    part: 'set "$schema" to 2020-12',
  },
  { block: { schema: { $ref: 'https://example.com/s.json' } }, part: 'never uses the network' },
  { block: { schema: { $ref: '#/$defs/none' } }, part: 'points at nothing' },
  { block: { schema: 'none.json' }, part: 'none.json does not exist' },
])('a block $block', ({ block, part }) =>
  expectOneMistake({ 'contract.json': { contract: 1, files: { 'a.json': block } } }, part),
);

test.each([
  { contract: { contract: 2, anything: 1 }, part: 'upgrade' },
  { contract: { contract: '1', files: {} }, part: 'must be the number 1' },
  { contract: { files: {} }, part: '"contract": 1 is missing' },
  { contract: { contract: 1, file: {} }, part: 'did you mean "files"?' },
  { contract: { contract: 1, files: { '!a.json': { required: ['a'] } } }, part: 'under "ignore"' },
  { contract: { contract: 1, files: { '../a.json': { required: ['a'] } } }, part: 'cannot climb' },
  { contract: { contract: 1, files: { 'out\\a.json': { required: ['a'] } } }, part: 'forward slashes' },
  { contract: { contract: 1, blocks: { a: { use: ['b'] }, b: { use: ['a'] } } }, part: 'a → b → a' },
  { contract: { contract: 1, blocks: { unused: { asert: 'a' } } }, part: 'did you mean "assert"?' },
  {
    contract: {
      contract: 1,
      blocks: { twice: { assert: '(' } },
      files: { a: { use: ['twice'] }, b: { use: ['twice'] } },
    },
    part: 'it ends',
  },
  { contract: { contract: 1, limits: { seconds: 0 } }, part: 'above zero' },
  { contract: { contract: 1, fixtures: '.' }, part: 'the root itself' },
  { contract: { contract: 1, hooks: { repair: 1 } }, part: 'did you mean "repairs"?' },
  {
    contract: { contract: 1, tools: { rules: [{ when: "$tool == 'x'", asert: 'a' }] } },
    part: 'did you mean "assert"?',
  },
  { contract: { contract: 1, budget: { tool_calls: '4' } }, part: 'a whole number' },
  { contract: { contract: 1, answer: { section: [] } }, part: 'did you mean "sections"?' },
  { contract: { contract: 1, measures: { '*.json': { gap: 'a -' } } }, part: 'it ends' },
  { contract: { 'a.json': { enum: {} } }, part: 'did you mean "enums"?' },
  {
    contract: '{"contract": 1,\n"files": {},\n"files": {}}',
    part: 'contract.json:3:1: error: duplicate key "files" (lines 2 and 3)',
  },
  { contract: '{"contract": 1,', part: 'cut off' },
])('a contract $contract', ({ contract, part }) => expectOneMistake({ 'contract.json': contract }, part));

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
