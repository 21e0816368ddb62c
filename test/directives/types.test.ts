import { describe } from 'vitest';
import { endings, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

const GOOD = {
  string: '',
  number: 1.5,
  integer: 2,
  boolean: false,
  object: {},
  array: [],
  url: 'http://localhost:8080/a',
  date: '2028-02-29',
  'date-time': '2026-01-02T03:04:05Z',
  email: 'sales@example.com',
  uuid: '123e4567-e89b-12d3-a456-426614174000',
  int32: 7,
  password: 'x',
};
const BAD = {
  string: 1,
  number: '1',
  integer: 2.5,
  boolean: 'true',
  object: [],
  array: {},
  url: 'mailto:sales@example.com',
  date: '2026-02-29',
  'date-time': '2026-01-02',
  email: 'sales',
  uuid: 4,
  int32: 2 ** 40,
  password: 1,
};
const types = Object.fromEntries(Object.keys(GOOD).map((name) => [name, name]));

directiveCases('types', 'a.json', [
  { name: 'accepts each type', block: { types }, input: GOOD, findings: [] },
  {
    name: 'refuses each type',
    block: { types },
    input: BAD,
    findings: Object.keys(BAD).map((path, index) => ({ line: index + 2, code: 'types', path })),
  },
  {
    name: 'takes a list of types',
    block: { types: { '*': ['string', 'integer'] } },
    input: { a: 'x', b: 1, c: true },
    findings: [{ line: 4, code: 'types', path: 'c', says: 'c is true; it must be text or a whole number' }],
  },
  {
    name: 'judges a number as written',
    block: { types: { '*': 'integer' } },
    input: '{"a": 1.0, "b": 1e30, "c": 1.00000000000000000001}',
    findings: [{ line: 1, code: 'types', path: 'c' }],
  },
  {
    name: 'checks the record itself',
    block: { types: { $: 'array' } },
    input: {},
    findings: [{ line: 1, code: 'types' }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: {
        lengths: { a: { min: 1 }, b: { min: 2, max: 2 } },
        ranges: { c: { min: 1, max: 2 } },
        patterns: { d: 'x' },
        types: { e: 'url', f: ['date', 'int32'] },
      },
      input: { a: 1, b: [1], c: 'x', d: 1, e: 1, f: 0.5 },
      findings: [
        { line: 2, code: 'types', path: 'a', message: 'a is the number 1; it must be text, a list or an object' },
        { line: 3, code: 'lengths', path: 'b', message: 'b has 1 element; it must have exactly 2, so add 1' },
        { line: 6, code: 'types', path: 'c', message: 'c is the text "x"; it must be a number, 1 to 2' },
        { line: 7, code: 'types', path: 'd', message: 'd is the number 1; it must be text that matches /x/' },
        { line: 8, code: 'types', path: 'e', message: 'e is the number 1; it must be an http or https URL' },
        {
          line: 9,
          code: 'types',
          path: 'f',
          message:
            'f is the number 0.5; it must be a real date, written YYYY-MM-DD or a whole number that fits in 32 bits',
        },
      ],
    },
    {
      block: { types: { a: 'number' }, rules: [{ severity: 'warning', ranges: { a: { min: 1 } } }] },
      input: { a: 'x' },
      findings: [{ line: 2, code: 'types', path: 'a', message: 'a is the text "x"; it must be a number' }],
    },
    {
      block: { severity: 'warning', types: { a: 'number' }, assert: 'a > 1' },
      input: { a: 'x' },
      findings: [
        { severity: 'warning', line: 2, code: 'types', path: 'a', message: 'a is the text "x"; it must be a number' },
      ],
    },
    {
      block: { types: { b: 'number' }, computed: { a: 'b' } },
      input: { a: 1, b: 'x' },
      findings: [{ line: 3, code: 'types', path: 'b', message: 'b is the text "x"; it must be a number' }],
    },
  ]));

describe('rarer data', () =>
  endings('a.json', [
    [{ types: { a: 'json' } }, { a: '[1]' }, []],
    [{ types: { 'l[]': 'json' } }, { l: [1, '['] }, ['JSON', 'close every bracket']],
    [{ types: { a: 'url' } }, { a: ['https://example.com'] }, ['an http or https URL']],
    [
      { types: { a: 'date-time', b: 'time', c: 'date' } },
      { a: '2026-01-02T03:04:05', b: '03:04:05', c: 'x' },
      ['+02:00', '+02:00', 'YYYY-MM-DD'],
    ],
  ]));

describe('cells', () =>
  endings('a.csv', [[{ types: { a: 'number' } }, 'a;b\n1,5;1', ['set decimal: "," in the entry)']]]));
