import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('allowed', 'a.json', [
  ['knows the keys that its block names', { allowed: ['n'], required: ['a.x'], types: { b: 'number' }, computed: { c: '1' }, conditional: [{ when: { d: 0 }, required: ['e'] }] }, { n: 1, a: { x: 1 }, b: 1, c: 1, d: 1, e: 1 }, []],
  ['reports each other key', { allowed: ['a'] }, { a: 1, b: null, c: 1 }, ['3 allowed b | (the keys are a)', '4 allowed c']],
  ['suggests the key meant', { allowed: ['colour'] }, { color: 1 }, ['2 allowed color | rename it to "colour"']],
  ['is not opened by a wildcard or by rules', { allowed: [], types: { '*': 'number' }, rules: [{ required: ['a'] }] }, { a: 1 }, ['2 allowed a']],
  ['knows the properties of a schema', { allowed: [], schema: { properties: { a: {} } } }, { a: 1 }, []],
  ['names its keys for nullable', { allowed: ['a'] }, { a: null }, ['2 nullable a']],
]);
