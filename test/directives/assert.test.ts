import { directiveCases, words } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('assert', 'a.json', [
  ['passes', { assert: 'a < b' }, { a: 1, b: 2 }, []],
  ['shows what it read, at the first field', { assert: 'b < a' }, { a: 1, b: 2 }, ['3 assert b | `b < a` must be true, but b = 2, a = 1']],
  ['shows what each side came to', { assert: 'sum(l) == 1' }, { l: [0.5, 0.4] }, ['2 assert l | sum(l) = 0.9']],
  ['names the first element that fails', { assert: 'l.every(x => x.n > 0)' }, { l: [{ n: 1 }, { n: 0 }] }, ['2 assert l | l[1], the first that fails, = {n: 0}']],
  ['sits at the record if it read no field', { assert: 'has(a)' }, {}, ['1 assert | a is missing']],
  ['fills in its message', { assert: 'false', message: '{{a}} is {a}, {s} and {[a, s]}; {gone}' }, { a: 1, s: 'x\n' }, ['1 assert | {a} is 1, x\\n and [1, "x\\n"]; (gone is missing)']],
  ['never cuts the message', { assert: 'false', message: words(200) }, {}, [`1 assert | ${words(200)}`]],
  ['points where it is told', { assert: 'a == 0', at: 'b.c' }, { a: 1, b: { c: 1 } }, ['4 assert b.c']],
  ['reports beside a shape finding', { absent: ['a'], assert: '!has(a)' }, { a: 1 }, ['2 absent a', '2 assert a']],
  ['needs a boolean', { assert: 'a' }, { a: 'yes' }, ['2 unevaluable a | not true or false']],
]);
