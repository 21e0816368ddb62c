// Each live rule must be proven from a good sample alone, and no dead one.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { allDirectives } from '../../../src/directives/index.js';
import { samplesOf } from '../../../src/directives/mutants/regex.js';
import { words } from '../../support/memory.js';
import { mutationOf, proofCases, unprovenIn } from '../../support/mutation.js';

const asserts = (...expressions) => ({ rules: expressions.map((assert) => ({ assert })) });

describe('shape', () =>
  proofCases('a.json', [
    {
      name: 'each required key',
      block: { required: ['a', 'b.c', 'l[].x', 'l[0]', 'o.*'] },
      input: { a: 1, b: { c: 1 }, l: [{ x: 1 }, { x: 2 }], o: { k: 1 } },
      rules: 5,
    },
    {
      name: 'each nested key',
      block: { nested_required: { 'l[]': ['x', 'y'], gone: ['z'] } },
      input: { l: [{ x: 1, y: 1 }] },
      rules: 3,
      unproven: ['required gone.z'],
    },
    {
      name: 'two rules that say the same',
      block: { required: ['a'], rules: [{ required: ['a'] }] },
      input: { a: 1 },
      rules: 2,
    },
    {
      name: 'absent',
      block: { absent: ['x', 'a.x', 'l[].x', 'deep.er[].est', 'e[]'] },
      input: { a: {}, l: [{}], e: [] },
      rules: 5,
    },
    {
      name: 'allowed and one_of',
      block: { allowed: ['a'], one_of: [['a', 'b'], ['c']] },
      input: { a: 1, b: 1, c: 1 },
      rules: 2,
    },
    {
      name: 'enums',
      block: { enums: { a: ['x'], b: [1, 2], c: [true, false], typo: ['x'] } },
      input: { a: 'x', b: 1, c: true },
      rules: 4,
      unproven: ['enums typo'],
    },
    {
      name: 'a field that is null in the sample',
      block: { nullable: ['a'], enums: { a: ['x'] }, lengths: { a: { max: 2 } }, patterns: { a: 'x' } },
      input: { a: null },
      rules: 3,
    },
    {
      name: 'types',
      block: { types: { a: 'integer', b: 'date', c: ['string', 'number', 'boolean', 'array'], $: 'object' } },
      input: { a: 1, b: '2026-01-01', c: 1 },
      rules: 4,
    },
    {
      name: 'a type that takes all',
      block: { types: { a: ['string', 'number', 'boolean', 'array', 'object'] }, ranges: { a: { min: 0 } } },
      input: { a: 1 },
      rules: 2,
      unproven: ['types a'],
    },
    {
      name: 'each bound',
      block: {
        ranges: { a: { min: 0, max: 0.5 } },
        lengths: { s: { min: 1, max: 3 }, l: { min: 2, max: 2 }, o: { min: 1, max: 4 } },
      },
      input: { a: 0.2, s: 'ab', l: [1, 2], o: { k: 1 } },
      rules: 8,
    },
    {
      name: 'a bound that nothing can pass',
      block: { lengths: { s: { min: 0, max: 3 } } },
      input: { s: 'ab' },
      rules: 2,
      unproven: ['lengths s min 0'],
    },
    {
      name: 'patterns',
      block: { patterns: { a: '^[a-z ]*$', b: '^(?!TODO)', c: '\\S', d: '.*' } },
      input: { a: 'a', b: 'b', c: 'c', d: 'd' },
      rules: 4,
      unproven: ['patterns d'],
    },
    {
      name: 'patterns that refuse',
      block: { patterns: { a: '^[^<>]*$', b: '^(?!.*\\.\\.)', c: '^[^,]+$' } },
      input: { a: 'a', b: 'b', c: 'c' },
      rules: 3,
    },
    {
      name: 'an optional field far down a list',
      block: { enums: { 'l[].x': [1] }, rules: [{ each: 'l[]', enums: { x: [1] } }] },
      input: { l: [...Array(150).fill({}), { x: 1 }] },
      rules: 2,
    },
    {
      name: 'a when that no sample meets',
      block: {
        enums: { s: ['a', 'b'] },
        conditional: [
          { when: { s: 'b' }, required: ['x'] },
          { when: { on: true }, required: ['y'] },
        ],
      },
      input: { s: 'a', on: false },
      rules: 3,
      unproven: ['required x', 'required y'],
    },
  ]));

