// Each live rule must be proven from a good sample alone, and no dead one.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DIRECTIVES } from '../../src/directives/index.js';
import { samplesOf } from '../../src/directives/mutants/regex.js';
import { words } from '../support/memory.js';
import { mutationOf, proofCases, unprovenIn } from '../support/mutation.js';

const asserts = (...expressions) => ({ rules: expressions.map((assert) => ({ assert })) });

// biome-ignore format: one case a line
describe('shape', () => proofCases('a.json', [
  ['each required key', { required: ['a', 'b.c', 'l[].x', 'l[0]', 'o.*'] }, { a: 1, b: { c: 1 }, l: [{ x: 1 }, { x: 2 }], o: { k: 1 } }, 5],
  ['each nested key', { nested_required: { 'l[]': ['x', 'y'], gone: ['z'] } }, { l: [{ x: 1, y: 1 }] }, 3, ['required gone.z']],
  ['two rules that say the same', { required: ['a'], rules: [{ required: ['a'] }] }, { a: 1 }, 2],
  ['absent', { absent: ['x', 'a.x', 'l[].x', 'deep.er[].est', 'e[]'] }, { a: {}, l: [{}], e: [] }, 5],
  ['allowed and one_of', { allowed: ['a'], one_of: [['a', 'b'], ['c']] }, { a: 1, b: 1, c: 1 }, 2],
  ['enums', { enums: { a: ['x'], b: [1, 2], c: [true, false], typo: ['x'] } }, { a: 'x', b: 1, c: true }, 4, ['enums typo']],
  ['a field that is null in the sample', { nullable: ['a'], enums: { a: ['x'] }, lengths: { a: { max: 2 } }, patterns: { a: 'x' } }, { a: null }, 3],
  ['types', { types: { a: 'integer', b: 'date', c: ['string', 'number', 'boolean', 'array'], $: 'object' } }, { a: 1, b: '2026-01-01', c: 1 }, 4],
  ['a type that takes all', { types: { a: ['string', 'number', 'boolean', 'array', 'object'] }, ranges: { a: { min: 0 } } }, { a: 1 }, 2, ['types a']],
  ['each bound', { ranges: { a: { min: 0, max: 0.5 } }, lengths: { s: { min: 1, max: 3 }, l: { min: 2, max: 2 }, o: { min: 1, max: 4 } } }, { a: 0.2, s: 'ab', l: [1, 2], o: { k: 1 } }, 8],
  ['a bound that nothing can pass', { lengths: { s: { min: 0, max: 3 } } }, { s: 'ab' }, 2, ['lengths s min 0']],
  ['patterns', { patterns: { a: '^[a-z ]*$', b: '^(?!TODO)', c: '\\S', d: '.*' } }, { a: 'a', b: 'b', c: 'c', d: 'd' }, 4, ['patterns d']],
  ['patterns that refuse', { patterns: { a: '^[^<>]*$', b: '^(?!.*\\.\\.)', c: '^[^,]+$' } }, { a: 'a', b: 'b', c: 'c' }, 3],
  ['an optional field far down a list', { enums: { 'l[].x': [1] }, rules: [{ each: 'l[]', enums: { x: [1] } }] }, { l: [...Array(150).fill({}), { x: 1 }] }, 2],
  ['a when that no sample meets', { enums: { s: ['a', 'b'] }, conditional: [{ when: { s: 'b' }, required: ['x'] }, { when: { on: true }, required: ['y'] }] }, { s: 'a', on: false }, 3, ['required x', 'required y']],
]));

