import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadFixture } from '../../../src/fixtures/fixture.js';
import { projectOf, ROOT } from '../../support/memory.js';
import { mutationOf, nameOfRule } from '../../support/mutation.js';

const CONTRACT = `contract: 1
files:
  a.md:
    required:
      - a
      - b
    nested_required:
      o:
        - x
        - y
    one_of: [[a, b], [c]]
    allowed: [p, q]
    words:
      min: 1
      max: 9
    urls:
      min: 1
      hosts: 2
    rules:
      - each: l[]
        where: $ > 0
        count: { max: 1 }
folders:
  .: { only: [a.md, b.md] }
`;

test('each single rule has a name and a line', () => {
  const files = { 'a.md': '---\na: 1\nb: 1\no: {x: 1, y: 1}\np: 1\n---\nSee https://a.example https://b.example' };
  const { rules } = mutationOf({}, files, {
    'contract.json': { abi: [] },
    'contract.yaml': CONTRACT.replace('l[]', 'l ?? []'),
  });
  expect(rules.map((result) => `${result.rule.line} ${nameOfRule(result)}`)).toEqual([
    '5 required a',
    '6 required b',
    '9 required o.x',
    '10 required o.y',
    '11 one_of (a, b) or (c)',
    '12 allowed p, q',
    '14 words min 1',
    '15 words max 9',
    '17 urls min 1',
    '18 urls hosts 2',
    '22 count l ?? [] where $ > 0 max 1',
    '24 only a.md, b.md',
  ]);
});

test.each([
  {
    block: { urls: { min: 1, max: 3, hosts: 2 } },
    content: 'https://a.example/1 https://a.example/2',
    unproven: ['urls min 1', 'urls max 3'],
  },
  { block: { urls: { min: 1, max: 3, hosts: 2 } }, content: 'None.', unproven: ['urls max 3'] },
  { block: { urls: { max: 1, hosts: 2 } }, content: 'https://a.example https://b.example', unproven: ['urls hosts 2'] },
  { block: { words: { min: 2, max: 3 } }, content: 'One', unproven: ['words max 3'] },
  { block: { computed: { a: '1' } }, content: 'No frontmatter.', unproven: ['computed a'] },
  {
    block: { types: { 'a.b': 'string' }, ranges: { a: { min: 0 } } },
    content: '---\na: x\n---\n',
    unproven: ['types a.b', 'ranges a min 0'],
  },
])('a broken fixture proves only what it breaks: $block', ({ block, content, unproven }) => {
  const others = { 'fixtures/bad/a.md': content, 'fixtures/bad/expected.json': { errors: 1 } };
  const { rules } = mutationOf({ files: { 'a.md': block, 'b.json': { absent: ['x'] } } }, { 'b.json': {} }, others);
  expect(rules.filter((result) => result.unproven).map(nameOfRule)).toEqual(unproven);
});

function sampleOf(contract, files) {
  const project = projectOf({
    'contract.json': { contract: 1, ...contract },
    ...Object.fromEntries(Object.entries(files).map(([name, content]) => [`fixtures/f/${name}`, content])),
  });
  return loadFixture(project, project.contractFor().contract, join(ROOT, 'fixtures/f')).loaded;
}

test('mutants stack, each on its own file, and leave the sample as it was', () => {
  const project = sampleOf(
    { files: { 'm.md': { absent: ['x'] } } },
    { 'm.md': '---\nn: 1\n---\nold', 'a.json': { n: 1 }, 'd/b.json': {} },
  );
  const first = project.mutated([
    { kind: 'set', file: 'm.md', keys: ['n'], data: 2 },
    { kind: 'remove', file: 'a.json', keys: ['n'] },
    { kind: 'delete', file: 'd' },
    { kind: 'remove', file: 'none', keys: [] },
  ]);
  const second = first.mutated([{ kind: 'splice', file: 'm.md', start: 13, end: 16, text: 'new' }]);
  const view = (each) => [
    each.open('m.md').data,
    each.open('m.md').body.prose.text,
    each.open('a.json').data,
    each.open('d/b.json')?.data,
    each.open('d'),
  ];
  expect([project, second].map(view)).toEqual([
    [{ n: 1 }, 'old', { n: 1 }, {}, undefined],
    [{ n: 2 }, 'new', {}, undefined, undefined],
  ]);
  expect(project.mutated([{ kind: 'delete', file: 'd' }]).open('a.json')).toBe(project.open('a.json'));
});

test('a file of rows that loses them is read anew', () => {
  const project = sampleOf({ files: { 'r.yaml': { absent: ['x'] } } }, { 'r.yaml': 'a: 1\n---\na: 2\n---\na: 3\n' });
  const keep = (count) =>
    project.mutated([{ kind: 'set', file: 'r.yaml', keys: [], data: [{ a: 1 }, { a: 2 }].slice(0, count) }]);
  expect([keep(2).open('r.yaml').data, keep(1).open('r.yaml').data, keep(0).findings()[0].code]).toEqual([
    [{ a: 1 }, { a: 2 }],
    { a: 1 },
    'parse',
  ]);
});

test('a mutant that runs into a limit leaves no correction behind', () => {
  const project = sampleOf(
    { files: { 'a.json': { computed: { 'o.n': 'k', big: '10 ** k' } } } },
    { 'a.json': { k: 1, o: { n: 1 }, big: 10 } },
  );
  expect(
    project
      .mutated([{ kind: 'set', file: 'a.json', keys: ['k'], data: 5000 }])
      .findings()
      .map(({ code }) => code),
  ).toEqual(['limit']);
  expect(project.findings()).toEqual([]);
});
