// What the first pass decides by itself. The rest it must leave to the full evaluator, which is slower.
import { expect, test } from 'vitest';
import { plainForm } from '../../src/expressions/plain.js';
import { withLets } from '../../src/expressions/scope.js';
import { compiled, scopeOn } from '../support/expressions.js';

const RECORD = {
  n: 2,
  s: 'ab',
  t: true,
  f: false,
  none: null,
  o: { k: 1, length: 7, k$: 4, $body: 1 },
  l: [1, 2],
  rows: [
    { v: 1, l: [1, 2] },
    { v: 2, l: [3] },
  ],
  years: { b: 1, 2026: 2 },
  holes: [{ v: 1 }, {}],
};

const LETS = {
  twice: 'n * 2',
  more: 'twice + 1',
  vs: 'rows.map(r => r.v)',
  first: 'a',
  whole: '$root',
  absent: 'gone',
};

function plainly(source, scope = scopeOn({ 'a.json': RECORD })) {
  const expression = compiled(source, { constants: { ten: 10 }, lets: LETS });
  return plainForm(expression)(withLets(scope, expression.owner));
}

test.each([
  ['7', 7],
  ['ten', 10],
  ['[1, ten]', [1, 10]],
  ['$', RECORD],
  ['o.k', 1],
  ['o.k$', 4],
  ['l.length', 2],
  ['o.length', 7],
  ['rows[].v', [1, 2]],
  ['rows[].l', [[1, 2], [3]]],
  ['rows[].l[]', [1, 2, 3]],
  ['-n', -2],
  ['!f', true],
  ['n * ten + 1', 21],
  ["s + 'c'", 'abc'],
  ['n in [1, 2]', true],
  ['has(o.k)', true],
  ['has(o.gone)', false],
  ['has(none.k)', false],
  ['gone ?? 5', 5],
  ['gone ?? lost ?? 5', 5],
  ['n ?? $root.n', 2],
  ['t && f', false],
  ['t && t', true],
  ['f && gone', false],
  ['f || t', true],
  ['t || gone', true],
  ['t ? n : gone', 2],
  ['f ? gone : s', 'ab'],
  ['sum(l)', 3],
  ["s.startsWith('a')", true],
  ['more * twice', 20],
  ['sum(vs) / vs.length', 1.5],
  ['rows.filter(r => r.v > 1).length', 1],
  ['rows.every((r, i) => r.v == i + 1 && r.l.some(x => x in l || x == more - 2))', true],
  ['keys(rows.find(r => r.v == n))', ['v', 'l']],
  ["o[t ? 'k' : s]", 1],
  ['sum(o.*)', 13],
  ['band(n, {high: 3, low: 0})', 'low'],
  ['max(l)', 2],
  ['$file.stem', 'a'],
])('%s is decided', (source, expected) => {
  expect(plainly(source)).toEqual(expected);
});

test.each([
  ...[
    'gone',
    'none.k',
    'n[]',
    'holes[].v',
    'has(n.k)',
    'l[1]',
    's.matches(t ? /a/ : /b/)',
    'has(l.k)',
    'has(rows[].v)',
    'years.*',
    'o?.k',
  ],
  ...[
    '$root',
    '$root.n',
    '$index',
    'o.$body',
    'l[n]',
    '[n]',
    'keys(years)',
    'o?.length()',
    'sum(gone)',
    'sum($root.l)',
  ],
  ...[
    'whole.n',
    'absent ?? 1',
    'has(gone[lost])',
    'holes.map(h => h.v)',
    "exists('a.json')",
    'o[s]',
    'l.map(x => has(l[]))',
  ],
  ...['!n', '!gone', '-s', '-gone', 'n && t', 't && n', 't && gone', 'gone || t', 'gone ?? lost', '(t && gone) ?? 1'],
  ...[
    'n ? 1 : 2',
    't ? gone : 1',
    'f ? 1 : gone',
    'gone ? 1 : 2',
    'gone == null',
    'null == gone',
    'n == $root',
    'n / 0',
  ],
])('%s is left open', (source) => {
  expect(plainly(source)).toBeUndefined();
});

test.each([
  ["a == '9'", true],
  ['a < b', undefined],
  ['a + b', undefined],
  ['length(a) < length(b)', true],
  ['first < b', undefined],
  ['max(a, b)', undefined],
])('on cells that look like numbers, %s gives %s', (source, expected) => {
  const scope = scopeOn({ 'a.csv': 'a,b\n9,10\n' });
  expect(plainly(source, { ...scope, record: scope.file.rows[0] })).toBe(expected);
});