// biome-ignore format: one case a line
describe('logic', () => proofCases('a.json', [
  ['formulas', { computed: { t: 'a + 1', 'l[].x': 'y * 2', u: { equals: 'a', tolerance: 50 }, s: "'x'", b: 'a > 0', m: '[a]' } }, { a: 1, t: 2, u: 1, s: 'x', b: true, m: [1], l: [{ x: 2, y: 1 }] }, 6],
  ['formulas on their own field', { computed: { a: 'a', b: 'round(b, 2)', c: 'clamp(c, 0, 10)', d: 'lower(d)' } }, { a: 1, b: 1, c: 1, d: 'x' }, 4, ['computed a']],
  ['literals far from the sample', asserts('a < 5000', 'a != 77', 'a > -3.5', 'a * 2 != 20', '!(a > 1.2 && a < 1.3)', 'a % 1 == 0'), { a: 1 }, 6],
  ['tautologies', asserts('a >= 0 || a < 0', 'true', 'abs(a) >= 0', 's.length >= 0', 'a == a'), { a: 1, s: 'x' }, 5, ['assert a >= 0 || a < 0', 'assert true', 'assert abs(a) >= 0', 'assert s.length >= 0', 'assert a == a']],
  ['a rule that can only be unevaluable', asserts("type(a + 1) == 'number'"), { a: 1 }, 1, ["assert type(a + 1) == 'number'"]],
  ['several changes at once', asserts('a > 0 || b > 0 || c > 0', "!(s == 'x' && t == 'y' && a == 9)", 'max(a, b, c) > 0', "s != 'q' || has(t)", 'a == 2 ? b == 5 : true'), { a: 1, b: 5, c: 1, s: 'a', t: 'b' }, 5],
  ['two fields', asserts('a != b', 's != t', 'a + 10 != b', 'from <= to', 'daysBetween(from, to) != 30', 'to != $today'), { a: 1, b: 55, s: 'a', t: 'b', from: '2026-01-01', to: '2026-01-05' }, 6],
  ['lists', asserts('l.length <= 10', 'l.length > 0', 'l.some(x => x.ok)', 'l.every(x => x.n < 9)', 'sum(l[].n) > 0', "!('bad' in tags)", 'sort(l[].n) == l[].n', 'distinct(l[].n).length == l.length', 'l.filter(x => !x.ok).length < 3'), { tags: [], l: [1, 2, 3, 4].map((n) => ({ n, ok: true })) }, 9],
  ['objects', asserts('keys(o).length >= 2', "'a' in o", 'sum(o.*) == 3', 'keys(o).every(k => k.length == 1)', 'values(o).some(v => v > 0)', 'o == p'), { o: { a: 1, b: 2 }, p: { a: 1, b: 2 } }, 6],
  ['text', asserts("!s.includes('TODO')", '!s.matches(/\\b\\d{3}-[A-Z]{2}\\b/)', "!s.matches('^x+$')", "s.startsWith('He')", 's.length < 500', 'words(s) <= 40', 's == trim(s)', 'number(p) < 100', "s.split(' ').length > 1"), { s: 'Hello there', p: '$5' }, 9],
  ['through let and constants', { let: { twice: 'a * 2' }, ...asserts('twice < most', '!(s in banned)') }, { a: 1, s: 'x' }, 2, [], { top: { constants: { most: 900, banned: ['no'] } } }],
  ['no field is added for an assert', asserts('!has(x)', '!has(n)', 'has(a)'), { a: 1, n: null }, 3, ['assert !has(x)']],
  ['neighbours', { each: 'l[]', assert: '$prev == null || $prev.n < n' }, { l: [{ n: 1 }, { n: 2 }] }, 1],
  ['captures in a field', { each: 's.captures(/\\[(\\d+)\\]/)', assert: 'number($) <= 2', unique: ['$'], count: { min: 2, max: 3 } }, { s: 'a [1] b [2]' }, 4],
  ['the name of the file', asserts('$file.stem.length < 9'), {}, 1, ['assert $file.stem.length < 9']],
  ['other files', asserts("exists('b.json')", "!exists('lock')", "read('b.json').n > 0", "files('*.txt').length == 0", "source('b.json').includes('n')"), {}, 5, [], { files: { 'b.json': { n: 1 } } }],
  ['unique', { unique: ['l[].id', 'one[].id', 'tags', 'none'], rules: [{ each: 'one[]', unique: ['{id, x}'] }, { each: 'o.*', unique: ['id', '$key'] }] }, { l: [{ id: 1 }, { id: 2 }], one: [{ id: 1, x: 1 }], tags: ['a'], none: [], o: { a: { id: 1 } } }, 7, ['unique none', 'unique $key']],
  ['references', { references: [{ from: 'l[].to', to: 'l[].id' }, { from: 'empty', to: 'l[].id' }, { from: 'l[].id', to: 'l[].id' }] }, { l: [{ id: 'a', to: 'a' }], empty: [] }, 3, ['references l[].id → l[].id']],
  ['acyclic', { rules: ['after', 'parent', 'typo ?? []'].map((edges) => ({ acyclic: { nodes: 'l[]', id: 'id', edges } })) }, { l: [{ id: 'a', after: [], parent: null }] }, 3, ['acyclic typo ?? [] of l[]']],
  ['count, where nothing matches yet', { rules: [{ each: 'l[]', where: "s == 'x' && n > 5", count: { max: 2 } }, { each: "l.filter(e => e.s == 'x')", count: { max: 0 } }] }, { l: [{ s: 'low', n: 1 }] }, 2],
  ['count', { rules: [{ each: 'l[]', count: { min: 2, max: 5 } }, { each: 'l[]', where: "s == 'high'", count: { max: 3 } }, { each: 'l[]', where: "s == 'low'", count: { min: 1 } }] }, { l: [{ s: 'low' }, { s: 'low' }] }, 4],
]));

