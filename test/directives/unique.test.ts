import { directiveCases } from '../support/memory.js';

directiveCases('unique', 'a.json', [
  { name: 'passes, skipping nulls', block: { unique: ['l'] }, input: { l: [1, '1', null, null] }, findings: [] },
  {
    name: 'reports each repeat, naming the first',
    block: { unique: ['l[].id'] },
    input: '{"l": [\n{"id": 1},\n{"id": 1.0},\n{"id": 1}]}',
    findings: [
      { line: 3, code: 'unique', path: 'l[1].id', says: 'repeats l[0].id on line 2' },
      { line: 4, code: 'unique', path: 'l[2].id', says: 'repeats l[0].id' },
    ],
  },
  {
    name: 'compares objects in any key order',
    block: { unique: ['[]'] },
    input: '[{"a": 1, "b": 2}, {"b": 2, "a": 1}]',
    findings: [{ line: 1, code: 'unique', path: '[1]' }],
  },
  {
    name: 'takes a compound key across each',
    block: { rules: [{ each: 'l[]', unique: ['{a, b}'] }] },
    input: '{"l": [{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": 1, "b": 1}]}',
    findings: [{ line: 1, code: 'unique', path: 'l[2].b' }],
  },
  {
    name: 'goes on past an element without the field',
    block: { required: ['l[].id'], unique: ['l[].id'] },
    input: '{"l": [{}, {"id": 1}, {"id": 1}]}',
    findings: [
      { line: 1, code: 'required', path: 'l[0].id' },
      { line: 1, code: 'unique', path: 'l[2].id' },
    ],
  },
  {
    name: 'takes a quoted key as a path',
    block: { each: '$', unique: ['["a b"]'] },
    input: '[{"a b": 1}, {"a b": 1}]',
    findings: [{ line: 1, code: 'unique', path: '[1].a b' }],
  },
  {
    name: 'starts anew for each outer element',
    block: { rules: [{ each: 'g[]', rules: [{ each: 'l[]', unique: ['$'] }] }] },
    input: { g: [{ l: [1, 2] }, { l: [2, 1] }] },
    findings: [],
  },
  {
    name: 'reaches the nearest each from a nested block',
    block: { rules: [{ each: 'l[]', rules: [{ when: '$ > 1', unique: ['$'] }] }] },
    input: { l: [1, 1, 2, 2] },
    findings: [{ line: 6, code: 'unique', path: 'l[3]' }],
  },
  {
    name: 'does not pass a lone value in silence',
    block: { unique: ['id'] },
    input: { id: 1 },
    findings: [{ line: 2, code: 'unevaluable', path: 'id', says: 'nothing to compare' }],
  },
]);