describe('logic', () =>
  proofCases('a.json', [
    {
      name: 'formulas',
      block: {
        computed: { t: 'a + 1', 'l[].x': 'y * 2', u: { equals: 'a', tolerance: 50 }, s: "'x'", b: 'a > 0', m: '[a]' },
      },
      input: { a: 1, t: 2, u: 1, s: 'x', b: true, m: [1], l: [{ x: 2, y: 1 }] },
      rules: 6,
    },
    {
      name: 'formulas on their own field',
      block: { computed: { a: 'a', b: 'round(b, 2)', c: 'clamp(c, 0, 10)', d: 'lower(d)' } },
      input: { a: 1, b: 1, c: 1, d: 'x' },
      rules: 4,
      unproven: ['computed a'],
    },
    {
      name: 'literals far from the sample',
      block: asserts('a < 5000', 'a != 77', 'a > -3.5', 'a * 2 != 20', '!(a > 1.2 && a < 1.3)', 'a % 1 == 0'),
      input: { a: 1 },
      rules: 6,
    },
    {
      name: 'tautologies',
      block: asserts('a >= 0 || a < 0', 'true', 'abs(a) >= 0', 's.length >= 0', 'a == a'),
      input: { a: 1, s: 'x' },
      rules: 5,
      unproven: [
        'assert a >= 0 || a < 0',
        'assert true',
        'assert abs(a) >= 0',
        'assert s.length >= 0',
        'assert a == a',
      ],
    },
    {
      name: 'a rule that can only be unevaluable',
      block: asserts("type(a + 1) == 'number'"),
      input: { a: 1 },
      rules: 1,
      unproven: ["assert type(a + 1) == 'number'"],
    },
    {
      name: 'several changes at once',
      block: asserts(
        'a > 0 || b > 0 || c > 0',
        "!(s == 'x' && t == 'y' && a == 9)",
        'max(a, b, c) > 0',
        "s != 'q' || has(t)",
        'a == 2 ? b == 5 : true',
      ),
      input: { a: 1, b: 5, c: 1, s: 'a', t: 'b' },
      rules: 5,
    },
    {
      name: 'two fields',
      block: asserts('a != b', 's != t', 'a + 10 != b', 'from <= to', 'daysBetween(from, to) != 30', 'to != $today'),
      input: { a: 1, b: 55, s: 'a', t: 'b', from: '2026-01-01', to: '2026-01-05' },
      rules: 6,
    },
    {
      name: 'lists',
      block: asserts(
        'l.length <= 10',
        'l.length > 0',
        'l.some(x => x.ok)',
        'l.every(x => x.n < 9)',
        'sum(l[].n) > 0',
        "!('bad' in tags)",
        'sort(l[].n) == l[].n',
        'distinct(l[].n).length == l.length',
        'l.filter(x => !x.ok).length < 3',
      ),
      input: { tags: [], l: [1, 2, 3, 4].map((n) => ({ n, ok: true })) },
      rules: 9,
    },
    {
      name: 'objects',
      block: asserts(
        'keys(o).length >= 2',
        "'a' in o",
        'sum(o.*) == 3',
        'keys(o).every(k => k.length == 1)',
        'values(o).some(v => v > 0)',
        'o == p',
      ),
      input: { o: { a: 1, b: 2 }, p: { a: 1, b: 2 } },
      rules: 6,
    },
    {
      name: 'text',
      block: asserts(
        "!s.includes('TODO')",
        '!s.matches(/\\b\\d{3}-[A-Z]{2}\\b/)',
        "!s.matches('^x+$')",
        "s.startsWith('He')",
        's.length < 500',
        'words(s) <= 40',
        's == trim(s)',
        'number(p) < 100',
        "s.split(' ').length > 1",
      ),
      input: { s: 'Hello there', p: '$5' },
      rules: 9,
    },
    {
      name: 'through let and constants',
      block: { let: { twice: 'a * 2' }, ...asserts('twice < most', '!(s in banned)') },
      input: { a: 1, s: 'x' },
      rules: 2,
      unproven: [],
      top: { constants: { most: 900, banned: ['no'] } },
    },
    {
      name: 'no field is added for an assert',
      block: asserts('!has(x)', '!has(n)', 'has(a)'),
      input: { a: 1, n: null },
      rules: 3,
      unproven: ['assert !has(x)'],
    },
    {
      name: 'neighbours',
      block: { each: 'l[]', assert: '$prev == null || $prev.n < n' },
      input: { l: [{ n: 1 }, { n: 2 }] },
      rules: 1,
    },
    {
      name: 'captures in a field',
      block: { each: 's.captures(/\\[(\\d+)\\]/)', assert: 'number($) <= 2', unique: ['$'], count: { min: 2, max: 3 } },
      input: { s: 'a [1] b [2]' },
      rules: 4,
    },
    {
      name: 'the name of the file',
      block: asserts('$file.stem.length < 9'),
      input: {},
      rules: 1,
      unproven: ['assert $file.stem.length < 9'],
    },
    {
      name: 'other files',
      block: asserts(
        "exists('b.json')",
        "!exists('lock')",
        "read('b.json').n > 0",
        "files('*.txt').length == 0",
        "source('b.json').includes('n')",
      ),
      input: {},
      rules: 5,
      unproven: [],
      files: { 'b.json': { n: 1 } },
    },
    {
      name: 'unique',
      block: {
        unique: ['l[].id', 'one[].id', 'tags', 'none'],
        rules: [
          { each: 'one[]', unique: ['{id, x}'] },
          { each: 'o.*', unique: ['id', '$key'] },
        ],
      },
      input: { l: [{ id: 1 }, { id: 2 }], one: [{ id: 1, x: 1 }], tags: ['a'], none: [], o: { a: { id: 1 } } },
      rules: 7,
      unproven: ['unique none', 'unique $key'],
    },
    {
      name: 'references',
      block: {
        references: [
          { from: 'l[].to', to: 'l[].id' },
          { from: 'empty', to: 'l[].id' },
          { from: 'l[].id', to: 'l[].id' },
        ],
      },
      input: { l: [{ id: 'a', to: 'a' }], empty: [] },
      rules: 3,
      unproven: ['references l[].id → l[].id'],
    },
    {
      name: 'acyclic',
      block: {
        rules: ['after', 'parent', 'typo ?? []'].map((edges) => ({ acyclic: { nodes: 'l[]', id: 'id', edges } })),
      },
      input: { l: [{ id: 'a', after: [], parent: null }] },
      rules: 3,
      unproven: ['acyclic typo ?? [] of l[]'],
    },
    {
      name: 'count, where nothing matches yet',
      block: {
        rules: [
          { each: 'l[]', where: "s == 'x' && n > 5", count: { max: 2 } },
          { each: "l.filter(e => e.s == 'x')", count: { max: 0 } },
        ],
      },
      input: { l: [{ s: 'low', n: 1 }] },
      rules: 2,
    },
    {
      name: 'count',
      block: {
        rules: [
          { each: 'l[]', count: { min: 2, max: 5 } },
          { each: 'l[]', where: "s == 'high'", count: { max: 3 } },
          { each: 'l[]', where: "s == 'low'", count: { min: 1 } },
        ],
      },
      input: { l: [{ s: 'low' }, { s: 'low' }] },
      rules: 4,
    },
  ]));

