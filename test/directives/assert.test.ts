import { directiveCases, words } from '../support/memory.js';

directiveCases('assert', 'a.json', [
  { name: 'passes', block: { assert: 'a < b' }, input: { a: 1, b: 2 }, findings: [] },
  {
    name: 'shows what it read, at the first field',
    block: { assert: 'b < a' },
    input: { a: 1, b: 2 },
    findings: [{ line: 3, code: 'assert', path: 'b', says: '`b < a` must be true, but b = 2, a = 1' }],
  },
  {
    name: 'shows what each side came to',
    block: { assert: 'sum(l) == 1' },
    input: { l: [0.5, 0.4] },
    findings: [{ line: 2, code: 'assert', path: 'l', says: 'sum(l) = 0.9' }],
  },
  {
    name: 'names the first element that fails',
    block: { assert: 'l.every(x => x.n > 0)' },
    input: { l: [{ n: 1 }, { n: 0 }] },
    findings: [{ line: 2, code: 'assert', path: 'l', says: 'l[1], the first that fails, = {n: 0}' }],
  },
  {
    name: 'sits at the record if it read no field',
    block: { assert: 'has(a)' },
    input: {},
    findings: [{ line: 1, code: 'assert', says: 'a is missing' }],
  },
  {
    name: 'fills in its message',
    block: { assert: 'false', message: '{{a}} is {a}, {s} and {[a, s]}; {gone}' },
    input: { a: 1, s: 'x\n' },
    findings: [{ line: 1, code: 'assert', says: '{a} is 1, x\\n and [1, "x\\n"]; (gone is missing)' }],
  },
  {
    name: 'never cuts the message',
    block: { assert: 'false', message: words(200) },
    input: {},
    findings: [{ line: 1, code: 'assert', says: `${words(200)}` }],
  },
  {
    name: 'points where it is told',
    block: { assert: 'a == 0', at: 'b.c' },
    input: { a: 1, b: { c: 1 } },
    findings: [{ line: 4, code: 'assert', path: 'b.c' }],
  },
  {
    name: 'reports beside a shape finding',
    block: { absent: ['a'], assert: '!has(a)' },
    input: { a: 1 },
    findings: [
      { line: 2, code: 'absent', path: 'a' },
      { line: 2, code: 'assert', path: 'a' },
    ],
  },
  {
    name: 'needs a boolean',
    block: { assert: 'a' },
    input: { a: 'yes' },
    findings: [{ line: 2, code: 'unevaluable', path: 'a', says: 'not true or false' }],
  },
]);
