import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('ranges', 'a.json', [
  ['includes both ends', { ranges: { '*': { min: 1, max: 2 } } }, { a: 1, b: 2 }, []],
  ['reports either side', { ranges: { a: { min: 1 }, b: { max: 2 }, c: { min: 3, max: 3 } } }, { a: 0.99, b: 2.01, c: 4 }, ['2 ranges a | at least 1', '3 ranges b | at most 2', '4 ranges c | exactly 3']],
  ['is exact beyond doubles', { ranges: { a: { max: 9007199254740992 } } }, '{"a": 9007199254740993}', ['1 ranges a | 9007199254740993']],
  ['gives types on text', { ranges: { a: { min: 1 } } }, { a: '5' }, ['2 types a']],
]);
