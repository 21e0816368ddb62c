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
