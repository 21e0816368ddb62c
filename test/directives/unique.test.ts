import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('unique', 'a.json', [
  ['passes, skipping nulls', { unique: ['l'] }, { l: [1, '1', null, null] }, []],
  ['reports each repeat, naming the first', { unique: ['l[].id'] }, '{"l": [\n{"id": 1},\n{"id": 1.0},\n{"id": 1}]}', ['3 unique l[1].id | repeats l[0].id on line 2', '4 unique l[2].id | repeats l[0].id']],
  ['compares objects in any key order', { unique: ['[]'] }, '[{"a": 1, "b": 2}, {"b": 2, "a": 1}]', ['1 unique [1]']],
  ['takes a compound key across each', { rules: [{ each: 'l[]', unique: ['{a, b}'] }] }, '{"l": [{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": 1, "b": 1}]}', ['1 unique l[2].b']],
  ['goes on past an element without the field', { required: ['l[].id'], unique: ['l[].id'] }, '{"l": [{}, {"id": 1}, {"id": 1}]}', ['1 required l[0].id', '1 unique l[2].id']],
  ['takes a quoted key as a path', { each: '$', unique: ['["a b"]'] }, '[{"a b": 1}, {"a b": 1}]', ['1 unique [1].a b']],
  ['starts anew for each outer element', { rules: [{ each: 'g[]', rules: [{ each: 'l[]', unique: ['$'] }] }] }, { g: [{ l: [1, 2] }, { l: [2, 1] }] }, []],
  ['reaches the nearest each from a nested block', { rules: [{ each: 'l[]', rules: [{ when: '$ > 1', unique: ['$'] }] }] }, { l: [1, 1, 2, 2] }, ['6 unique l[3]']],
  ['does not pass a lone value in silence', { unique: ['id'] }, { id: 1 }, ['2 unevaluable id | nothing to compare']],
]);
