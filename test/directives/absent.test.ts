import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('absent', 'a.json', [
  ['passes', { absent: ['a', 'b.c'] }, { b: {} }, []],
  ['reports the field', { absent: ['l[].x'] }, { l: [{ x: 0 }] }, ['4 absent l[0].x | remove it']],
  ['counts null as set', { absent: ['a'], nullable: ['a'] }, { a: null }, ['2 absent a']],
  ['is the only finding on its field', { absent: ['a'], types: { a: 'string' }, required: ['a.b'] }, { a: {} }, ['2 absent a']],
]);
