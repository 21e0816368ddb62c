import { directiveCases } from '../support/memory.js';

directiveCases('absent', 'a.json', [
  { name: 'passes', block: { absent: ['a', 'b.c'] }, input: { b: {} }, findings: [] },
  {
    name: 'reports the field',
    block: { absent: ['l[].x'] },
    input: { l: [{ x: 0 }] },
    findings: [{ line: 4, code: 'absent', path: 'l[0].x', says: 'remove it' }],
  },
  {
    name: 'counts null as set',
    block: { absent: ['a'], nullable: ['a'] },
    input: { a: null },
    findings: [{ line: 2, code: 'absent', path: 'a' }],
  },
  {
    name: 'is the only finding on its field',
    block: { absent: ['a'], types: { a: 'string' }, required: ['a.b'] },
    input: { a: {} },
    findings: [{ line: 2, code: 'absent', path: 'a' }],
  },
]);
