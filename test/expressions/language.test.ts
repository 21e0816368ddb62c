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

test.each([
  {
    expression: 'gone',
    finding: { code: 'unevaluable', path: 'gone', says: 'gone is missing, so `[gone] == []` cannot be evaluated' },
  },
  { expression: 'zeor', finding: { code: 'unevaluable', path: 'zeor', says: 'there is "zero"' } },
  { expression: 'o.gone.x', finding: { code: 'unevaluable', path: 'o.gone' } },
  { expression: 'l[].x', finding: { code: 'unevaluable', path: 'l[2].x' } },
  { expression: 'gone[]?.x', finding: { code: 'unevaluable', path: 'gone' } },
  { expression: 'l[7]', finding: { code: 'unevaluable', path: 'l[7]', says: 'l has 3 elements' } },
  { expression: '{a: 1}[t]', finding: { code: 'unevaluable', path: 't', says: 'has no "4"' } },
  { expression: 'o[]', finding: { code: 'unevaluable', path: 'o', says: 'not a list' } },
  { expression: 'l.*', finding: { code: 'unevaluable', path: 'l', says: 'not an object' } },
  {
    expression: 'l[2].m[].length',
    finding: { code: 'unevaluable', path: 'l[2].m[0]', says: 'write length(l[2].m[])' },
  },
  { expression: 'l.x', finding: { code: 'unevaluable', path: 'l', says: 'write [].x' } },
  { expression: 'l[-1]', finding: { code: 'unevaluable', path: 'l[-1]', says: 'write .slice(-1)[0]' } },
  { expression: 'nil + 1', finding: { code: 'unevaluable', path: 'nil', says: 'nil is null' } },
  { expression: '(o?.gone) * 2', finding: { code: 'unevaluable', path: 'o.gone', says: 'is missing' } },
  {
    expression: 'n + t',
    finding: { code: 'unevaluable', path: 't', says: 'the text "4", which cannot be added to n' },
  },
  { expression: 't == 4', finding: { code: 'unevaluable', path: 't', says: 'cannot be compared with the number 4' } },
  { expression: "n < '5'", finding: { code: 'unevaluable', path: 'n' } },
  { expression: '1 in n', finding: { code: 'unevaluable', path: 'n', says: 'not a list or an object' } },
  { expression: 'n && true', finding: { code: 'unevaluable', path: 'n', says: 'not true or false' } },
  { expression: '!t', finding: { code: 'unevaluable', path: 't' } },
  { expression: '-t', finding: { code: 'unevaluable', path: 't' } },
  { expression: 'n / zero', finding: { code: 'unevaluable', path: 'zero', says: 'division by zero' } },
  { expression: 'n % (zero * 2)', finding: { code: 'unevaluable', path: 'zero' } },
  { expression: 'zero ** -1', finding: { code: 'unevaluable', path: 'zero' } },
  { expression: '2 ** (1 / n)', finding: { code: 'unevaluable', path: 'n', says: 'not a whole number' } },
  { expression: '$index', finding: { code: 'unevaluable', says: 'only under "each"' } },
  { expression: '$body', finding: { code: 'unevaluable', says: 'has no prose' } },
  { expression: '10 ** 1000', finding: { code: 'limit', says: '1,000 digits' } },
  { expression: '1.5 ** 1e9', finding: { code: 'limit' } },
  { expression: 'range(1, 1e9)', finding: { code: 'limit' } },
])('$expression has no answer', ({ expression, finding }) => expectFails(expression, FILES, finding));

describe('names', () =>
  fileCases('a.json', [
    {
      name: 'a parameter beats let, let a constant, and a constant a field',
      block: { let: { a: '2', b: '2' }, computed: { out: '[1].map(a => [a, b, c, d, $.c])[0]' } },
      input: { a: 4, b: 4, c: 4, d: 4, out: [1, 2, 3, 4, 4] },
      findings: [],
      top: { constants: { a: 3, b: 3, c: 3 } },
    },
    {
      name: 'let is lazy and in any order',
      block: { let: { a: 'b + 1', b: 1, unused: '1 / 0' }, assert: 'a == 2' },
      input: {},
      findings: [],
    },
    {
      name: 'let stays on its own record',
      block: { let: { cap: 'n' }, rules: [{ each: 'l[]', assert: 'n <= cap' }] },
      input: { n: 1, l: [{ n: 1 }, { n: 2 }] },
      findings: [{ line: 8, code: 'assert', path: 'l[1].n', says: 'cap = 1' }],
    },
    {
      name: 'let is per element, and where sees it',
      block: { rules: [{ each: 'l[]', let: { big: '$ > 1' }, where: 'big', assert: '!big' }] },
      input: { l: [1, 2] },
      findings: [{ line: 4, code: 'assert', path: 'l[1]' }],
    },
    {
      name: 'has sees through let',
      block: { let: { s: 'a.b' }, assert: '!has(s) && (s.c ?? 1) == 1' },
      input: {},
      findings: [],
    },
    {
      name: 'neighbours ignore where',
      block: {
        rules: [
          { each: 'l', where: '$ == 2', assert: '[$index, $prev, $next, $key] == [1, 1, 3, null]', count: { min: 1 } },
        ],
      },
      input: { l: [1, 2, 3] },
      findings: [],
    },
    {
      name: '$key and $parent',
      block: {
        rules: [{ each: 'o.*', rules: [{ each: 'l[]', assert: '$ == $parent.id' }], computed: { id: '$key' } }],
      },
      input: { o: { a: { id: 'a', l: ['a'] }, b: { id: 'b', l: ['a'] } } },
      findings: [{ line: 12, code: 'assert', path: 'o.b.l[0]' }],
    },
    {
      name: 'a path may start with brackets',
      block: { assert: 'sum([].n) == 3', rules: [{ each: '[]', assert: '["x.y"].z == 1' }] },
      input: [{ n: 3, 'x.y': { z: 1 } }],
      findings: [],
    },
  ]));
