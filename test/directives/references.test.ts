import { directiveCases } from '../support/memory.js';

const rule = { references: [{ from: 'uses', to: 'ids' }] };

// biome-ignore format: one case a line
directiveCases('references', 'a.json', [
  ['passes, skipping nulls', rule, { uses: ['a', null], ids: ['a'] }, []],
  ['reports each dangling value', rule, { uses: ['alpah', 'z'], ids: ['alpha'] }, ['3 references uses[0] | did you mean "alpha"?', '4 references uses[1] | not among `ids`, ["alpha"]']],
  ['takes single values', rule, { uses: 1, ids: 2 }, ['2 references uses']],
  ['looks into lists of lists', rule, '{"uses": [[1], [1, 3]], "ids": [1]}', ['1 references uses[1][1]']],
  ['finds single values in lists of lists', rule, '{"uses": [1, 3], "ids": [[1], [2]]}', ['1 references uses[1]']],
  ['compares pairs as pairs', rule, '{"uses": [[1, 2], [2, 1]], "ids": [[1, 2]]}', ['1 references uses[1]']],
  ['gives way to a shape finding', { ...rule, patterns: { 'uses[]': '^T' } }, { uses: ['x'], ids: [] }, ['3 patterns uses[0]']],
]);
