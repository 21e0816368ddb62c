// Results are remembered to keep the work linear. That must never change one.
import { describe, expect, test } from 'vitest';
import { Corrections } from '../../src/expressions/corrections.js';
import { footprintOf } from '../../src/expressions/footprint.js';
import { descendantsOf } from '../../src/expressions/syntax.js';
import { Place } from '../../src/model/place.js';
import { ListValue, Value } from '../../src/model/value.js';
import { compiled, expectHolds } from '../support/expressions.js';
import { fileCases, findingsOf } from '../support/memory.js';

const compile = (source) => compiled(source, { constants: { table: {} }, lets: { named: 'p.q', open: 'p.*' } }).node;

test.each([
  { source: 'a + 1', expected: [] },
  { source: 'a in $root.l[].id', expected: ['$root.l[].id: file'] },
  { source: '$root.l[a]', expected: [] },
  { source: 'table[a] + length(table)', expected: ['length(table): '] },
  { source: 'a in table', expected: ['table: '] },
  { source: 'a + (1 + 2)', expected: ['1 + 2: '] },
  { source: 'a + $parent.n + named', expected: ['$parent.n: parent'] },
  { source: 'a + named.x', expected: ['named.x: named'] },
  { source: "a + read('b').n", expected: ["read('b').n: b"] },
  {
    source: 'a + read($file.name).n + read(a).n + read(1).n',
    expected: ['read($file.name).n: file', 'read(1).n: file'],
  },
  { source: "$root.n + read('b').n", expected: ["$root.n + read('b').n: file,b", "read('b').n: b"] },
  { source: "section('A').words + section($body, 'A').words", expected: ["section($body, 'A').words: file"] },
  { source: 'l.map(x => x + sum(l))', expected: ['sum(l): record'] },
  { source: 'l.map(x => l.map(y => y + x * 2))', expected: ['l: record', 'x * 2: 0'] },
  { source: 'l.map((x, i) => x.map(y => y + (i + x.n)))', expected: ['i + x.n: 1,0'] },
  { source: 'a + sum($root.l.map((x, i) => x + i))', expected: ['sum($root.l.map((x, i) => x + i)): file'] },
  {
    source: 'l.map(x => [x, -$root.a, x ? $root.b : {k: $root.c}])',
    expected: ['-$root.a: file', '$root.b: file', '{k: $root.c}: file', '$root.c: file'],
  },
])('what is remembered in $source', ({ source, expected }) => {
  const reused = descendantsOf(compile(source)).filter(({ kind }) => kind === 'reused');
  expect(
    reused.map(
      ({ text, dependencies }) => `${text}: ${dependencies.map((each) => each.name ?? each.filePath ?? each)}`,
    ),
  ).toEqual(expected);
});

test.each([
  { source: 'a.b + l[].c + l[0]', keys: ['a', 'b', 'l', 'c'], isOpen: false },
  { source: 'o.*', keys: ['o'], isOpen: true },
  { source: 'o.*.n', keys: ['o', 'n'], isOpen: false },
  { source: 'o[k]', keys: ['o', 'k'], isOpen: true },
  { source: 'o[k].n', keys: ['o', 'n', 'k'], isOpen: false },
  { source: 'l[]', keys: ['l'], isOpen: false },
  { source: 'keys(o)', keys: ['o'], isOpen: true },
  { source: 'length(o)', keys: ['o'], isOpen: false },
  { source: 'named + a', keys: ['a', 'p', 'q'], isOpen: false },
  { source: 'named + open', keys: ['p', 'q'], isOpen: true },
])('the footprint of $source', ({ source, keys, isOpen }) =>
  expect(footprintOf(compile(source), new Map())).toEqual({ keys, isOpen }),
);

describe('a correction', () => {
  const recordOf = (data) => new Value(data, new Place({ path: 'a' }));
  const correct = (corrections, holder, key, right) =>
    corrections.apply({ holder, key, value: holder.member(key), place: holder.place.child(key) }, right);

  test.each([
    { key: 'a', right: 2, source: 'a', expected: true },
    { key: 'a', right: 2, source: 'b', expected: false },
    { key: 'a', right: 2, source: 'o.*', expected: true },
    { key: 'none', right: 2, source: 'b', expected: false },
    { key: 'a', right: [], source: 'b', expected: true },
    { key: 'a', right: {}, source: 'b', expected: true },
    { key: 'o', right: 1, source: 'b', expected: true },
    { key: 'l', right: 1, source: 'b', expected: true },
  ])('of $key to $right bears on $source: $expected', ({ key, right, source, expected }) => {
    const [corrections, record, node] = [new Corrections(), recordOf({ a: 1, o: {}, l: [] }), compile(source)];
    expect(corrections.mayHaveChanged(node, 0, true)).toBe(false);
    correct(corrections, record, key, right);
    const since = corrections.clock;
    expect([corrections.mayHaveChanged(node, 0, false), corrections.mayHaveChanged(node, 0, true)]).toEqual([
      expected,
      true,
    ]);
    correct(corrections, record, 'unrelated', 1);
    expect(corrections.mayHaveChanged(node, since, false)).toBe(source === 'o.*');
    corrections.undoAll();
    expect([corrections.mayHaveChanged(node, since, false), record.data]).toEqual([expected, { a: 1, o: {}, l: [] }]);
  });

  test('marks its field, and the list whose element it is, until it is undone', () => {
    const [corrections, record] = [new Corrections(), recordOf({ a: 1, b: 1, l: [1] })];
    const [a, b, list] = ['a', 'b', 'l'].map((key) => record.member(key));
    const marked = () =>
      [a, b, list, record, new ListValue([b, a]), new Value(1)].map((value) => corrections.isCorrected(value));
    for (const right of [2, 3]) corrections.apply({ holder: record, key: 'a', value: a, place: a.place }, right);
    const since = corrections.clock;
    correct(corrections, list, 0, 5);
    expect([marked(), a.data, corrections.mayHaveChanged(compile('b'), since, false)]).toEqual([
      [true, false, true, false, true, false],
      3,
      true,
    ]);
    corrections.undoAll();
    expect([marked().includes(true), a.data, record.data]).toEqual([false, 1, { a: 1, b: 1, l: [1] }]);
  });
});

