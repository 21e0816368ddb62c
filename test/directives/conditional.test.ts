import { directiveCases } from '../support/memory.js';

directiveCases('required', 'a.json', [
  {
    name: 'skips a block that does not match',
    block: { conditional: [{ when: { s: 'paid' }, required: ['on'] }] },
    input: { s: 'draft' },
    findings: [],
  },
  {
    name: 'says why the rule applies',
    block: { conditional: [{ when: { s: ['sent', 'paid'] }, required: ['on'] }] },
    input: { s: 'paid' },
    findings: [{ line: 1, code: 'required', path: 'on', says: '(as s is "sent" or "paid")' }],
  },
  {
    name: 'needs every key to match',
    block: { conditional: [{ when: { s: 1, t: 1 }, required: ['on'] }] },
    input: { s: 1 },
    findings: [],
  },
  {
    name: 'matches null, and any element',
    block: { conditional: [{ when: { s: null, 'tags[]': 'x' }, required: ['on'] }] },
    input: { s: null, tags: ['y', 'x'] },
    findings: [{ line: 1, code: 'required', path: 'on' }],
  },
  {
    name: 'takes an expression',
    block: { conditional: [{ when: 'n > 1', absent: ['n'] }] },
    input: { n: 2 },
    findings: [{ line: 2, code: 'absent', path: 'n', says: '(as `n > 1`)' }],
  },
  {
    name: 'reports a path that cannot be followed',
    block: { conditional: [{ when: { 'a.b': 1 }, required: ['on'] }] },
    input: { a: 'x' },
    findings: [{ line: 2, code: 'types', path: 'a' }],
  },
]);
