import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('enums', 'a.json', [
  ['passes', { enums: { a: ['x', 2, true], gone: ['x'] } }, { a: 2 }, []],
  ['shows the choices and the near miss', { enums: { a: ['open', 'closed'] } }, { a: 'Closed' }, ['2 enums a | "Closed"; it must be "open" or "closed" (did you mean "closed"?)']],
  ['does not coerce', { enums: { a: [1, 2] } }, { a: '1' }, ['2 enums a | did you mean 1?']],
  ['compares numbers by value', { enums: { a: [0.5] } }, '{"a": 5.000e-1}', []],
  ['compares lists deeply', { enums: { 'a[]': [[1, 2]] } }, '{"a": [[1, 2], [2, 1]]}', ['1 enums a[1]']],
  ['names a difference in accents', { enums: { a: ['café', 'tea'] } }, { a: 'cafe\u0301' }, ['2 enums a | accents are encoded differently']],
  ['cuts and escapes what it quotes', { enums: { a: ['x'] } }, { a: `\u001b[31m\n${'y'.repeat(500)}` }, [`2 enums a | "\\u001b[31m\\n${'y'.repeat(73)}…"`]],
]);
