import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('mention', 'a.md', [
  ['passes', { mention: ['kill criteria', '/\\d+%/'] }, '**Kill\nCriteria:** 5%', []],
  ['reports each missing phrase', { mention: ['a b', 'C++', '/\\d/'] }, 'C++ `a b`', ['1 mention | must mention "a b"', '1 mention | a match for /\\d/']],
  ['takes a path as a phrase', { mention: ['/usr/bin'] }, 'in /usr/bin.', []],
]);
