import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('one_of', 'a.json', [
  ['passes with one group', { one_of: [['a', 'b'], ['c']] }, { c: 1 }, []],
  ['passes with both', { one_of: [['a'], ['c']] }, { a: 1, c: 1 }, []],
  ['names what the closest lacks', { one_of: [['c'], ['a', 'b']] }, { a: 1 }, ['1 one_of | for the closest, set b']],
  ['does not count null', { one_of: [['a'], ['c']] }, { a: null }, ['1 one_of | set a (now null)']],
  ['counts a null that a later block allows', { one_of: [['a'], ['c']], rules: [{ nullable: ['a'] }] }, { a: null }, []],
  ['explains a rule that reads its fields, and no other', { one_of: [['a'], ['c']], rules: [{ assert: 'a > 0' }, { assert: 'z > 0' }] }, {}, ['1 one_of', '1 unevaluable z']],
  ['gives types on a list', { one_of: [['a'], ['c']] }, [], ['1 types']],
]);