const SCHEMA_SAMPLE = { s: 'abc', n: 4, l: [1, 2], o: { a: 1 }, d: '2026-01-01' };
const onFields = (properties) => ({ schema: { properties } });

// biome-ignore format: one case a line
describe('schema', () => proofCases('a.json', [
  ['each required key', { schema: { type: 'object', required: ['s', 'n'], dependentRequired: { s: ['l'], x: ['y'] } } }, SCHEMA_SAMPLE, 5],
  ['text', onFields({ s: { type: 'string', minLength: 1, maxLength: 9, pattern: '^a', enum: ['abc'], const: 'abc' }, d: { format: 'date', formatMinimum: '2020-01-01', description: 'x' } }), SCHEMA_SAMPLE, 8],
  ['numbers', onFields({ n: { type: ['integer', 'null'], minimum: 0.5, maximum: 9, exclusiveMinimum: 0, exclusiveMaximum: 8.5, multipleOf: 4 } }), SCHEMA_SAMPLE, 6],
  ['lists', onFields({ l: { minItems: 1, maxItems: 3, uniqueItems: true, contains: { const: 1 }, prefixItems: [{ type: 'number' }], items: { minimum: 2 } } }), SCHEMA_SAMPLE, 6],
  ['closed lists', onFields({ l: { prefixItems: [true, true], items: false }, e: { items: false }, u: { prefixItems: [true], unevaluatedItems: false } }), { l: [1], e: [], u: [1] }, 3],
  ['objects', onFields({ o: { minProperties: 1, maxProperties: 2, properties: { a: true, gone: false }, additionalProperties: false, propertyNames: { maxLength: 5 } } }), SCHEMA_SAMPLE, 5],
  ['members by pattern', onFields({ o: { patternProperties: { '^a': { type: 'number' }, '^z': { type: 'number' } }, additionalProperties: { type: 'string' } }, p: { unevaluatedProperties: false } }), { o: { a: 1, b: 'x' }, p: {} }, 4, ['schema #/properties/o/patternProperties/^z/type']],
  ['not', { schema: { not: { required: ['x'] }, properties: { s: { not: { pattern: '^TODO' } }, n: { not: { enum: [13] } } } } }, SCHEMA_SAMPLE, 3],
  ['a keyword for another type', onFields({ n: { type: 'number', maxLength: 3 } }), SCHEMA_SAMPLE, 2, ['schema #/properties/n/maxLength']],
  ['a misspelt property', onFields({ statsu: { enum: ['x'] }, n: { minimum: 0 } }), SCHEMA_SAMPLE, 2, ['schema #/properties/statsu/enum']],
  ['branches', { schema: { anyOf: [{ required: ['s'] }, { required: ['n'] }], properties: { s: { oneOf: [{ type: 'string', minLength: 2 }, { type: 'null' }] } } } }, SCHEMA_SAMPLE, 5],
  ['then and else', { schema: JSON.parse('{"if": {"required": ["s"]}, "then": {"required": ["n"]}, "else": {"required": ["never"]}}') }, SCHEMA_SAMPLE, 2],
  ['a branch that no sample takes', { schema: JSON.parse('{"if": {"required": ["x"]}, "then": {"required": ["n"]}}') }, SCHEMA_SAMPLE, 1, ['schema #/then/required/n']],
  ['references, and no unused definition', { schema: { $ref: '#/$defs/node', $defs: { node: { required: ['id'], properties: { kids: { items: { $ref: '#/$defs/node' } }, id: { $ref: '#id' } } }, id: { $anchor: 'id', type: 'string' }, unused: { type: 'null' } } } }, { id: 'a', kids: [{ id: 'b' }] }, 2],
  ['files', { schema: 's/top.json' }, SCHEMA_SAMPLE, 3, ['schema s/part.json#/definitions/o/properties/b/type'], { others: { 's/top.json': { $schema: 'http://json-schema.org/draft-07/schema#', $id: 'https://example.com/top', properties: { o: { $ref: 'part.json#/definitions/o' }, l: { items: [{ type: 'number' }] } } }, 's/part.json': { definitions: { o: { required: ['a'], properties: { b: { type: 'string' } } } } } } }],
]));

