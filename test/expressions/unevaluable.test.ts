import { describe, test } from 'vitest';
import { expectFails } from '../support/expressions.js';
import { folderMessageCases, messageCases } from '../support/findings.js';

describe('messages', () => {
  messageCases('a.json', [
    {
      block: {
        rules: [
          'l[1.5]',
          'l[true]',
          'n[0]',
          'l[].x.length',
          'n.length',
          'o.a.b',
          '(n + 1).x',
          'sum(l[].x)[0]',
          '{a: 1}[k]',
          '{a: 1}.b',
        ].map((text, index) => ({ id: `r${index}`, each: `copies[${index}]`, assert: `${text} == 1` })),
      },
      input: { copies: Array(10).fill({ l: [{ x: 1 }], n: 1, o: { a: 1 }, k: 'z' }) },
      findings: [
        {
          line: 3,
          code: 'unevaluable',
          path: 'copies[0]',
          message: '1.5 is the number 1.5, not text or a whole number, so `l[1.5] == 1` cannot be evaluated',
        },
        {
          line: 15,
          code: 'unevaluable',
          path: 'copies[1]',
          message: 'true is true, not text or a whole number, so `l[true] == 1` cannot be evaluated',
        },
        {
          line: 33,
          code: 'unevaluable',
          path: 'copies[2].n',
          message: 'copies[2].n is the number 1, not a list, so `n[0] == 1` cannot be evaluated',
        },
        {
          line: 42,
          code: 'unevaluable',
          path: 'copies[3].l[0].x',
          message:
            'copies[3].l[0].x is the number 1, not a list or text (to count the elements, ' +
            'write length(l[].x)), so `l[].x.length == 1` cannot be evaluated',
        },
        {
          line: 57,
          code: 'unevaluable',
          path: 'copies[4].n',
          message: 'copies[4].n is the number 1, not a list or text, so `n.length == 1` cannot be evaluated',
        },
        {
          line: 71,
          code: 'unevaluable',
          path: 'copies[5].o.a',
          message: 'copies[5].o.a is the number 1, not an object, so `o.a.b == 1` cannot be evaluated',
        },
        {
          line: 81,
          code: 'unevaluable',
          path: 'copies[6].n',
          message: 'n + 1 is the number 2, not an object, so `(n + 1).x == 1` cannot be evaluated',
        },
        {
          line: 88,
          code: 'unevaluable',
          path: 'copies[7].l',
          message: 'sum(l[].x) is the number 1, not a list, so `sum(l[].x)[0] == 1` cannot be evaluated',
        },
        {
          line: 109,
          code: 'unevaluable',
          path: 'copies[8].k',
          message: '{a: 1} has no "z", so `{a: 1}[k] == 1` cannot be evaluated',
        },
        {
          line: 111,
          code: 'unevaluable',
          path: 'copies[9]',
          message: '{a: 1} has no "b", so `{a: 1}.b == 1` cannot be evaluated',
        },
      ],
    },
    {
      block: {
        rules: [
          { assert: '$ + 1 > 1' },
          { assert: "s.length + 'x' == 'y'" },
          { assert: 'l[].x + 1 > 1' },
          { assert: '{k: 1} > 1' },
        ],
      },
      input: { s: 'x', l: [{ x: 1 }] },
      findings: [
        {
          line: 1,
          code: 'unevaluable',
          message: 'the file is an object, not a number or text, so `$ + 1 > 1` cannot be evaluated',
        },
        {
          line: 1,
          code: 'unevaluable',
          message: '{k: 1} is an object, not a number or text, so `{k: 1} > 1` cannot be evaluated',
        },
        {
          line: 2,
          code: 'unevaluable',
          path: 's',
          message:
            's.length is the number 1, which cannot be added to the text "x", ' +
            "so `s.length + 'x' == 'y'` cannot be evaluated",
        },
        {
          line: 3,
          code: 'unevaluable',
          path: 'l',
          message: 'l[].x is a list, not a number or text, so `l[].x + 1 > 1` cannot be evaluated',
        },
      ],
    },
    {
      block: { rules: [{ assert: 'n == s' }, { assert: 't == m' }, { assert: "'x' < k" }, { assert: 'u.length < v' }] },
      input: { n: 1, s: '1', t: '1', m: 1, k: 1, u: 'x', v: 'x' },
      findings: [
        {
          line: 3,
          code: 'unevaluable',
          path: 's',
          message: 's is the text "1", which cannot be compared with n, the number 1, so `n == s` cannot be evaluated',
        },
        {
          line: 4,
          code: 'unevaluable',
          path: 't',
          message: 't is the text "1", which cannot be compared with m, the number 1, so `t == m` cannot be evaluated',
        },
        {
          line: 6,
          code: 'unevaluable',
          path: 'k',
          message: 'k is the number 1, which cannot be compared with the text "x", so `\'x\' < k` cannot be evaluated',
        },
        {
          line: 8,
          code: 'unevaluable',
          path: 'v',
          message:
            'v is the text "x", which cannot be compared with u.length, the number 1, ' +
            'so `u.length < v` cannot be evaluated',
        },
      ],
    },
    {
      block: {
        rules: [
          { assert: 'read(a) == 1' },
          { assert: 'read(b) == 1' },
          { assert: 'read(c) == 1' },
          { assert: "read('gone') == 1" },
        ],
      },
      input: { a: '', b: '../x', c: 'none.json' },
      findings: [
        {
          line: 1,
          code: 'unevaluable',
          message: "the file gone is missing, so `read('gone') == 1` cannot be evaluated",
        },
        {
          line: 2,
          code: 'unevaluable',
          path: 'a',
          message: 'a is empty, and so names no file, so `read(a) == 1` cannot be evaluated',
        },
        {
          line: 3,
          code: 'unevaluable',
          path: 'b',
          message: 'the path "../x" leads out of the root, so `read(b) == 1` cannot be evaluated',
        },
        {
          line: 4,
          code: 'unevaluable',
          path: 'c',
          message: 'the file none.json is missing, so `read(c) == 1` cannot be evaluated',
        },
      ],
    },
    {
      block: { rules: [{ assert: '$body.words > 1' }, { words: { min: 1 } }, { each: 'n', words: { min: 1 } }] },
      input: { n: 1 },
      findings: [
        {
          line: 1,
          code: 'unevaluable',
          message:
            'a.json is read as json and has no prose; for text in a field, name the field with "each", ' +
            'so `$body.words > 1` cannot be evaluated',
        },
        {
          line: 1,
          code: 'unevaluable',
          message: 'a.json is read as json and has no prose; for text in a field, name the field with "each"',
        },
        {
          line: 2,
          code: 'unevaluable',
          path: 'n',
          message: 'n is the number 1, but rules on prose need text or a section',
        },
      ],
    },
    {
      block: {
        rules: [
          { assert: "join(l) == ''" },
          { assert: 'sort(m) == []' },
          { assert: 'sum(t) == 1' },
          { assert: "band(1, b) == ''" },
          { assert: 'sort(k, x => x.a) == []' },
        ],
      },
      input: { l: [[]], m: [1, 'a'], t: ['x'], b: { low: 'x' }, k: [{ a: [] }, { a: [] }] },
      findings: [
        {
          line: 3,
          code: 'unevaluable',
          path: 'l[0]',
          message: "l[0] is a list, not text or a number, so `join(l) == ''` cannot be evaluated",
        },
        {
          line: 7,
          code: 'unevaluable',
          path: 'm[1]',
          message:
            'm[1] is the text "a", which cannot be compared with an element of m, the number 1, ' +
            'so `sort(m) == []` cannot be evaluated',
        },
        {
          line: 10,
          code: 'unevaluable',
          path: 't[0]',
          message: 't[0] is the text "x", not a number, so `sum(t) == 1` cannot be evaluated',
        },
        {
          line: 13,
          code: 'unevaluable',
          path: 'b.low',
          message: 'b.low is the text "x", not a number, so `band(1, b) == \'\'` cannot be evaluated',
        },
        {
          line: 20,
          code: 'unevaluable',
          path: 'k[1].a',
          message: 'k[1].a is a list, not a number or text, so `sort(k, x => x.a) == []` cannot be evaluated',
        },
      ],
    },
    {
      block: {
        rules: [
          { assert: 'addDays(a, 1) == a' },
          { assert: 'addDays(b, -1) == b' },
          { assert: 'addDays(c, 1) == c' },
          { assert: 'addDays(d, 0) == d' },
          { assert: 'addDays(e, 0) == e && addDays(f, 0) == f' },
        ],
      },
      input: { a: '9999-12-31', b: '0000-01-01', c: 'x2026-01-01', d: '2026-01-01x', e: '9999-12-31', f: '0000-01-01' },
      findings: [
        {
          line: 1,
          code: 'unevaluable',
          message: 'addDays(a, 1) lies outside the years 0000 to 9999, so `addDays(a, 1) == a` cannot be evaluated',
        },
        {
          line: 1,
          code: 'unevaluable',
          message: 'addDays(b, -1) lies outside the years 0000 to 9999, so `addDays(b, -1) == b` cannot be evaluated',
        },
        {
          line: 4,
          code: 'unevaluable',
          path: 'c',
          message:
            'c is the text "x2026-01-01", not a date written YYYY-MM-DD, so `addDays(c, 1) == c` cannot be evaluated',
        },
        {
          line: 5,
          code: 'unevaluable',
          path: 'd',
          message:
            'd is the text "2026-01-01x", not a date written YYYY-MM-DD, so `addDays(d, 0) == d` cannot be evaluated',
        },
      ],
    },
    {
      block: {
        let: { pattern: '/x/' },
        rules: [
          { assert: 'lower(pattern) == s' },
          { assert: 'section(s, t) == null' },
          { assert: "section(u, 'A').section('B') == null" },
        ],
      },
      input: { s: 'x', t: '/(/', u: '# A' },
      findings: [
        {
          line: 1,
          code: 'unevaluable',
          message: 'lower takes no regex; use matches, so `lower(pattern) == s` cannot be evaluated',
        },
        {
          line: 3,
          code: 'unevaluable',
          path: 't',
          message: 't is not a valid regex (unterminated group), so `section(s, t) == null` cannot be evaluated',
        },
        {
          line: 4,
          code: 'unevaluable',
          path: 'u',
          message:
            'section "B" is missing from section "A", so `section(u, ' +
            "'A').section('B') == null` cannot be evaluated",
        },
      ],
    },
    {
      block: { assert: 'length(range(1, 1000001)) > 0' },
      input: {},
      findings: [
        {
          line: 1,
          code: 'limit',
          message: 'range(1, 1000001) has over 1,000,000 numbers, too many to walk whatever limits.seconds allows',
        },
      ],
    },
    {
      block: { assert: "range(1, 600).map(n => s).join('') == ''" },
      input: { s: 'x'.repeat(1_000_000) },
      findings: [{ line: 1, code: 'limit', message: 'a rule built a value too large to hold' }],
    },
    {
      block: {
        let: { all: 'l[].x' },
        rules: [{ severity: 'warning', assert: 'all == []' }, { assert: 'all == []' }, { assert: 'all != []' }],
      },
      input: { l: [{}, {}] },
      findings: [
        {
          line: 3,
          code: 'unevaluable',
          path: 'l[0].x',
          message: 'l[0].x is missing, so `all == []` cannot be evaluated',
        },
        {
          line: 4,
          code: 'unevaluable',
          path: 'l[1].x',
          message: 'l[1].x is missing, so `all == []` cannot be evaluated',
        },
      ],
    },
    {
      block: { each: "read('b.json').l[]", required: ['x'], assert: 'y > 0', count: { min: 2 } },
      input: {},
      files: { 'b.json': { l: [{}] } },
      findings: [
        {
          line: 1,
          code: 'count',
          message: "in b.json:2, `read('b.json').l[]` gives 1 element; it must have at least 2, so add 1",
        },
        { line: 1, code: 'required', message: 'in b.json:3, l[0].x is missing; add it' },
        { line: 1, code: 'unevaluable', message: 'in b.json:3, l[0].y is missing, so `y > 0` cannot be evaluated' },
      ],
    },
  ]);

  folderMessageCases([
    {
      block: { assert: '$body == null' },
      input: { 'd/x': '' },
      findings: [
        {
          file: 'd',
          line: 1,
          code: 'unevaluable',
          message:
            'a folder has no prose; for text in a field, name the field with "each", ' +
            'so `$body == null` cannot be evaluated',
        },
      ],
    },
  ]);
});

test('a glob cannot climb inside braces', () =>
  expectFails("files('{../a,../b}/*')", { 'd/a.json': {} }, { says: 'inside braces' }));
