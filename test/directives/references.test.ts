import { directiveCases } from '../support/memory.js';

const rule = { references: [{ from: 'uses', to: 'ids' }] };

directiveCases('references', 'a.json', [
  { name: 'passes, skipping nulls', block: rule, input: { uses: ['a', null], ids: ['a'] }, findings: [] },
  {
    name: 'reports each dangling value',
    block: rule,
    input: { uses: ['alpah', 'z'], ids: ['alpha'] },
    findings: [
      { line: 3, code: 'references', path: 'uses[0]', says: 'did you mean "alpha"?' },
      { line: 4, code: 'references', path: 'uses[1]', says: 'not among `ids`, ["alpha"]' },
    ],
  },
  {
    name: 'takes single values',
    block: rule,
    input: { uses: 1, ids: 2 },
    findings: [{ line: 2, code: 'references', path: 'uses' }],
  },
  {
    name: 'looks into lists of lists',
    block: rule,
    input: '{"uses": [[1], [1, 3]], "ids": [1]}',
    findings: [{ line: 1, code: 'references', path: 'uses[1][1]' }],
  },
  {
    name: 'finds single values in lists of lists',
    block: rule,
    input: '{"uses": [1, 3], "ids": [[1], [2]]}',
    findings: [{ line: 1, code: 'references', path: 'uses[1]' }],
  },
  {
    name: 'compares pairs as pairs',
    block: rule,
    input: '{"uses": [[1, 2], [2, 1]], "ids": [[1, 2]]}',
    findings: [{ line: 1, code: 'references', path: 'uses[1]' }],
  },
  {
    name: 'gives way to a shape finding',
    block: { ...rule, patterns: { 'uses[]': '^T' } },
    input: { uses: ['x'], ids: [] },
    findings: [{ line: 3, code: 'patterns', path: 'uses[0]' }],
  },
]);