const MEMO = `---
verdict: go
---
# Memo

**Owner:** Ops
**Due:** 2026-05-01

## Verdict: go

The kill criteria hold [1]. ${words(20)}

## Risks

**Kill
Criteria** and KILL CRITERIA.

| Risk | Cost |
|---|---|
| Lock-in | $20 |
| Outage | $5 |

- [x] Backup
- [x] Exit plan

\`\`\`sh
run
\`\`\`

### Legal

None.

## Sources

1. [One][one]
2. https://b.example/x

[one]: https://a.example/x
`;

// biome-ignore format: one case a line
describe('prose', () => proofCases('m.md', [
  ['each title', { sections: ['Verdict', '## Risks', '/^Sour/'] }, MEMO, 3],
  ['an outline', { sections: { required: ['Verdict', 'Risks'], optional: ['Sources', 'Notes', '/^Annex [A-Z]$/'], ordered: true, closed: true } }, MEMO, 7],
  ['an order of one', { sections: { required: ['Verdict'], ordered: true } }, MEMO, 2, ['sections ordered']],
  ['a title at two levels', { sections: ['A'] }, '## A\n\nx\n\n### A\n\ny\n', 1],
  ['a phrase in every spelling', { mention: ['kill criteria', '/\\$\\d+/', 'Memo'] }, MEMO, 3],
  ['forbidden phrases', { forbid: ['TODO', '*not*', '<b>', '/lorem\\s+ipsum|x{3}/i', '/^Note:/m', '/(?<=a)b{2}/', '/$^x/'] }, MEMO, 7, ['forbid /$^x/']],
  ['words and URLs', { words: { min: 10, max: 500, except: ['Memo'] }, urls: { min: 2, max: 4, hosts: 2 }, links: true }, `${words(12)}\n\n${MEMO.replace(/^---.*?---/s, '')}`, 6],
  ['in a section', { each: "section('Sources')", urls: { min: 1, hosts: 1 }, words: { min: 1, max: 9 }, forbid: ['x y'], mention: ['One'] }, MEMO, 6],
  ['table rows', { each: "section('Risks').rows", required: ['Cost'], absent: ['Owner'], allowed: ['Risk'], patterns: { Cost: '^\\$' }, lengths: { Risk: { max: 9 } }, unique: ['Risk'], assert: 'number(Cost) < 99', count: { min: 1, max: 4 } }, MEMO, 9],
  ['fields', { each: '$body.fields', required: ['Owner'], enums: { Owner: ['Ops'] }, types: { Due: 'date' } }, MEMO, 3],
  ['items', { each: "section('Risks').items", assert: 'checked', count: { min: 2 } }, MEMO, 2],
  ['subsections', { each: "section('Risks').children", count: { min: 1, max: 2 }, assert: "title != 'Other'", unique: ['title'] }, MEMO, 4],
  ['expressions on sections', asserts("section('Risks').words < 300", "words(section('Verdict')) > 5", "has(section('Sources'))", "!has(section('Draft'))", "section('Risks').code.length > 0", "section('Sources').urls.length < 5", "section('Verdict').title.includes(verdict)", "!$body.text.includes('maybe')", "section('Legal').level == 3", "section('Verdict').items.length == 0", "$body.urls.every(u => u.startsWith('https'))", "sections('Legal').length == 1"), MEMO, 12],
  ['banned sources', { each: '$body.urls', ...asserts("!$.includes('wiki.example')", '!$.matches(/utm_/)', "!$.startsWith('https://c.example')") }, 'See [x](https://a.example/x).', 3],
  ['citations', { references: [{ from: '$body.text.captures(/\\[(\\d+)\\]/).map(n => number(n))', to: "range(1, section('Sources').items.length)" }] }, MEMO, 1],
  ['frontmatter and body together', asserts("verdict != 'stop' || $body.text.includes('hold')"), MEMO, 1],
]));

// biome-ignore format: one case a line
describe('other formats', () => {
  proofCases('a.json', [['prose in a field', { each: 'text', sections: ['A'], words: { min: 2, max: 9 }, mention: ['two'], forbid: ['TODO'], urls: { min: 1 } }, { text: '# A\r\n\r\none two https://a.example' }, 6]]);
  proofCases('a.txt', [['plain text', { forbid: ['*x*'], mention: ['b'], words: { max: 9 }, links: true }, 'a b', 4, ['links relative links']]]);
  proofCases('a.jsonl', [['rows', { required: ['id'], unique: ['id'], count: { min: 2, max: 3 }, assert: 'id < 9' }, '{"id":1}\n{"id":2}\n', 5]]);
  proofCases('a.yaml', [['one YAML document', { required: ['a.x', 'b.x'], unique: ['id'] }, 'id: 1\na: &a {x: 1}\nb: *a\n', 3]]);
});

