import { describe, test } from 'vitest';
import { expectOwnFingerprints, folderMessageCases, messageCases } from '../support/findings.js';
import { directiveCases, words } from '../support/memory.js';

directiveCases('assert', 'a.json', [
  { name: 'passes', block: { assert: 'a < b' }, input: { a: 1, b: 2 }, findings: [] },
  {
    name: 'shows what it read, at the first field',
    block: { assert: 'b < a' },
    input: { a: 1, b: 2 },
    findings: [{ line: 3, code: 'assert', path: 'b', says: '`b < a` must be true, but b = 2, a = 1' }],
  },
  {
    name: 'shows what each side came to',
    block: { assert: 'sum(l) == 1' },
    input: { l: [0.5, 0.4] },
    findings: [{ line: 2, code: 'assert', path: 'l', says: 'sum(l) = 0.9' }],
  },
  {
    name: 'names the first element that fails',
    block: { assert: 'l.every(x => x.n > 0)' },
    input: { l: [{ n: 1 }, { n: 0 }] },
    findings: [{ line: 2, code: 'assert', path: 'l', says: 'l[1], the first that fails, = {n: 0}' }],
  },
  {
    name: 'sits at the record if it read no field',
    block: { assert: 'has(a)' },
    input: {},
    findings: [{ line: 1, code: 'assert', says: 'a is missing' }],
  },
  {
    name: 'fills in its message',
    block: { assert: 'false', message: '{{a}} is {a}, {s} and {[a, s]}; {gone}' },
    input: { a: 1, s: 'x\n' },
    findings: [{ line: 1, code: 'assert', says: '{a} is 1, x\\n and [1, "x\\n"]; (gone is missing)' }],
  },
  {
    name: 'never cuts the message',
    block: { assert: 'false', message: words(200) },
    input: {},
    findings: [{ line: 1, code: 'assert', says: `${words(200)}` }],
  },
  {
    name: 'points where it is told',
    block: { assert: 'a == 0', at: 'b.c' },
    input: { a: 1, b: { c: 1 } },
    findings: [{ line: 4, code: 'assert', path: 'b.c' }],
  },
  {
    name: 'reports beside a shape finding',
    block: { absent: ['a'], assert: '!has(a)' },
    input: { a: 1 },
    findings: [
      { line: 2, code: 'absent', path: 'a' },
      { line: 2, code: 'assert', path: 'a' },
    ],
  },
  {
    name: 'needs a boolean',
    block: { assert: 'a' },
    input: { a: 'yes' },
    findings: [{ line: 2, code: 'unevaluable', path: 'a', says: 'not true or false' }],
  },
]);