describe('what is remembered is forgotten in time', () =>
  fileCases('a.json', [
    {
      name: 'a let after a correction',
      block: { let: { twice: 'a * 2' }, computed: { before: 'twice', a: '2', after: 'twice' } },
      input: { before: 2, a: 1, after: 4 },
      findings: [{ line: 3, code: 'computed', path: 'a' }],
    },
    {
      name: 'an object compared whole',
      block: { let: { same: 'o == p' }, computed: { before: 'same', 'o.x': '2', after: 'same' } },
      input: { before: false, o: { x: 1 }, p: { x: 2 }, after: true },
      findings: [{ line: 4, code: 'computed', path: 'o.x' }],
    },
    {
      name: 'a list compared whole, behind another let',
      block: { let: { same: 'l == m', again: 'same' }, computed: { before: 'again', 'l[0].x': '2', after: 'again' } },
      input: { before: false, l: [{ x: 1 }], m: [{ x: 2 }], after: true },
      findings: [{ line: 5, code: 'computed', path: 'l[0].x' }],
    },
    {
      name: 'the record itself',
      block: { each: 'n', computed: { $: '2' }, assert: '$ == 1' },
      input: { n: 1 },
      findings: [{ line: 2, code: 'computed', path: 'n' }],
    },
    {
      name: 'a let of each level',
      block: { let: { top: 'n' }, rules: [{ each: 'l[]', let: { own: 'n' }, assert: 'top + own == sum' }] },
      input: {
        n: 1,
        l: [
          { n: 2, sum: 3 },
          { n: 5, sum: 6 },
        ],
      },
      findings: [],
    },
    {
      name: 'the parent',
      block: { each: 'l[]', rules: [{ each: 'm[]', assert: '$ == $parent.n + 0' }] },
      input: {
        l: [
          { n: 1, m: [1] },
          { n: 2, m: [2] },
        ],
      },
      findings: [],
    },
    {
      name: 'a correction through a let is told',
      block: { let: { twice: 'a * 2' }, computed: { a: '2', b: 'twice + 0' } },
      input: { a: 1, b: 0 },
      findings: [
        { line: 2, code: 'computed', path: 'a' },
        { line: 3, code: 'computed', path: 'b', says: 'with twice = 4 (after the other corrections)' },
      ],
    },
    {
      name: 'a let points at its first field',
      block: { let: { big: 'n > 5' }, assert: 'big || false' },
      input: { x: 1, n: 1 },
      findings: [{ line: 3, code: 'assert', path: 'n', says: 'but big = false' }],
    },
    {
      name: 'has asks of a let what it asks of its path',
      block: {
        let: { gone: 'a.b', there: 'n' },
        assert: '!has(gone) && has(there) && has(l[]) && !has(l[].x) && has(l)',
      },
      input: { n: 1, l: [{ x: 1 }, {}] },
      findings: [],
    },
  ]));

test.each([
  'l.map(x => l.map(y => y + x * 2)) == [[3, 4], [5, 6]]',
  "section('A')?.section('None')?.words == null && !has(section('None').section('B')) && " +
    "!has(section(section('None'), 'B'))",
  'gone?.map(x => x).length == null',
  "l.map((x, i) => [x].some(y => i == 1)) == [false, true] && 2 ** 2 ** 3 == 256 && '\\u{1F600}\\u00e9' == '😀é'",
  "min(1, 1.0, 2) == 1 && clamp(1, 1, 1) == 1 && band(2, {a: 2, b: 2, c: 1}) == 'a' && " +
    "number(' $-1,000,000 ') == -1000000",
  `[${Array(150).fill(1)}].length == 150`,
])('%s', (expression) => expectHolds(expression, { 'a.md': '---\nl: [1, 2]\n---\n# A\n' }));

test("a file that is read from two folders is each folder's own", () => {
  const files = { 'x/a.json': { n: 1 }, 'x/b.json': { n: 1 }, 'y/a.json': { n: 2 }, 'y/b.json': { n: 2 } };
  expect(
    findingsOf(
      { files: { 'a.json': { assert: "n == read('b.json').n && n == $root.n + 0 && n == read('b' + '.json').n" } } },
      files,
    ),
  ).toEqual([]);
});
