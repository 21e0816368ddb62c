import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('patterns', 'a.json', [
  ['is unanchored', { patterns: { a: '\\d' } }, { a: 'a1b' }, []],
  ['shows the pattern', { patterns: { a: '^T-\\d+$' } }, { a: 'T-' }, ['2 patterns a | it must match /^T-\\d+$/']],
  ['reads Unicode, and loose escapes too', { patterns: { a: '^\\p{Lu}.$', b: '^a\\-b$' } }, { a: 'É😀', b: 'a-b' }, []],
  ['takes flags between slashes, and else slashes as they are', { patterns: { a: '/^abc/i', b: '/api/' } }, { a: 'ABC', b: 'api' }, ['3 patterns b']],
  ['gives types on a number', { patterns: { a: '1' } }, { a: 1 }, ['2 types a']],
]);
