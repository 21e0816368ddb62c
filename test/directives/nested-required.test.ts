import { describe } from 'vitest';
import { endings } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';
import { provenRules } from '../support/mutation.js';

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

describe('rarer data', () =>
  endings('a.json', [
    [{ nested_required: { o: ['a.b'] } }, { o: { 'a.b': 1 } }, []],
    [{ nested_required: { o: ['a.b'] } }, { o: { a: {} } }, ['o.a.b is missing; add it']],
    [{ nested_required: { o: ['a[0]'] } }, { o: { a: [1] } }, ['add it']],
  ]));

provenRules([
  [
    { nested_required: { o: ['a.b', 'c'] } },
    'a.json',
    { o: { 'a.b': 1, c: 1 } },
    ['required o.a.b', 'required o.c'],
    [],
  ],
]);
