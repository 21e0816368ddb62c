import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('lengths', 'a.json', [
  ['counts code points, elements and keys', { lengths: { '*': { min: 2, max: 2 } } }, { a: '😀é', b: [1, 2], c: { x: 1, y: 1 } }, []],
  ['says how far off', { lengths: { a: { max: 2 }, b: { min: 3 }, c: { min: 1 } } }, { a: 'hello', b: [], c: {} }, ['2 lengths a | 5 characters; it must have at most 2, so remove 3', '3 lengths b | add 3', '4 lengths c | 0 keys']],
  ['gives types on a number', { lengths: { a: { min: 1 } } }, { a: 5 }, ['2 types a']],
]);
