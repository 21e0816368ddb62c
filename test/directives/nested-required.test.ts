import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('required', 'a.json', [
  ['passes', { nested_required: { 'l[]': ['x', 'y'] } }, { l: [{ x: 1, y: 2 }] }, []],
  ['skips an absent path', { nested_required: { gone: ['x'], 'l[]': ['x'] } }, {}, []],
  ['reports each key', { nested_required: { o: ['x', 'y'] } }, { o: {} }, ['2 required o.x', '2 required o.y']],
  ['takes a key literally', { nested_required: { o: ['a.b'] } }, { o: { 'a.b': 1 } }, []],
  ['reports nulls and other kinds', { nested_required: { 'l[]': ['x', 'y'] } }, { l: [null, 4] }, ['3 nullable l[0]', '4 types l[1]']],
]);
