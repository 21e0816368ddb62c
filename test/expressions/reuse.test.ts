// Results are remembered to keep the work linear. That must never change one.
import { describe, expect, test } from 'vitest';
import { compileExpression } from '../../src/expressions/compile.js';
import { Corrections } from '../../src/expressions/corrections.js';
import { footprintOf } from '../../src/expressions/footprint.js';
import { descendantsOf } from '../../src/expressions/syntax.js';
import { Place } from '../../src/model/place.js';
import { ListValue, Value } from '../../src/model/value.js';
import { expectHolds } from '../support/expressions.js';
import { fileCases, findingsOf } from '../support/memory.js';

function compile(source) {
  const names = {
    lets: new Map(),
    constants: new Map([['table', new Value({})]]),
    usage: { parents: 0, reach: 'own file' },
  };
  for (const [name, text] of Object.entries({ named: 'p.q', open: 'p.*' }))
    names.lets.set(name, { name, owner: names, expression: compileExpression(text, names) });
  return compileExpression(source, names).node;
}

// biome-ignore format: one case a line
test.each([
  ['a + 1', []],
  ['a in $root.l[].id', ['$root.l[].id: file']],
  ['$root.l[a]', []],
  ['table[a] + length(table)', ['length(table): ']],
  ['a in table', ['table: ']],
  ['a + (1 + 2)', ['1 + 2: ']],
  ['a + $parent.n + named', ['$parent.n: parent']],
  ['a + named.x', ['named.x: named']],
  ["a + read('b').n", ["read('b').n: b"]],
  ["a + read($file.name).n + read(a).n + read(1).n", ['read($file.name).n: file', 'read(1).n: file']],
  ["$root.n + read('b').n", ["$root.n + read('b').n: file,b", "read('b').n: b"]],
  ["section('A').words + section($body, 'A').words", ["section($body, 'A').words: file"]],
  ['l.map(x => x + sum(l))', ['sum(l): record']],
  ['l.map(x => l.map(y => y + x * 2))', ['l: record', 'x * 2: 0']],
  ['l.map((x, i) => x.map(y => y + (i + x.n)))', ['i + x.n: 1,0']],
  ['a + sum($root.l.map((x, i) => x + i))', ['sum($root.l.map((x, i) => x + i)): file']],
  ['l.map(x => [x, -$root.a, x ? $root.b : {k: $root.c}])', ['-$root.a: file', '$root.b: file', '{k: $root.c}: file']],
])('what is remembered in %s', (source, expected) => {
  const reused = descendantsOf(compile(source)).filter(({ kind }) => kind === 'reused');
  expect(reused.map(({ text, dependencies }) => `${text}: ${dependencies.map((each) => each.name ?? each.filePath ?? each)}`)).toEqual(expected);
});

// biome-ignore format: one case a line
test.each([
  ['a.b + l[].c + l[0]', ['a', 'b', 'l', 'c'], false],
  ['o.*', ['o'], true],
  ['o.*.n', ['o', 'n'], false],
  ['o[k]', ['o', 'k'], true],
  ['o[k].n', ['o', 'n', 'k'], false],
  ['l[]', ['l'], false],
  ['keys(o)', ['o'], true],
  ['length(o)', ['o'], false],
  ['named + a', ['a', 'p', 'q'], false],
  ['named + open', ['p', 'q'], true],
])('the footprint of %s', (source, keys, isOpen) => expect(footprintOf(compile(source), new Map())).toEqual({ keys, isOpen }));

describe('a correction', () => {
  const recordOf = (data) => new Value(data, new Place({ path: 'a' }));
  const correct = (corrections, holder, key, right) =>
    corrections.apply({ holder, key, value: holder.member(key), place: holder.place.child(key) }, right);

  // biome-ignore format: one case a line
  test.each([
    ['a', 2, 'a', true], ['a', 2, 'b', false], ['a', 2, 'o.*', true], ['none', 2, 'b', false],
    ['a', [], 'b', true], ['a', {}, 'b', true], ['o', 1, 'b', true], ['l', 1, 'b', true],
  ])('of %s to %j bears on %s: %s', (key, right, source, expected) => {
    const [corrections, record, node] = [new Corrections(), recordOf({ a: 1, o: {}, l: [] }), compile(source)];
    expect(corrections.mayHaveChanged(node, 0, true)).toBe(false);
    correct(corrections, record, key, right);
    const since = corrections.clock;
    expect([corrections.mayHaveChanged(node, 0, false), corrections.mayHaveChanged(node, 0, true)]).toEqual([expected, true]);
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

// biome-ignore format: one case a line
describe('what is remembered is forgotten in time', () => fileCases('a.json', [
  ['a let after a correction', { let: { twice: 'a * 2' }, computed: { before: 'twice', a: '2', after: 'twice' } }, { before: 2, a: 1, after: 4 }, ['3 computed a']],
  ['an object compared whole', { let: { same: 'o == p' }, computed: { before: 'same', 'o.x': '2', after: 'same' } }, { before: false, o: { x: 1 }, p: { x: 2 }, after: true }, ['4 computed o.x']],
  ['a list compared whole, behind another let', { let: { same: 'l == m', again: 'same' }, computed: { before: 'again', 'l[0].x': '2', after: 'again' } }, { before: false, l: [{ x: 1 }], m: [{ x: 2 }], after: true }, ['5 computed l[0].x']],
  ['the record itself', { each: 'n', computed: { $: '2' }, assert: '$ == 1' }, { n: 1 }, ['2 computed n']],
  ['a let of each level', { let: { top: 'n' }, rules: [{ each: 'l[]', let: { own: 'n' }, assert: 'top + own == sum' }] }, { n: 1, l: [{ n: 2, sum: 3 }, { n: 5, sum: 6 }] }, []],
  ['the parent', { each: 'l[]', rules: [{ each: 'm[]', assert: '$ == $parent.n + 0' }] }, { l: [{ n: 1, m: [1] }, { n: 2, m: [2] }] }, []],
  ['a correction through a let is told', { let: { twice: 'a * 2' }, computed: { a: '2', b: 'twice + 0' } }, { a: 1, b: 0 }, ['2 computed a', '3 computed b | with twice = 4 (after the other corrections)']],
  ['a let points at its first field', { let: { big: 'n > 5' }, assert: 'big || false' }, { x: 1, n: 1 }, ['3 assert n | but big = false']],
  ['has asks of a let what it asks of its path', { let: { gone: 'a.b', there: 'n' }, assert: '!has(gone) && has(there) && has(l[]) && !has(l[].x) && has(l)' }, { n: 1, l: [{ x: 1 }, {}] }, []],
]));

test.each([
  'l.map(x => l.map(y => y + x * 2)) == [[3, 4], [5, 6]]',
  "section('A')?.section('None')?.words == null && !has(section('None').section('B')) && !has(section(section('None'), 'B'))",
  'gone?.map(x => x).length == null',
  "l.map((x, i) => [x].some(y => i == 1)) == [false, true] && 2 ** 2 ** 3 == 256 && '\\u{1F600}\\u00e9' == '😀é'",
  "min(1, 1.0, 2) == 1 && clamp(1, 1, 1) == 1 && band(2, {a: 2, b: 2, c: 1}) == 'a' && number(' $-1,000,000 ') == -1000000",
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
