import { directiveCases } from '../support/memory.js';

directiveCases('patterns', 'a.json', [
  { name: 'is unanchored', block: { patterns: { a: '\\d' } }, input: { a: 'a1b' }, findings: [] },
  {
    name: 'shows the pattern',
    block: { patterns: { a: '^T-\\d+$' } },
    input: { a: 'T-' },
    findings: [{ line: 2, code: 'patterns', path: 'a', says: 'it must match /^T-\\d+$/' }],
  },
  {
    name: 'reads Unicode, and loose escapes too',
    block: { patterns: { a: '^\\p{Lu}.$', b: '^a\\-b$' } },
    input: { a: 'É😀', b: 'a-b' },
    findings: [],
  },
  {
    name: 'takes flags between slashes, and else slashes as they are',
    block: { patterns: { a: '/^abc/i', b: '/api/' } },
    input: { a: 'ABC', b: 'api' },
    findings: [{ line: 3, code: 'patterns', path: 'b' }],
  },
  {
    name: 'gives types on a number',
    block: { patterns: { a: '1' } },
    input: { a: 1 },
    findings: [{ line: 2, code: 'types', path: 'a' }],
  },
]);
