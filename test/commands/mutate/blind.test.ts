import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { gapsOf } from '../../../src/commands/mutate/gaps.js';
import { withField } from '../../../src/model/mutant.js';
import { findingsOf } from '../../support/memory.js';
import { mutationOf } from '../../support/mutation.js';
import { forMany, forSome } from '../../support/property.js';

const list = (mutants) => mutants.map(({ path, operator }) => `${operator} ${path}`.trimEnd());
const survivorsOf = (...args) => list(mutationOf(...args).mutants.filter(({ killer }) => !killer));

test('every field and section is mutated, and no file that the contract does not name', () => {
  const { mutants } = mutationOf(
    { files: { 'a.md': { required: ['n'] } } },
    { 'a.md': '---\nn: 1\nl: [null]\n---\n# A\n## B\n', 'logo.png': Buffer.from([0, 255]), '.hidden': '' },
  );
  expect(list(mutants)).toEqual([
    'remove n',
    'null n',
    'retype n',
    'nudge n',
    'remove l',
    'null l',
    'retype l',
    'remove l[0]',
    'retype l[0]',
    'remove-section # A',
    'remove-section ## B',
    'remove-file',
  ]);
});

test('a contract that pins everything scores 100', () => {
  const contract = {
    files: { 'a.json': { required: ['n'], enums: { n: [1] } } },
    folders: { '.': { contains: ['a.json'] } },
  };
  expect(mutationOf(contract, { 'a.json': { n: 1 } })).toMatchObject({ score: 100, caught: 5 });
});

test('a warning kills nothing', () => {
  expect(
    mutationOf({ files: { 'a.json': { severity: 'warning', enums: { n: [1] } } } }, { 'a.json': { n: 1 } }).score,
  ).toBe(0);
});

test('rules that read the file from elsewhere kill too', () => {
  const contract = {
    files: { 'x/b.json': { assert: "read('/y/a.json').n == 1" } },
    folders: { '.': { assert: "files('*/b.json').length == 1" } },
  };
  expect(survivorsOf(contract, { 'y/a.json': { n: 1 }, 'x/b.json': {} })).toEqual([]);
});

test('a long list is mutated in its first hundred elements, and wherever a new field turns up', () => {
  const paths = mutationOf(
    { files: { 'a.json': { required: ['l'] } } },
    { 'a.json': { l: [...Array(200).fill({ a: 1 }), { b: 1 }] } },
  ).mutants.map(({ path }) => path);
  expect(['l[99].a', 'l[100].a', 'l[200].b'].map((path) => paths.includes(path))).toEqual([true, false, true]);
});

const RECORD = {
  n: 1,
  on: true,
  day: '2026-01-01',
  context: 'https://example.com',
  'odd key.': 0.5,
  rows: [{ kind: 'a', note: 'x' }, { kind: 'a' }],
};

test.each([
  { name: 'a.json', content: RECORD },
  { name: 'a.jsonl', content: `${JSON.stringify(RECORD)}\n`.repeat(3) },
  { name: 'a.md', content: `---\n${stringify(RECORD)}---\n## Plan: go\n\nx\n` },
])('in $name, the directive advised catches its mutant', ({ name, content }) => {
  const run = (block) =>
    mutationOf({ files: { [name]: { absent: ['zzz'], rules: block && [block] } } }, { [name]: content });
  const advised = gapsOf(run()).flatMap(({ survivors, advice }) =>
    survivors.map((mutant) => [mutant, advice.get(mutant.operator)]),
  );
  const complete = advised.filter(([{ operator }, advice]) => operator !== 'remove-file' && !advice.includes('…'));
  expect(complete.length).toBeGreaterThan(20);
  const mutantsUnder = new Map(
    [...new Set(complete.map(([, advice]) => advice))].map((advice) => [advice, run(parse(advice)).mutants]),
  );
  for (const [{ path, operator }, advice] of complete) {
    const again = mutantsUnder.get(advice).find((mutant) => mutant.path === path && mutant.operator === operator);
    expect(again.killer, `${advice} on ${operator} ${path}`).toBeDefined();
  }
  expect(advised.map(([, advice]) => advice)).toContain('conditional: [{ when: …, required: ["rows[].note"] }]');
});

