import { describe } from 'vitest';
import { messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('enums', 'a.json', [
  { name: 'passes', block: { enums: { a: ['x', 2, true], gone: ['x'] } }, input: { a: 2 }, findings: [] },
  {
    name: 'shows the choices and the near miss',
    block: { enums: { a: ['open', 'closed'] } },
    input: { a: 'Closed' },
    findings: [
      { line: 2, code: 'enums', path: 'a', says: '"Closed"; it must be "open" or "closed" (did you mean "closed"?)' },
    ],
  },
  {
    name: 'does not coerce',
    block: { enums: { a: [1, 2] } },
    input: { a: '1' },
    findings: [{ line: 2, code: 'enums', path: 'a', says: 'did you mean 1?' }],
  },
  { name: 'compares numbers by value', block: { enums: { a: [0.5] } }, input: '{"a": 5.000e-1}', findings: [] },
  {
    name: 'compares lists deeply',
    block: { enums: { 'a[]': [[1, 2]] } },
    input: '{"a": [[1, 2], [2, 1]]}',
    findings: [{ line: 1, code: 'enums', path: 'a[1]' }],
  },
  {
    name: 'names a difference in accents',
    block: { enums: { a: ['café', 'tea'] } },
    input: { a: 'cafe\u0301' },
    findings: [{ line: 2, code: 'enums', path: 'a', says: 'accents are encoded differently' }],
  },
  {
    name: 'cuts and escapes what it quotes',
    block: { enums: { a: ['x'] } },
    input: { a: `\u001b[31m\n${'y'.repeat(500)}` },
    findings: [{ line: 2, code: 'enums', path: 'a', says: `"\\u001b[31m\\n${'y'.repeat(73)}…"` }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { enums: { a: [5, 6], b: ['5', '6'], c: ['x', 'y'], d: ['null', 'z'], e: ['only'], f: ['{}', 'z'] } },
      input: { a: '5', b: 5, c: 'far off', d: [], e: 'onyl', f: {} },
      findings: [
        { line: 2, code: 'enums', path: 'a', message: 'a is "5"; it must be 5 or 6 (did you mean 5?)' },
        { line: 3, code: 'enums', path: 'b', message: 'b is 5; it must be "5" or "6" (did you mean "5"?)' },
        { line: 4, code: 'enums', path: 'c', message: 'c is "far off"; it must be "x" or "y"' },
        { line: 5, code: 'enums', path: 'd', message: 'd is []; it must be "null" or "z"' },
        { line: 6, code: 'enums', path: 'e', message: 'e is "onyl"; it must be "only"' },
        { line: 7, code: 'enums', path: 'f', message: 'f is {}; it must be "{}" or "z"' },
      ],
    },
  ]));
