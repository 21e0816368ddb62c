import { directiveCases } from '../support/memory.js';

directiveCases('allowed', 'a.json', [
  {
    name: 'knows the keys that its block names',
    block: {
      allowed: ['n'],
      required: ['a.x'],
      types: { b: 'number' },
      computed: { c: '1' },
      conditional: [{ when: { d: 0 }, required: ['e'] }],
    },
    input: { n: 1, a: { x: 1 }, b: 1, c: 1, d: 1, e: 1 },
    findings: [],
  },
  {
    name: 'reports each other key',
    block: { allowed: ['a'] },
    input: { a: 1, b: null, c: 1 },
    findings: [
      { line: 3, code: 'allowed', path: 'b', says: '(the keys are a)' },
      { line: 4, code: 'allowed', path: 'c' },
    ],
  },
  {
    name: 'suggests the key meant',
    block: { allowed: ['colour'] },
    input: { color: 1 },
    findings: [{ line: 2, code: 'allowed', path: 'color', says: 'rename it to "colour"' }],
  },
  {
    name: 'is not opened by a wildcard or by rules',
    block: { allowed: [], types: { '*': 'number' }, rules: [{ required: ['a'] }] },
    input: { a: 1 },
    findings: [{ line: 2, code: 'allowed', path: 'a' }],
  },
  {
    name: 'knows the properties of a schema',
    block: { allowed: [], schema: { properties: { a: {} } } },
    input: { a: 1 },
    findings: [],
  },
  {
    name: 'names its keys for nullable',
    block: { allowed: ['a'] },
    input: { a: null },
    findings: [{ line: 2, code: 'nullable', path: 'a' }],
  },
]);
