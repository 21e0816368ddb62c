import { describe } from 'vitest';
import { endings, messageCases } from '../support/findings.js';
import { directiveCases, fileCases } from '../support/memory.js';

const lines = [
  { qty: 2, price: 1.1, amount: 2.2 },
  { qty: 3, price: 0.1, amount: 0.4 },
];
const invoice = { 'lines[].amount': 'qty * price', total: 'sum(lines[].amount)' };

directiveCases('computed', 'a.json', [
  { name: 'is exact', block: { computed: { c: 'a + b' } }, input: { a: 0.1, b: 0.2, c: 0.3 }, findings: [] },
  {
    name: 'shows stored, right and inputs',
    block: { computed: { c: 'a * b' } },
    input: { a: 3, b: 4, c: 13 },
    findings: [
      { line: 4, code: 'computed', path: 'c', says: 'c is 13; it must be 12, from `a * b` with a = 3, b = 4' },
    ],
  },
  {
    name: 'shows the formula behind a name',
    block: { let: { s: 'a + 1' }, computed: { c: 's' } },
    input: { a: 3, c: 1 },
    findings: [{ line: 3, code: 'computed', path: 'c', says: '`s = a + 1` with a = 3' }],
  },
  {
    name: 'shows lookups made in a lambda',
    block: { computed: { c: "sum(['x'].map(k => o[k]))" } },
    input: { c: 1, o: { x: 2 } },
    findings: [{ line: 2, code: 'computed', path: 'c', says: 'o.x = 2' }],
  },
  {
    name: 'lets later formulas see the right value',
    block: { computed: invoice },
    input: { lines, total: 2.6 },
    findings: [
      { line: 11, code: 'computed', path: 'lines[1].amount' },
      {
        line: 14,
        code: 'computed',
        path: 'total',
        says: 'must be 2.5, from `sum(lines[].amount)` with lines[].amount = [2.2, 0.3] (after the other corrections)',
      },
    ],
  },
  {
    name: 'spares a total that is right already',
    block: { computed: invoice },
    input: { lines, total: 2.5 },
    findings: [{ line: 11, code: 'computed', path: 'lines[1].amount' }],
  },
  {
    name: 'carries corrections through let',
    block: { let: { twice: 'b * 2' }, computed: { a: 'twice', b: '5', c: 'twice' } },
    input: { a: 2, b: 1, c: 10 },
    findings: [{ line: 3, code: 'computed', path: 'b' }],
  },
  {
    name: 'carries corrections along each',
    block: { rules: [{ each: 'l[]', computed: { n: '($prev?.n ?? 0) + 1' } }] },
    input: '{"l": [{"n": 1}, {"n": 7}, {"n": 3}]}',
    findings: [{ line: 1, code: 'computed', path: 'l[1].n' }],
  },
  {
    name: 'carries corrections into a remembered sum',
    block: { computed: { 'l[].n': '$index == 0 ? sum($root.l[].n) * 0 + 5 : sum($root.l[].n) - n' } },
    input: '{"l": [{"n": 1}, {"n": 5}]}',
    findings: [{ line: 1, code: 'computed', path: 'l[0].n' }],
  },
  {
    name: 'leaves the stored value to other rules',
    block: { let: { s: 'a' }, computed: { a: '5', b: 's' }, assert: 's == 1 && a == 1' },
    input: { a: 1, b: 5 },
    findings: [{ line: 2, code: 'computed', path: 'a' }],
  },
  {
    name: 'gives $key, $index and $parent in a path',
    block: { computed: { 'o.*.name': '$key + text($index)', 'l[].m[].p': '$parent.id' } },
    input: { o: { x: { name: 'x0' } }, l: [{ id: 7, m: [{ p: 7 }] }] },
    findings: [],
  },
  {
    name: 'computes the elements themselves',
    block: { computed: { 'l[]': '$index * 2' } },
    input: { l: [0, 3] },
    findings: [{ line: 4, code: 'computed', path: 'l[1]' }],
  },
  {
    name: 'has an inclusive tolerance',
    block: { computed: { '*': { equals: '10', tolerance: 0.5 } } },
    input: { a: 9.5, b: 10.51 },
    findings: [{ line: 3, code: 'computed', path: 'b', says: '(±0.5)' }],
  },
  {
    name: 'forgives float noise in the stored value',
    block: { computed: { a: '1 / 3', b: '1 / 3', c: '1 / 3' } },
    input: { a: 1 / 3, b: 0.33333333333333, c: 0.333333333343333 },
    findings: [
      { line: 3, code: 'computed', path: 'b' },
      { line: 4, code: 'computed', path: 'c' },
    ],
  },
  {
    name: 'forgives float noise in an input',
    block: { let: { s: 'sum(n)' }, computed: { a: 's' } },
    input: { n: [0.1 + 0.2, 1], a: 1.3 },
    findings: [],
  },
  {
    name: 'forgives no noise that it did not read',
    block: { computed: { a: 'sum(l.map(x => x.n))' } },
    input: { l: [{ n: 1e13, z: 1 / 3 }], a: 1e13 + 1 },
    findings: [{ line: 8, code: 'computed', path: 'a' }],
  },
  {
    name: 'asks for a value that will pass',
    block: { computed: { a: '2 / 3', b: '2 / 3' } },
    input: { a: 1, b: 0.6666666666666667 },
    findings: [{ line: 2, code: 'computed', path: 'a', says: '0.6666666666666667' }],
  },
  {
    name: 'compares lists and text',
    block: { computed: { a: '[1, 2]', b: "'x'" } },
    input: { b: 'y', a: [1, 2] },
    findings: [{ line: 2, code: 'computed', path: 'b' }],
  },
  {
    name: 'names a value of another type',
    block: { computed: { a: 2 } },
    input: { a: '2' },
    findings: [{ line: 2, code: 'computed', path: 'a', says: 'a is the text "2"; it must be 2' }],
  },
  {
    name: 'reports an absent target, and goes on with its value',
    block: { computed: { a: '2', b: 'a + 1', 'c.d': '1' } },
    input: { b: 3 },
    findings: [
      { line: 1, code: 'computed', path: 'a', says: 'a is missing; it must be 2' },
      { line: 1, code: 'computed', path: 'c.d' },
    ],
  },
  {
    name: 'reports an absent target and an absent input',
    block: { computed: { a: 'x' } },
    input: {},
    findings: [
      { line: 1, code: 'computed', path: 'a' },
      { line: 1, code: 'unevaluable', path: 'x' },
    ],
  },
  {
    name: 'reports an absent holder no more than it must',
    block: { computed: { 's.a': '1', n: 's.a + 1' } },
    input: { n: 2 },
    findings: [{ line: 1, code: 'computed', path: 's.a' }],
  },
  {
    name: 'leaves no holes in a list',
    block: { computed: { 'l[3]': '1', n: 'sum(l)' } },
    input: '{"l": [1], "n": 1}',
    findings: [{ line: 1, code: 'computed', path: 'l[3]' }],
  },
  {
    name: 'says where long values differ',
    block: { computed: { l: 'range(1, 99)', t: 'join(range(1, 99))' } },
    input: JSON.stringify({
      l: Array.from({ length: 99 }, (_, n) => (n === 90 ? 0 : n + 1)),
      t: `${Array.from({ length: 98 }, (_, n) => n + 1)},0`,
    }),
    findings: [
      { line: 1, code: 'computed', path: 'l', says: 'first at [90], which must be 91' },
      { line: 1, code: 'computed', path: 't', says: '"99", not "0"' },
    ],
  },
  {
    name: 'carries corrections into a comparison of objects',
    block: { let: { same: 'a == b' }, computed: { before: 'same', 'a.n': '2', after: 'same' } },
    input: { before: false, after: true, a: { n: 1 }, b: { n: 2 } },
    findings: [{ line: 5, code: 'computed', path: 'a.n' }],
  },
  {
    name: 'reports every element that a sum lacks',
    block: { computed: { t: 'sum(l[].a)' } },
    input: '{"t": 1, "l": [{}, {"a": 1}, {}]}',
    findings: [
      { line: 1, code: 'unevaluable', path: 'l[0].a' },
      { line: 1, code: 'unevaluable', path: 'l[2].a' },
    ],
  },
  { name: 'skips an absent list', block: { computed: { 'lines[].amount': 'qty' } }, input: {}, findings: [] },
  {
    name: 'goes on after an element fails',
    block: { computed: { 'l[].b': 'a' } },
    input: '{"l": [{"b": 1}, {"a": 1, "b": 2}]}',
    findings: [
      { line: 1, code: 'unevaluable', path: 'l[0].a' },
      { line: 1, code: 'computed', path: 'l[1].b' },
    ],
  },
  {
    name: 'gives way to a shape finding',
    block: { ranges: { a: { max: 5 } }, required: ['b'], computed: { a: '1', b: '1' } },
    input: { a: 9 },
    findings: [
      { line: 1, code: 'required', path: 'b' },
      { line: 2, code: 'ranges', path: 'a' },
    ],
  },
  {
    name: 'does not copy a value of the wrong type',
    block: { types: { a: 'number' }, computed: { b: 'a' } },
    input: { a: '1', b: 1 },
    findings: [{ line: 2, code: 'types', path: 'a' }],
  },
]);

