import { directiveCases } from '../support/memory.js';

directiveCases('mention', 'a.md', [
  { name: 'passes', block: { mention: ['kill criteria', '/\\d+%/'] }, input: '**Kill\nCriteria:** 5%', findings: [] },
  {
    name: 'reports each missing phrase',
    block: { mention: ['a b', 'C++', '/\\d/'] },
    input: 'C++ `a b`',
    findings: [
      { line: 1, code: 'mention', says: 'must mention "a b"' },
      { line: 1, code: 'mention', says: 'a match for /\\d/' },
    ],
  },
  { name: 'takes a path as a phrase', block: { mention: ['/usr/bin'] }, input: 'in /usr/bin.', findings: [] },
]);
