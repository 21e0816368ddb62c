import { describe } from 'vitest';
import { endings } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('ranges', 'a.json', [
  { name: 'includes both ends', block: { ranges: { '*': { min: 1, max: 2 } } }, input: { a: 1, b: 2 }, findings: [] },
  {
    name: 'reports either side',
    block: { ranges: { a: { min: 1 }, b: { max: 2 }, c: { min: 3, max: 3 } } },
    input: { a: 0.99, b: 2.01, c: 4 },
    findings: [
      { line: 2, code: 'ranges', path: 'a', says: 'at least 1' },
      { line: 3, code: 'ranges', path: 'b', says: 'at most 2' },
      { line: 4, code: 'ranges', path: 'c', says: 'exactly 3' },
    ],
  },
  {
    name: 'is exact beyond doubles',
    block: { ranges: { a: { max: 9007199254740992 } } },
    input: '{"a": 9007199254740993}',
    findings: [{ line: 1, code: 'ranges', path: 'a', says: '9007199254740993' }],
  },
  {
    name: 'gives types on text',
    block: { ranges: { a: { min: 1 } } },
    input: { a: '5' },
    findings: [{ line: 2, code: 'types', path: 'a' }],
  },
]);

describe('cells', () => endings('a.csv', [[{ ranges: { a: { min: 1 } } }, 'a,b\n3,1', ['or use number())']]]));
