import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('required', 'a.json', [
  ['skips a block that does not match', { conditional: [{ when: { s: 'paid' }, required: ['on'] }] }, { s: 'draft' }, []],
  ['says why the rule applies', { conditional: [{ when: { s: ['sent', 'paid'] }, required: ['on'] }] }, { s: 'paid' }, ['1 required on | (as s is "sent" or "paid")']],
  ['needs every key to match', { conditional: [{ when: { s: 1, t: 1 }, required: ['on'] }] }, { s: 1 }, []],
  ['matches null, and any element', { conditional: [{ when: { s: null, 'tags[]': 'x' }, required: ['on'] }] }, { s: null, tags: ['y', 'x'] }, ['1 required on']],
  ['takes an expression', { conditional: [{ when: 'n > 1', absent: ['n'] }] }, { n: 2 }, ['2 absent n | (as `n > 1`)']],
  ['reports a path that cannot be followed', { conditional: [{ when: { 'a.b': 1 }, required: ['on'] }] }, { a: 'x' }, ['2 types a']],
]);
