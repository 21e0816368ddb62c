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
