import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('nullable', 'a.json', [
  ['allows a listed null', { required: ['a'], types: { a: 'number' }, nullable: ['a'] }, { a: null }, []],
  ['reports a null once', { required: ['a'], types: { a: 'number' }, enums: { a: [1] } }, { a: null }, ['2 nullable a | give it a value']],
  ['reports a null on the way', { types: { 'a.b': 'number' }, nullable: ['a.b'] }, { a: null }, ['2 nullable a']],
  ['leaves a field that nothing names', { required: ['a'] }, { a: 1, b: null }, []],
  ['does not make a field optional', { required: ['a'], nullable: ['a'] }, {}, ['1 required a']],
  ['holds in nested blocks', { nullable: ['l[].x'], rules: [{ each: 'l[]', required: ['x', 'y'] }] }, { l: [{ x: null, y: null }] }, ['5 nullable l[0].y']],
  ['holds outside its block', { required: ['l[].x'], rules: [{ each: 'l[]', nullable: ['x'] }] }, { l: [{ x: null }] }, []],
  ['follows its condition', { required: ['a'], conditional: [{ when: { s: 1 }, nullable: ['a'] }] }, { s: 2, a: null }, ['3 nullable a']],
  ['holds at write from a finish block', { required: ['a'], rules: [{ stage: 'finish', nullable: ['a'], required: ['b'] }] }, { a: null }, [], { stage: 'write' }],
  ['does not reach another entry', { required: ['a'], nullable: ['a'] }, { a: null }, ['2 nullable a'], { top: { files: { 'a.json': { required: ['a'], nullable: ['a'] }, '*.json': { required: ['a'] } } } }],
]);