test('folders and rules across files', () => {
  const folders = {
    'ideas/*': { contains: ['idea.md', '*.json'], only: ['notes/*.txt'], assert: '$file.name.matches(/^[a-z]+$/)' },
    ideas: { each: "files('*/idea.md')", unique: ['slug'], count: { min: 1, max: 3 } },
    '.': { only: ['*'] },
  };
  const files = { '*.json': { assert: '$file.stem == lower($file.stem)' } };
  const result = mutationOf(
    { folders, files },
    { 'ideas/a/idea.md': '---\nslug: a\n---\n', 'ideas/a/x.json': {}, 'ideas/a/y.json': {} },
  );
  expect([result.rules.length, unprovenIn(result)]).toEqual([9, ['only *']]);
});

test('a rule is proven by a broken fixture, a written mutation or a standing warning', () => {
  const rules = ['a', 'b', 'c', 'd'].map((name) => ({
    assert: `!has(${name})`,
    severity: name === 'c' ? 'warning' : 'error',
  }));
  const result = mutationOf(
    { files: { 'a.json': { rules } } },
    { 'a.json': { c: 1 }, 'expected.json': { mutations: [{ file: 'a.json', set: { b: 1 }, expect: 'assert' }] } },
    {
      'fixtures/bad/a.json': { a: 1 },
      'fixtures/bad/expected.json': { findings: [{ file: 'a.json', code: 'assert' }] },
    },
  );
  expect(unprovenIn(result)).toEqual(['assert !has(d)']);
});

// biome-ignore format: one case a line
test.each([
  [{ 'b.json': { required: ['x'] } }, 'none has a file that matches `b.json`', 'Add a fixture'],
  [{ 'a.json': { when: { status: 'sent' }, rules: [{ each: 'l[]', required: ['x'] }] } }, 'none has a record for which status is "sent"', 'Add a fixture'],
  [{ 'a.json': { when: { status: 'draft' }, required: ['l'], rules: [{ each: 'l[]', where: 'x > 1', required: ['x'] }] } }, 'none has a record in `l[]` where `x > 1`', 'Add a fixture'],
  [{ 'a.json': { enums: { statsu: ['x'] } } }, 'none has `statsu` (did you mean `status`?)', '{"file": "a.json", "set": {"statsu": …}, "expect": "enums"} under "mutations" in fixtures/good/expected.json'],
  [{ 'a.json': { id: 'idle', assert: 'status == status' } }, 'Nothing made it fire, in ', '"expect": "idle"'],
  [{ 'a.json': { lengths: { l: { min: 0 } } } }, 'nothing can count less than 0', 'Remove it'],
])('says why a rule is unproven: %j', (files, reason, remedy) => {
  const { rules } = mutationOf({ files: { '*.json': { required: ['status'] }, ...files } }, { 'a.json': { status: 'draft', l: [] } });
  expect(rules.flatMap(({ unproven }) => unproven ?? [])).toEqual([{ reason: expect.stringContaining(reason), remedy: expect.stringContaining(remedy) }]);
});

test('every directive that can fail is proven in this file', () => {
  const text = readFileSync('test/mutate/aimed.test.ts', 'utf8');
  expect(DIRECTIVES.filter(({ key }) => !text.includes(`${key}: `))).toEqual([]);
});

test.each([/^\d{3}-[^a-z]+$/, /(a|b)\1c?/, /\p{Script=Han}{2}/u, /^(?=.*x)a.*$/, /\bfoo\b|bar/i, /(?<n>z)\k<n>/, /\s/])(
  'a sample matches %s',
  (regex) => {
    const samples = samplesOf(regex);
    expect(samples.length).toBeGreaterThan(0);
    for (const sample of samples) expect(sample).toMatch(regex);
  },
);

test('a count of at least one row is called idle, unless a condition picks the rows', () => {
  const reasonsFor = (more) =>
    mutationOf({ files: { 'a.jsonl': { count: { min: 1 }, ...more } } }, { 'a.jsonl': '{"a":1}\n{"a":2}' }).rules.map(
      ({ unproven }) => unproven?.reason,
    );
  expect(reasonsFor({})).toEqual([expect.stringContaining('a file with no rows gets a parse finding')]);
  expect(reasonsFor({ where: 'a == 1' })).toEqual([undefined]);
});