const SCHEMA_SAMPLE = { s: 'abc', n: 4, l: [1, 2], o: { a: 1 }, d: '2026-01-01' };
const onFields = (properties) => ({ schema: { properties } });

describe('schema', () =>
  proofCases('a.json', [
    {
      name: 'each required key',
      block: { schema: { type: 'object', required: ['s', 'n'], dependentRequired: { s: ['l'], x: ['y'] } } },
      input: SCHEMA_SAMPLE,
      rules: 5,
    },
    {
      name: 'text',
      block: onFields({
        s: { type: 'string', minLength: 1, maxLength: 9, pattern: '^a', enum: ['abc'], const: 'abc' },
        d: { format: 'date', formatMinimum: '2020-01-01', description: 'x' },
      }),
      input: SCHEMA_SAMPLE,
      rules: 8,
    },
    {
      name: 'numbers',
      block: onFields({
        n: {
          type: ['integer', 'null'],
          minimum: 0.5,
          maximum: 9,
          exclusiveMinimum: 0,
          exclusiveMaximum: 8.5,
          multipleOf: 4,
        },
      }),
      input: SCHEMA_SAMPLE,
      rules: 6,
    },
    {
      name: 'lists',
      block: onFields({
        l: {
          minItems: 1,
          maxItems: 3,
          uniqueItems: true,
          contains: { const: 1 },
          prefixItems: [{ type: 'number' }],
          items: { minimum: 2 },
        },
      }),
      input: SCHEMA_SAMPLE,
      rules: 6,
    },
    {
      name: 'closed lists',
      block: onFields({
        l: { prefixItems: [true, true], items: false },
        e: { items: false },
        u: { prefixItems: [true], unevaluatedItems: false },
      }),
      input: { l: [1], e: [], u: [1] },
      rules: 3,
    },
    {
      name: 'objects',
      block: onFields({
        o: {
          minProperties: 1,
          maxProperties: 2,
          properties: { a: true, gone: false },
          additionalProperties: false,
          propertyNames: { maxLength: 5 },
        },
      }),
      input: SCHEMA_SAMPLE,
      rules: 5,
    },
    {
      name: 'members by pattern',
      block: onFields({
        o: {
          patternProperties: { '^a': { type: 'number' }, '^z': { type: 'number' } },
          additionalProperties: { type: 'string' },
        },
        p: { unevaluatedProperties: false },
      }),
      input: { o: { a: 1, b: 'x' }, p: {} },
      rules: 4,
      unproven: ['schema #/properties/o/patternProperties/^z/type'],
    },
    {
      name: 'not',
      block: {
        schema: {
          not: { required: ['x'] },
          properties: { s: { not: { pattern: '^TODO' } }, n: { not: { enum: [13] } } },
        },
      },
      input: SCHEMA_SAMPLE,
      rules: 3,
    },
    {
      name: 'a keyword for another type',
      block: onFields({ n: { type: 'number', maxLength: 3 } }),
      input: SCHEMA_SAMPLE,
      rules: 2,
      unproven: ['schema #/properties/n/maxLength'],
    },
    {
      name: 'a misspelt property',
      block: onFields({ statsu: { enum: ['x'] }, n: { minimum: 0 } }),
      input: SCHEMA_SAMPLE,
      rules: 2,
      unproven: ['schema #/properties/statsu/enum'],
    },
    {
      name: 'branches',
      block: {
        schema: {
          anyOf: [{ required: ['s'] }, { required: ['n'] }],
          properties: { s: { oneOf: [{ type: 'string', minLength: 2 }, { type: 'null' }] } },
        },
      },
      input: SCHEMA_SAMPLE,
      rules: 5,
    },
    {
      name: 'then and else',
      block: {
        schema: JSON.parse('{"if": {"required": ["s"]}, "then": {"required": ["n"]}, "else": {"required": ["never"]}}'),
      },
      input: SCHEMA_SAMPLE,
      rules: 2,
    },
    {
      name: 'a branch that no sample takes',
      block: { schema: JSON.parse('{"if": {"required": ["x"]}, "then": {"required": ["n"]}}') },
      input: SCHEMA_SAMPLE,
      rules: 1,
      unproven: ['schema #/then/required/n'],
    },
    {
      name: 'references, and no unused definition',
      block: {
        schema: {
          $ref: '#/$defs/node',
          $defs: {
            node: { required: ['id'], properties: { kids: { items: { $ref: '#/$defs/node' } }, id: { $ref: '#id' } } },
            id: { $anchor: 'id', type: 'string' },
            unused: { type: 'null' },
          },
        },
      },
      input: { id: 'a', kids: [{ id: 'b' }] },
      rules: 2,
    },
    {
      name: 'files',
      block: { schema: 's/top.json' },
      input: SCHEMA_SAMPLE,
      rules: 3,
      unproven: ['schema s/part.json#/definitions/o/properties/b/type'],
      others: {
        's/top.json': {
          $schema: 'http://json-schema.org/draft-07/schema#',
          $id: 'https://example.com/top',
          properties: { o: { $ref: 'part.json#/definitions/o' }, l: { items: [{ type: 'number' }] } },
        },
        's/part.json': { definitions: { o: { required: ['a'], properties: { b: { type: 'string' } } } } },
      },
    },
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

describe('prose', () =>
  proofCases('m.md', [
    { name: 'each title', block: { sections: ['Verdict', '## Risks', '/^Sour/'] }, input: MEMO, rules: 3 },
    {
      name: 'an outline',
      block: {
        sections: {
          required: ['Verdict', 'Risks'],
          optional: ['Sources', 'Notes', '/^Annex [A-Z]$/'],
          ordered: true,
          closed: true,
        },
      },
      input: MEMO,
      rules: 7,
    },
    {
      name: 'an order of one',
      block: { sections: { required: ['Verdict'], ordered: true } },
      input: MEMO,
      rules: 2,
      unproven: ['sections ordered'],
    },
    { name: 'a title at two levels', block: { sections: ['A'] }, input: '## A\n\nx\n\n### A\n\ny\n', rules: 1 },
    {
      name: 'a phrase in every spelling',
      block: { mention: ['kill criteria', '/\\$\\d+/', 'Memo'] },
      input: MEMO,
      rules: 3,
    },
    {
      name: 'forbidden phrases',
      block: { forbid: ['TODO', '*not*', '<b>', '/lorem\\s+ipsum|x{3}/i', '/^Note:/m', '/(?<=a)b{2}/', '/$^x/'] },
      input: MEMO,
      rules: 7,
      unproven: ['forbid /$^x/'],
    },
    {
      name: 'words and URLs',
      block: { words: { min: 10, max: 500, except: ['Memo'] }, urls: { min: 2, max: 4, hosts: 2 }, links: true },
      input: `${words(12)}\n\n${MEMO.replace(/^---.*?---/s, '')}`,
      rules: 6,
    },
    {
      name: 'in a section',
      block: {
        each: "section('Sources')",
        urls: { min: 1, hosts: 1 },
        words: { min: 1, max: 9 },
        forbid: ['x y'],
        mention: ['One'],
      },
      input: MEMO,
      rules: 6,
    },
    {
      name: 'table rows',
      block: {
        each: "section('Risks').rows",
        required: ['Cost'],
        absent: ['Owner'],
        allowed: ['Risk'],
        patterns: { Cost: '^\\$' },
        lengths: { Risk: { max: 9 } },
        unique: ['Risk'],
        assert: 'number(Cost) < 99',
        count: { min: 1, max: 4 },
      },
      input: MEMO,
      rules: 9,
    },
    {
      name: 'fields',
      block: { each: '$body.fields', required: ['Owner'], enums: { Owner: ['Ops'] }, types: { Due: 'date' } },
      input: MEMO,
      rules: 3,
    },
    {
      name: 'items',
      block: { each: "section('Risks').items", assert: 'checked', count: { min: 2 } },
      input: MEMO,
      rules: 2,
    },
    {
      name: 'subsections',
      block: {
        each: "section('Risks').children",
        count: { min: 1, max: 2 },
        assert: "title != 'Other'",
        unique: ['title'],
      },
      input: MEMO,
      rules: 4,
    },
    {
      name: 'expressions on sections',
      block: asserts(
        "section('Risks').words < 300",
        "words(section('Verdict')) > 5",
        "has(section('Sources'))",
        "!has(section('Draft'))",
        "section('Risks').code.length > 0",
        "section('Sources').urls.length < 5",
        "section('Verdict').title.includes(verdict)",
        "!$body.text.includes('maybe')",
        "section('Legal').level == 3",
        "section('Verdict').items.length == 0",
        "$body.urls.every(u => u.startsWith('https'))",
        "sections('Legal').length == 1",
      ),
      input: MEMO,
      rules: 12,
    },
    {
      name: 'banned sources',
      block: {
        each: '$body.urls',
        ...asserts("!$.includes('wiki.example')", '!$.matches(/utm_/)', "!$.startsWith('https://c.example')"),
      },
      input: 'See [x](https://a.example/x).',
      rules: 3,
    },
    {
      name: 'citations',
      block: {
        references: [
          {
            from: '$body.text.captures(/\\[(\\d+)\\]/).map(n => number(n))',
            to: "range(1, section('Sources').items.length)",
          },
        ],
      },
      input: MEMO,
      rules: 1,
    },
    {
      name: 'frontmatter and body together',
      block: asserts("verdict != 'stop' || $body.text.includes('hold')"),
      input: MEMO,
      rules: 1,
    },
  ]));

describe('other formats', () => {
  proofCases('a.json', [
    {
      name: 'prose in a field',
      block: {
        each: 'text',
        sections: ['A'],
        words: { min: 2, max: 9 },
        mention: ['two'],
        forbid: ['TODO'],
        urls: { min: 1 },
      },
      input: { text: '# A\r\n\r\none two https://a.example' },
      rules: 6,
    },
  ]);
  proofCases('a.txt', [
    {
      name: 'plain text',
      block: { forbid: ['*x*'], mention: ['b'], words: { max: 9 }, links: true },
      input: 'a b',
      rules: 4,
      unproven: ['links relative links'],
    },
  ]);
  proofCases('a.jsonl', [
    {
      name: 'rows',
      block: { required: ['id'], unique: ['id'], count: { min: 2, max: 3 }, assert: 'id < 9' },
      input: '{"id":1}\n{"id":2}\n',
      rules: 5,
    },
  ]);
  proofCases('a.yaml', [
    {
      name: 'one YAML document',
      block: { required: ['a.x', 'b.x'], unique: ['id'] },
      input: 'id: 1\na: &a {x: 1}\nb: *a\n',
      rules: 3,
    },
  ]);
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

test.each([
  {
    files: { 'b.json': { required: ['x'] } },
    reason: 'none has a file that matches `b.json`',
    remedy: 'Add a fixture',
  },
  {
    files: { 'a.json': { when: { status: 'sent' }, rules: [{ each: 'l[]', required: ['x'] }] } },
    reason: 'none has a record for which status is "sent"',
    remedy: 'Add a fixture',
  },
  {
    files: {
      'a.json': {
        when: { status: 'draft' },
        required: ['l'],
        rules: [{ each: 'l[]', where: 'x > 1', required: ['x'] }],
      },
    },
    reason: 'none has a record in `l[]` where `x > 1`',
    remedy: 'Add a fixture',
  },
  {
    files: { 'a.json': { enums: { statsu: ['x'] } } },
    reason: 'none has `statsu` (did you mean `status`?)',
    remedy:
      '{"file": "a.json", "set": {"statsu": …}, "expect": "enums"} under "mutations" in fixtures/good/expected.json',
  },
  {
    files: { 'a.json': { id: 'idle', assert: 'status == status' } },
    reason: 'Nothing made it fire, in ',
    remedy: '"expect": "idle"',
  },
  { files: { 'a.json': { lengths: { l: { min: 0 } } } }, reason: 'nothing can count less than 0', remedy: 'Remove it' },
])('says why a rule is unproven: $files', ({ files, reason, remedy }) => {
  const { rules } = mutationOf(
    { files: { '*.json': { required: ['status'] }, ...files } },
    { 'a.json': { status: 'draft', l: [] } },
  );
  expect(rules.flatMap(({ unproven }) => unproven ?? [])).toEqual([
    { reason: expect.stringContaining(reason), remedy: expect.stringContaining(remedy) },
  ]);
});

proofCases('a.md', [
  {
    name: 'rules on evidence',
    block: {
      states: ['Score: {72}/100', "Verdict: {'go'}"],
      totals: ['Cost'],
      facts: [{ rows: "[{ town: 'Ayr', crates: 4 }]", name: 'town', fields: ['crates'] }],
      grounded: { figures: '[72]', dates: '[1]', quotes: '[1]', urls: '[1]' },
      ran: ['npm test'],
    },
    input: 'Score: 72/100. Verdict: go.\n\n| Item | Cost |\n|-|-|\n| a | 1 |\n| Total | 1 |\n',
    rules: 9,
    unproven: ['ran npm test'],
  },
  { name: 'strict links and tables', block: { links: 'strict', tables: true }, input: 'Text.\n', rules: 5 },
]);

describe('changes', () => {
  const input = [
    { id: 1, title: 'a', status: 'todo', proof: '' },
    { id: 2, title: 'b', status: 'done', proof: 'ran' },
  ];
  const keyed = (block) => ({ each: '[]', key: 'id', ...block });
  proofCases('a.json', [
    { name: 'keep and frozen', block: keyed({ keep: true, frozen: ['title'] }), input, rules: 3 },
    {
      name: 'editable and transitions',
      block: keyed({ editable: ['status'], transitions: { status: { todo: ['done'] } } }),
      input,
      rules: 3,
    },
    {
      name: 'a frozen path that no record has',
      block: keyed({ frozen: ['typo'] }),
      input,
      rules: 2,
      unproven: ['frozen typo'],
    },
    { name: 'a list that only grows', block: { each: '[]', append_only: true }, input, rules: 1 },
    { name: 'a file that must stay', block: { keep: true }, input, rules: 1 },
    {
      name: 'a number that only rises',
      block: { assert: '$before == null || n >= $before.n' },
      input: { n: 4 },
      rules: 1,
    },
    {
      name: 'rules on new records, and on changed ones',
      block: keyed({
        rules: [
          { when: '$before == null', enums: { status: ['todo', 'done'] } },
          { when: '$before != null && status != $before.status', assert: 'proof != $before.proof' },
        ],
      }),
      input,
      rules: 3,
    },
  ]);
  proofCases('a.md', [{ name: 'a log', block: { append_only: true }, input: '# Log\n\n- One.\n', rules: 1 }]);
  test('a key on whole files', () => {
    const result = mutationOf({ files: { '*.md': { key: 'id', keep: true } } }, { 'a.md': '---\nid: 1\n---\n' });
    expect(result.rules.map(({ unproven }) => unproven)).toEqual([undefined, undefined]);
  });
});

test('every directive that can fail is proven in this file', () => {
  const text = readFileSync('test/commands/mutate/aimed.test.ts', 'utf8');
  expect(allDirectives().filter(({ key }) => !text.includes(`${key}: `))).toEqual([]);
});

test.each([/^\d{3}-[^a-z]+$/, /(a|b)\1c?/, /\p{Script=Han}{2}/u, /^(?=.*x)a.*$/, /\bfoo\b|bar/i, /(?<n>z)\k<n>/, /\s/])(
  'a sample matches %s',
  (regex) => {
    const samples = samplesOf(regex);
    expect(samples.length).toBeGreaterThan(0);
    for (const project of samples) expect(project).toMatch(regex);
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
