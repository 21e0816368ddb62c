import { describe, test } from 'vitest';
import { expectFails, expectHolds } from '../support/expressions.js';
import { fileCases } from '../support/memory.js';

const FILES = {
  'dir/a.b.json': {
    n: 4,
    zero: 0,
    t: '4',
    nil: null,
    größe: 1,
    'odd key': 1,
    o: { a: 1, length: 9 },
    l: [{ x: 1, m: [1, 2] }, { x: null, m: [] }, { m: [3] }],
  },
};

// biome-ignore format: one case a line
test.each([
  '0.1 * 3 == 0.3 && 1 / 3 + 1 / 6 == 0.5 && 9007199254740992 + 1 != 9007199254740992',
  '2 ** -2 == 0.25 && (-2) ** 3 == -8 && -(2 ** 2) == -4 && 0 ** 0 == 1 && 1_000 == 1e3',
  '-7 % 3 == -1 && 5.5 % 2 == 1.5 && 12 / 2 / 3 == 2 && 1 - -1 == 2',
  'round(200000 * (0.0537 / 12) / (1 - (1 + 0.0537 / 12) ** -360), 2) == 1119.32',
  "'a' + \"b\" == 'ab' && 'it\\'s' == \"it's\" && '\\u00e9' == 'é' && '2026-01-09' < '2026-01-10'",
  'n >= 4 && n <= 4 && !(n > 4) && !(n < 4) && n === 4 && n !== 5',
  "{a: [1], b: 2} == {b: 2, a: [1.0]} && [1] != ['1'] && [1] != [1, 2] && {a: 1} != {a: 1, b: 1} && {n} == {'n': 4}",
  'n != null && nil == null && l != null',
  "1 in [1] && !('1' in [1]) && 'a' in o && !('toString' in o)",
  '(true || gone) && !(false && gone) && (false ? gone : n > 5 ? 1 : 2) == 2',
  '(gone ?? nil ?? gone.too ?? 1) == 1 && (zero ?? 1) == 0',
  'gone?.a.b == null && o?.gone == null && nil?.[0] == null && gone?.trim().length == null',
  'l[].m[] == [1, 2, 3] && l[]?.x == [1] && (l[].x ?? []) == [1, null, null] && l[].m.length == [2, 0, 1]',
  'o.* == [1, 9] && o.length == 9 && (*).length == 8 && sum(l[].m[]) == l[].m[].sum()',
  "l[0].m[n - 3] == 2 && o['a'] == 1 && $['odd key'] == 1 && größe == 1 && $.n == $root.n",
  'l.every(a => a.m.every(b => l.some(c => b in c.m))) && [1].map(n => n + $.n) == [5]',
  "$file == {path: 'dir/a.b.json', name: 'a.b.json', stem: 'a.b', dir: 'dir'} && $today == '2026-03-15'",
  '!has(o.constructor) && !has(__proto__) && !has(globalThis)',
])('%s', (expression) => expectHolds(expression, FILES));

// biome-ignore format: one case a line
test.each([
  ['gone', 'unevaluable gone | gone is missing, so `[gone] == []` cannot be evaluated'],
  ['zeor', 'unevaluable zeor | there is "zero"'],
  ['o.gone.x', 'unevaluable o.gone'],
  ['l[].x', 'unevaluable l[2].x'],
  ['gone[]?.x', 'unevaluable gone'],
  ['l[7]', 'unevaluable l[7] | l has 3 elements'],
  ['{a: 1}[t]', 'unevaluable t | has no "4"'],
  ['o[]', 'unevaluable o | not a list'],
  ['l.*', 'unevaluable l | not an object'],
  ['l[2].m[].length', 'unevaluable l[2].m[0] | write length(l[2].m[])'],
  ['l.x', 'unevaluable l | write [].x'],
  ['l[-1]', 'unevaluable l[-1] | write .slice(-1)[0]'],
  ['nil + 1', 'unevaluable nil | nil is null'],
  ['(o?.gone) * 2', 'unevaluable o.gone | is missing'],
  ['n + t', 'unevaluable t | the text "4", which cannot be added to n'],
  ['t == 4', 'unevaluable t | cannot be compared with the number 4'],
  ["n < '5'", 'unevaluable n'],
  ['1 in n', 'unevaluable n | not a list or an object'],
  ['n && true', 'unevaluable n | not true or false'],
  ['!t', 'unevaluable t'],
  ['-t', 'unevaluable t'],
  ['n / zero', 'unevaluable zero | division by zero'],
  ['n % (zero * 2)', 'unevaluable zero'],
  ['zero ** -1', 'unevaluable zero'],
  ['2 ** (1 / n)', 'unevaluable n | not a whole number'],
  ['$index', 'unevaluable | only under "each"'],
  ['$body', 'unevaluable | has no prose'],
  ['10 ** 1000', 'limit | 1,000 digits'],
  ['1.5 ** 1e9', 'limit'],
  ['range(1, 1e9)', 'limit'],
])('%s has no answer', (expression, finding) => expectFails(expression, FILES, finding));

// biome-ignore format: one case a line
describe('names', () => fileCases('a.json', [
  ['a parameter beats let, let a constant, and a constant a field', { let: { a: '2', b: '2' }, computed: { out: '[1].map(a => [a, b, c, d, $.c])[0]' } }, { a: 4, b: 4, c: 4, d: 4, out: [1, 2, 3, 4, 4] }, [], { top: { constants: { a: 3, b: 3, c: 3 } } }],
  ['let is lazy and in any order', { let: { a: 'b + 1', b: 1, unused: '1 / 0' }, assert: 'a == 2' }, {}, []],
  ['let stays on its own record', { let: { cap: 'n' }, rules: [{ each: 'l[]', assert: 'n <= cap' }] }, { n: 1, l: [{ n: 1 }, { n: 2 }] }, ['8 assert l[1].n | cap = 1']],
  ['let is per element, and where sees it', { rules: [{ each: 'l[]', let: { big: '$ > 1' }, where: 'big', assert: '!big' }] }, { l: [1, 2] }, ['4 assert l[1]']],
  ['has sees through let', { let: { s: 'a.b' }, assert: '!has(s) && (s.c ?? 1) == 1' }, {}, []],
  ['neighbours ignore where', { rules: [{ each: 'l', where: '$ == 2', assert: '[$index, $prev, $next, $key] == [1, 1, 3, null]', count: { min: 1 } }] }, { l: [1, 2, 3] }, []],
  ['$key and $parent', { rules: [{ each: 'o.*', rules: [{ each: 'l[]', assert: '$ == $parent.id' }], computed: { id: '$key' } }] }, { o: { a: { id: 'a', l: ['a'] }, b: { id: 'b', l: ['a'] } } }, ['12 assert o.b.l[0]']],
  ['a path may start with brackets', { assert: 'sum([].n) == 3', rules: [{ each: '[]', assert: '["x.y"].z == 1' }] }, [{ n: 3, 'x.y': { z: 1 } }], []],
]));
