import { directiveCases } from '../support/memory.js';

directiveCases('lengths', 'a.json', [
  {
    name: 'counts code points, elements and keys',
    block: { lengths: { '*': { min: 2, max: 2 } } },
    input: { a: '😀é', b: [1, 2], c: { x: 1, y: 1 } },
    findings: [],
  },
  {
    name: 'says how far off',
    block: { lengths: { a: { max: 2 }, b: { min: 3 }, c: { min: 1 } } },
    input: { a: 'hello', b: [], c: {} },
    findings: [
      { line: 2, code: 'lengths', path: 'a', says: '5 characters; it must have at most 2, so remove 3' },
      { line: 3, code: 'lengths', path: 'b', says: 'add 3' },
      { line: 4, code: 'lengths', path: 'c', says: '0 keys' },
    ],
  },
  {
    name: 'gives types on a number',
    block: { lengths: { a: { min: 1 } } },
    input: { a: 5 },
    findings: [{ line: 2, code: 'types', path: 'a' }],
  },
]);