describe('messages', () => {
  messageCases('a.json', [
    {
      block: {
        rules: [{ assert: 'a > 1' }, { assert: 'a > 1' }, { each: 'l', assert: 'words(1) > 1 || words(true) > 1' }],
      },
      input: { a: 1, l: 1 },
      findings: [
        { line: 2, code: 'assert', path: 'a', message: '`a > 1` must be true, but a = 1' },
        {
          line: 3,
          code: 'unevaluable',
          path: 'l',
          message: '1 is the number 1, not a section or text, so `words(1) > 1 || words(true) > 1` cannot be evaluated',
        },
      ],
    },
    {
      block: { rules: [{ assert: 'false' }, { assert: 'flag' }, { assert: 'false', at: 'l[].x' }] },
      input: { flag: false, l: [] },
      findings: [
        { line: 1, code: 'assert', message: '`false` must be true, but is false' },
        { line: 2, code: 'assert', path: 'flag', message: '`flag` must be true, but is false' },
      ],
    },
    {
      block: { assert: 'a + b + c + d + e + f + g + h + i + j + k < 0' },
      input: { a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1, k: 1 },
      findings: [
        {
          line: 2,
          code: 'assert',
          path: 'a',
          message:
            '`a + b + c + d + e + f + g + h + i + j + k < 0` must be true, but a = 1, b = 1, c = 1, d = 1, ' +
            'e = 1, f = 1, g = 1, h = 1, i = 1, j = 1, …',
        },
      ],
    },
    {
      block: { assert: 'a * 2 > 1 + 9 || sum(l) > 10 || (gone ?? 0) > 0 || (o?.x ?? null) != null' },
      input: { a: 1, l: [1], o: {} },
      findings: [
        {
          line: 2,
          code: 'assert',
          path: 'a',
          message:
            '`a * 2 > 1 + 9 || sum(l) > 10 || (gone ?? 0) > 0 || (o?.x ?? null) != null` must be true, ' +
            'but a = 1, a * 2 = 2, l = [1], sum(l) = 1, gone is missing, gone ?? 0 = 0, o?.x is missing, ' +
            'o?.x ?? null = null',
        },
      ],
    },
    {
      block: { assert: 'names.every(name => scores[name] > 1)' },
      input: { names: ['a'], scores: { a: 1 } },
      findings: [
        {
          line: 2,
          code: 'assert',
          path: 'names',
          message:
            '`names.every(name => scores[name] > 1)` must be true, but names = ["a"], scores.a = 1, ' +
            'names[0], the first that fails, = "a"',
        },
      ],
    },
    {
      block: {
        assert: "l.every(x => x.n > 1) || [1].some(x => x > 1) || !['a'].every(x => x == 'a') || [0].every(x => x > 0)",
      },
      input: { l: [{ n: 1 }] },
      findings: [
        {
          line: 2,
          code: 'assert',
          path: 'l',
          message:
            "`l.every(x => x.n > 1) || [1].some(x => x > 1) || !['a'].every(x => x == 'a') || [0].every(x => " +
            'x > 0)` must be true, but l = [{n: 1}], l[0], the first that fails, = {n: 1}, element, ' +
            'the first that fails, = 0',
        },
      ],
    },
    {
      block: { assert: 'false', message: '{a} {l} {o} {gone} {{x}} {$root}' },
      input: { a: 'x', l: [1], o: { k: 1 } },
      findings: [{ line: 1, code: 'assert', message: 'x [1] {k: 1} (gone is missing) {x} a.json' }],
    },
    {
      block: {
        assert: "files('*.json') == [] || read('b.json') == null || files('b.json') == [] || folders('/') == []",
      },
      input: { n: 1 },
      files: { 'b.json': {}, 'c.json': {} },
      findings: [
        {
          line: 1,
          code: 'assert',
          message:
            "`files('*.json') == [] || read('b.json') == null || files('b.json') == [] || folders('/') == " +
            "[]` must be true, but files('*.json') = [a.json and 2 others], read('b.json') = b.json, " +
            "files('b.json') = [b.json], folders('/') = [the root]",
        },
      ],
    },
    {
      block: { assert: 'false', message: "{read('b.json').x}" },
      input: {},
      files: { 'b.json': '{' },
      findings: [
        { line: 1, code: 'assert', message: "{read('b.json').x}" },
        {
          file: 'b.json',
          line: 1,
          code: 'parse',
          message: 'the file is cut off before its JSON ends; write the rest, and close every bracket',
        },
      ],
    },
  ]);

  messageCases('a.md', [
    {
      block: { assert: "section('A') == null || sections(/./) == [] || sections('A') == []" },
      input: '# A\n# B\n# C',
      findings: [
        {
          line: 1,
          code: 'assert',
          message:
            "`section('A') == null || sections(/./) == [] || sections('A') == []` must be true, " +
            'but section(\'A\') = section "A", sections(/./) = [section "A" and 2 others], ' +
            'sections(\'A\') = [section "A"]',
        },
      ],
    },
    {
      block: { each: '[trim($body.raw), $body.raw.slice(4, 6)]', assert: 'false' },
      input: '\n\nab\ncd',
      findings: [
        { line: 3, code: 'assert', path: 'raw', message: '`false` must be true, but is false' },
        { line: 3, code: 'assert', path: 'raw', message: '`false` must be true, but is false' },
      ],
    },
  ]);

  messageCases('a.jsonl', [
    {
      block: { rules: [{ each: '$root', assert: 'n <= $parent.n' }] },
      input: '{"n": 2}\n{"n": 1}\n',
      findings: [
        { line: 1, code: 'assert', path: '[0].n', message: '`n <= $parent.n` must be true, but n = 2, $parent.n = 1' },
      ],
    },
  ]);

  folderMessageCases([
    {
      block: { assert: "[$file, folders('/')[0].$file] == []", message: "{$file} {files('*')[0].$file}" },
      input: { 'd/x.y.md': '' },
      findings: [
        {
          file: 'd',
          line: 1,
          code: 'assert',
          message:
            '{path: "d", name: "d", stem: "d", dir: "project"} {path: "d/x.y.md", name: "x.y.md", stem: ' +
            '"x.y", dir: "d"}',
        },
      ],
    },
  ]);
});

test('each element that fails has its own fingerprint', () =>
  expectOwnFingerprints(['a', 'b'].map((text) => [{ each: `['${text}']`, assert: 'false' }, ''])));
