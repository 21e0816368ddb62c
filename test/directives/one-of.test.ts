import { describe } from 'vitest';
import { endings, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('one_of', 'a.json', [
  { name: 'passes with one group', block: { one_of: [['a', 'b'], ['c']] }, input: { c: 1 }, findings: [] },
  { name: 'passes with both', block: { one_of: [['a'], ['c']] }, input: { a: 1, c: 1 }, findings: [] },
  {
    name: 'names what the closest lacks',
    block: { one_of: [['c'], ['a', 'b']] },
    input: { a: 1 },
    findings: [{ line: 1, code: 'one_of', says: 'for the closest, set b' }],
  },
  {
    name: 'does not count null',
    block: { one_of: [['a'], ['c']] },
    input: { a: null },
    findings: [{ line: 1, code: 'one_of', says: 'set a (now null)' }],
  },
  {
    name: 'counts a null that a later block allows',
    block: { one_of: [['a'], ['c']], rules: [{ nullable: ['a'] }] },
    input: { a: null },
    findings: [],
  },
  {
    name: 'explains a rule that reads its fields, and no other',
    block: { one_of: [['a'], ['c']], rules: [{ assert: 'a > 0' }, { assert: 'z > 0' }] },
    input: {},
    findings: [
      { line: 1, code: 'one_of' },
      { line: 1, code: 'unevaluable', path: 'z' },
    ],
  },
  {
    name: 'gives types on a list',
    block: { one_of: [['a'], ['c']] },
    input: [],
    findings: [{ line: 1, code: 'types' }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: {
        one_of: [
          ['a', 'b.c'],
          ['d', 'e', 'f'],
        ],
      },
      input: { a: null, b: 1 },
      findings: [
        {
          line: 1,
          code: 'one_of',
          message: 'the file needs all of (a, b.c) or (d, e, f); for the closest, set a (now null)',
        },
        { line: 3, code: 'types', path: 'b', message: 'b is the number 1; it must be an object' },
      ],
    },
    {
      block: { one_of: [['a', 'b', 'c'], ['d']] },
      input: { a: 1 },
      findings: [
        { line: 1, code: 'one_of', message: 'the file needs all of (a, b, c) or (d); for the closest, set b and c' },
      ],
    },
    {
      block: { one_of: [['a', 'b'], ['c']], assert: 'c > 0' },
      input: {},
      findings: [{ line: 1, code: 'one_of', message: 'the file needs all of (a, b) or (c); for the closest, set c' }],
    },
    {
      block: { one_of: [['a.b']], nullable: ['a'] },
      input: { a: null },
      findings: [
        { line: 1, code: 'one_of', message: 'the file needs all of (a.b); for the closest, set a (now null)' },
      ],
    },
    {
      block: { one_of: [['a.b'], ['c', 'd']] },
      input: { a: 1 },
      findings: [{ line: 2, code: 'types', path: 'a', message: 'a is the number 1; it must be an object' }],
    },
  ]));

describe('rarer data', () => endings('a.json', [[{ one_of: [['a'], ['b']], nullable: ['a'] }, { a: null }, []]]));
