import { describe } from 'vitest';
import { messageCases } from '../support/findings.js';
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

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { absent: ['a.b', 'c.d', 'e'] },
      input: { a: null, c: 1, e: null },
      findings: [
        { line: 2, code: 'nullable', path: 'a', message: 'a is null; give it a value' },
        { line: 3, code: 'types', path: 'c', message: 'c is the number 1; it must be an object' },
        { line: 4, code: 'absent', path: 'e', message: 'e must not be set; remove it' },
      ],
    },
  ]));