const jsonLines = (...rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const double = (formula, inputs, r) => ({
  name: `takes the double result of ${formula}`,
  block: { computed: { r: formula } },
  input: { ...inputs, r },
  findings: [],
});

fileCases('a.json', [
  double('a - b', { a: 19999.99, b: 19999.98 }, 19999.99 - 19999.98),
  double('(a - b) * 100', { a: 100.1, b: 100 }, (100.1 - 100) * 100),
  double('1000 * (1 + rate) ** 30', { rate: 0.05 }, 1000 * 1.05 ** 30),
  double('abs(avg(l)) / 7', { l: [0.1, 0.2, -0.7] }, Math.abs((0.1 + 0.2 - 0.7) / 3) / 7),
  double(
    'sum(l)',
    { l: Array(1000).fill(0.1) },
    Array(1000)
      .fill(0.1)
      .reduce((a, b) => a + b),
  ),
  double('third * 3', { third: 0.333333333333333 }, 1),
  {
    name: 'a millisecond is no noise',
    block: { computed: { end: 'start + 0.001' } },
    input: '{"start": 1767225600.123456, "end": 1767225600.123456}',
    findings: [{ line: 1, code: 'computed', path: 'end' }],
  },
  {
    name: 'a short result is not given slack',
    block: { computed: { r: 'a + 1' } },
    input: { a: 1 / 3, r: 1.3 },
    findings: [{ line: 3, code: 'computed', path: 'r' }],
  },
  {
    name: 'a corrected element is still in its list',
    block: { each: 'l[]', computed: { b: 'a', isIn: '$ in $root.l' } },
    input: '{"l": [{"a": 1, "b": 1, "isIn": true}, {"a": 2, "b": 0, "isIn": true}]}',
    findings: [{ line: 1, code: 'computed', path: 'l[1].b' }],
  },
]);

fileCases('a.jsonl', [
  {
    name: 'a formula that reads $root waits for every row, and so do those that read it',
    block: {
      let: { all: 'sum($root.map(row => row.b))' },
      computed: { b: 'a', share: 'b / all', percent: 'share * 100' },
    },
    input: jsonLines({ a: 1, b: 1, share: 0.25, percent: 25 }, { a: 3, b: 9, share: 0.5, percent: 75 }),
    findings: [
      { line: 2, code: 'computed', path: '[1].b' },
      { line: 2, code: 'computed', path: '[1].share', says: 'must be 0.75' },
    ],
  },
  {
    name: 'a ledger runs row by row',
    block: { computed: { open: '$prev?.close ?? $root[0].start', close: 'open + 1' } },
    input: jsonLines({ start: 0, open: 0, close: 7 }, { open: 1, close: 2 }),
    findings: [{ line: 1, code: 'computed', path: '[0].close' }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { enums: { b: ['y'] }, computed: { a: 'b' } },
      input: { a: 1, b: 'x' },
      findings: [
        { line: 2, code: 'computed', path: 'a', message: 'a is the number 1; it must be "x", from `b`' },
        { line: 3, code: 'enums', path: 'b', message: 'b is "x"; it must be "y"' },
      ],
    },
    {
      block: { computed: { a: 'b', c: '3', d: 'b * 2', e: '1 + 1', 'f.g': 'b', h: 'gone' } },
      input: { a: '1', b: 1, c: 1, d: 1, e: 1, f: null },
      findings: [
        { line: 1, code: 'computed', path: 'h', message: 'h is missing; it must be the result of `gone`' },
        { line: 1, code: 'unevaluable', path: 'gone', message: 'gone is missing, so `gone` cannot be evaluated' },
        { line: 2, code: 'computed', path: 'a', message: 'a is the text "1"; it must be 1, from `b`' },
        { line: 4, code: 'computed', path: 'c', message: 'c is 1; it must be 3' },
        { line: 5, code: 'computed', path: 'd', message: 'd is 1; it must be 2, from `b * 2` with b = 1' },
        { line: 6, code: 'computed', path: 'e', message: 'e is 1; it must be 2, from `1 + 1`' },
        { line: 7, code: 'computed', path: 'f.g', message: 'f.g is missing; it must be 1, from `b`' },
      ],
    },
    {
      block: { computed: { a: 'b + 1', c: 'a * 2', d: 'b * 2' } },
      input: { a: 0, b: 1, c: 0, d: 0 },
      findings: [
        { line: 2, code: 'computed', path: 'a', message: 'a is 0; it must be 2, from `b + 1` with b = 1' },
        {
          line: 4,
          code: 'computed',
          path: 'c',
          message: 'c is 0; it must be 4, from `a * 2` with a = 2 (after the other corrections)',
        },
        { line: 5, code: 'computed', path: 'd', message: 'd is 0; it must be 2, from `b * 2` with b = 1' },
      ],
    },
    {
      block: { computed: { 'l[].x': '$index', 'o.*': '$key', 'n[].x': '1', 'm[]': '$next ?? 0' } },
      input: { l: [null, { x: 0 }], o: { k: 'j' }, n: 1, m: [null, 2] },
      findings: [
        { line: 5, code: 'computed', path: 'l[1].x', message: 'l[1].x is 0; it must be 1, from `$index`' },
        { line: 9, code: 'computed', path: 'o.k', message: 'o.k is "j"; it must be "k", from `$key`' },
        { line: 11, code: 'types', path: 'n', message: 'n is the number 1; it must be a list' },
        {
          line: 13,
          code: 'computed',
          path: 'm[0]',
          message: 'm[0] is null; it must be 2, from `$next ?? 0` with $next = 2',
        },
        {
          line: 14,
          code: 'computed',
          path: 'm[1]',
          message: 'm[1] is 2; it must be 0, from `$next ?? 0` with $next = null',
        },
      ],
    },
    {
      block: { computed: { 'l[]': '$index', t: 'sum(l)' } },
      input: { l: [5, 5], t: 0 },
      findings: [
        { line: 3, code: 'computed', path: 'l[0]', message: 'l[0] is 5; it must be 0, from `$index`' },
        { line: 4, code: 'computed', path: 'l[1]', message: 'l[1] is 5; it must be 1, from `$index`' },
        {
          line: 6,
          code: 'computed',
          path: 't',
          message: 't is 0; it must be 1, from `sum(l)` with l = [0, 1] (after the other corrections)',
        },
      ],
    },
    {
      block: { computed: { 'l[2]': '1', n: 'l.length' } },
      input: { l: [], n: 0 },
      findings: [{ line: 2, code: 'computed', path: 'l[2]', message: 'l[2] is missing; it must be 1' }],
    },
    {
      block: { computed: { a: 'b', c: 'd' } },
      input: {
        a: `${'x'.repeat(300)}a`,
        b: `${'x'.repeat(300)}b`,
        c: [...Array(99).fill(1), 2],
        d: Array(100).fill(1),
      },
      findings: [
        {
          line: 2,
          code: 'computed',
          path: 'a',
          message:
            `a is "${'x'.repeat(199)}…"; it must be "${'x'.repeat(199)}…" (from character 301: "b", not "a"), ` +
            `from \`b\``,
        },
        {
          line: 4,
          code: 'computed',
          path: 'c',
          message:
            'c is [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ' +
            '1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ' +
            '1, … 37 more]; it must be [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ' +
            '1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ' +
            '1, 1, 1, 1, 1, 1, 1, 1, … 37 more] (first at [99], which must be 1), from `d`',
        },
      ],
    },
    {
      block: {
        computed: { a: { equals: 'b', tolerance: 0 } },
        let: { twice: 'b * 2' },
        rules: [{ computed: { c: 'twice' } }],
      },
      input: { a: 1, b: 1, c: 1 },
      findings: [
        { line: 4, code: 'computed', path: 'c', message: 'c is 1; it must be 2, from `twice = b * 2` with b = 1' },
      ],
    },
  ]));

describe('rarer data', () =>
  endings('a.json', [
    [{ computed: { a: 'true' } }, { a: false }, ['it must be true']],
    [{ computed: { a: true } }, { a: true }, []],
    [{ computed: { l: '[1, 2]' } }, { l: [1] }, ['it must be [1, 2], from `[1, 2]`']],
    [{ computed: { l: '[a + b]' } }, { l: [0.1 + 0.2], a: 0.1, b: 0.2 }, []],
    [{ computed: { 'l[].key': '$key' } }, { l: [{ key: null }] }, []],
  ]));

describe('cells', () => endings('a.csv', [[{ computed: { a: '3' } }, 'a,b\n3,1', ['or use number())']]]));