test('a mutant is killed exactly if the file, written out, has an error', () => {
  const block = {
    required: ['l'],
    types: { 'l[].b': 'boolean' },
    computed: { total: 'sum(l[]?.n)' },
    unique: ['l[]?.s'],
  };
  const element = fc.record(
    { n: fc.integer({ min: -2, max: 2 }), b: fc.boolean(), ['__proto__']: fc.constant('x') },
    { requiredKeys: [], noNullPrototype: true },
  );
  forMany(fc.array(element, { maxLength: 2 }), (elements) => {
    const data = {
      l: elements.map((each, index) => ({ ...each, s: 'x'.repeat(index) })),
      total: elements.reduce((sum, { n = 0 }) => sum + n, 0),
    };
    const { mutants } = mutationOf({ files: { 'a.json': block } }, { 'a.json': data });
    for (const { patch, killer } of mutants.filter(({ patch }) => patch.keys).slice(0, 12)) {
      expect(killer !== undefined).toBe(
        findingsOf({ files: { 'a.json': block } }, { 'a.json': withField(data, patch.keys, patch.data) }).length > 0,
      );
    }
  });
});

test.each([
  {
    files: { 'a.json': { x: null } },
    second: { 'a.json': { x: 1 } },
    expected: ['required: [x], nullable: [x]', 'none: a good sample has null here too'],
  },
  {
    files: { 'a.json': { x: 'a' } },
    second: { 'a.json': { x: 1 } },
    expected: ['none: a good sample has a number here too'],
  },
  {
    files: { 'a.md': '# A\nx\n# /b/\nx\n# E\n' },
    second: { 'a.md': '# /b/\nx\n# E\n' },
    expected: [
      'conditional: [{ when: …, sections: [A] }]',
      'sections: ["/^/b/$/"]',
      'conditional: [{ when: …, sections: [E] }]',
    ],
  },
  { files: { 'a.json': {} }, second: { 'a.json': {} }, expected: ['contains: [a.*]'] },
  { files: { 'a.json': { x: 1 } }, second: { 'a.json': {} }, expected: ['conditional: [{ when: …, required: [x] }]'] },
])('advice keeps good samples good: $files', ({ files, second, expected }) => {
  const others = Object.fromEntries(
    Object.entries(second).map(([name, content]) => [`fixtures/other/${name}`, content]),
  );
  const result = mutationOf({ files: { 'a.*': { absent: ['zzz'] } } }, files, others);
  expect(gapsOf(result).flatMap(({ advice }) => [...advice.values()])).toEqual(expect.arrayContaining(expected));
});

test('whatever is advised outright, the good samples pass it', () => {
  const key = fc.constantFrom('a', 'status', 'x.y', '', '*', '__proto__');
  const scalar = fc.constantFrom(null, true, 1, 2.5, '', 'on', 'off', '2026-01-02', 'https://example.com');
  const flat = fc.dictionary(key, scalar, { maxKeys: 3 });
  const record = fc.dictionary(key, fc.oneof(scalar, flat, fc.array(fc.oneof(scalar, flat), { maxLength: 3 })));
  forSome(record, record, (first, second) => {
    const [one, two] = [first, second].map((each) => JSON.stringify(each));
    const contract = { files: { 'a.json': { absent: ['zzz'] } } };
    const gaps = gapsOf(mutationOf(contract, { 'a.json': one }, { 'fixtures/other/a.json': two }));
    const outright = gaps
      .flatMap(({ advice }) => [...advice.values()])
      .filter((text) => !/…|^none|^contains/.test(text));
    for (const advice of new Set(outright)) {
      const findings = findingsOf(
        { files: { '*/a.json': parse(`{ ${advice} }`) } },
        { '1/a.json': one, '2/a.json': two },
      );
      expect(findings, advice).toEqual([]);
    }
  });
});
