import { directiveCases } from '../support/memory.js';

directiveCases('required', 'a.json', [
  { name: 'passes', block: { nested_required: { 'l[]': ['x', 'y'] } }, input: { l: [{ x: 1, y: 2 }] }, findings: [] },
  { name: 'skips an absent path', block: { nested_required: { gone: ['x'], 'l[]': ['x'] } }, input: {}, findings: [] },
  {
    name: 'reports each key',
    block: { nested_required: { o: ['x', 'y'] } },
    input: { o: {} },
    findings: [
      { line: 2, code: 'required', path: 'o.x' },
      { line: 2, code: 'required', path: 'o.y' },
    ],
  },
  {
    name: 'takes a key literally',
    block: { nested_required: { o: ['a.b'] } },
    input: { o: { 'a.b': 1 } },
    findings: [],
  },
  {
    name: 'reports nulls and other kinds',
    block: { nested_required: { 'l[]': ['x', 'y'] } },
    input: { l: [null, 4] },
    findings: [
      { line: 3, code: 'nullable', path: 'l[0]' },
      { line: 4, code: 'types', path: 'l[1]' },
    ],
  },
]);
