import { describe } from 'vitest';
import { messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('required', 'a.json', [
  {
    name: 'passes on falsy values',
    block: { required: ['a', 'b', 'c'] },
    input: { a: 0, b: '', c: false },
    findings: [],
  },
  {
    name: 'reports each missing field',
    block: { required: ['a', 'b'] },
    input: {},
    findings: [
      { line: 1, code: 'required', path: 'a', says: 'a is missing; add it' },
      { line: 1, code: 'required', path: 'b' },
    ],
  },
  {
    name: 'suggests a near miss',
    block: { required: ['amount'] },
    input: { amuont: 1 },
    findings: [{ line: 1, code: 'required', path: 'amount', says: 'rename "amuont"' }],
  },
  {
    name: 'does not suggest a key that belongs',
    block: { required: ['year_1', 'year_3'] },
    input: { year_3: 1 },
    findings: [{ line: 1, code: 'required', path: 'year_1', says: 'missing; add it' }],
  },
  {
    name: 'sits at the object that lacks the field',
    block: { required: ['a.b'] },
    input: { x: 1, a: {} },
    findings: [{ line: 3, code: 'required', path: 'a.b' }],
  },
  {
    name: 'reports a missing holder once',
    block: { required: ['a.b', 'a.c', 'a'] },
    input: {},
    findings: [{ line: 1, code: 'required', path: 'a', says: 'with b in it' }],
  },
  {
    name: 'walks lists and objects',
    block: { required: ['l[].x', 'o.*.y', 'l[2]'] },
    input: { l: [{}], o: { k: {} } },
    findings: [
      { line: 2, code: 'required', path: 'l[2]' },
      { line: 3, code: 'required', path: 'l[0].x' },
      { line: 6, code: 'required', path: 'o.k.y' },
    ],
  },
  {
    name: 'takes keys with dots, dashes and spaces',
    block: { required: ['["x.y"]', 'first-name', 'Due date'] },
    input: {},
    findings: [
      { line: 1, code: 'required', path: '["x.y"]' },
      { line: 1, code: 'required', path: 'first-name' },
      { line: 1, code: 'required', path: 'Due date' },
    ],
  },
  {
    name: 'finds nothing inherited',
    block: { required: ['valueOf', '__proto__'] },
    input: '{"__proto__": 1}',
    findings: [{ line: 1, code: 'required', path: 'valueOf' }],
  },
  {
    name: 'gives one types finding on a list',
    block: { required: ['a', 'b'] },
    input: [1],
    findings: [{ line: 1, code: 'types', says: 'the file is a list; it must be an object' }],
  },
  {
    name: 'gives one types finding on null',
    block: { required: ['a'] },
    input: 'null',
    findings: [{ line: 1, code: 'types', says: 'is null' }],
  },
  {
    name: 'gives one types finding midway',
    block: { required: ['a[].x', 'a[].y'] },
    input: { a: 'text' },
    findings: [{ line: 2, code: 'types', path: 'a', says: 'it must be a list' }],
  },
  {
    name: 'starts at a list',
    block: { required: ['[].id'] },
    input: [{ id: 1 }, {}],
    findings: [{ line: 5, code: 'required', path: '[1].id' }],
  },
]);

describe('messages', () => {
  messageCases('a.json', [
    {
      block: { when: { a: null }, required: ['x'], rules: [{ when: { 'a.b': null }, required: ['y'] }] },
      input: { a: null },
      findings: [{ line: 1, code: 'required', path: 'x', message: 'x is missing; add it (as a is null)' }],
    },
    {
      block: { required: ['a'], computed: { a: '1' }, schema: { required: ['a'] } },
      input: {},
      findings: [{ line: 1, code: 'required', path: 'a', message: 'a is missing; add it' }],
    },
  ]);

  messageCases('a.md', [
    {
      block: { required: ['a', 'b.c'] },
      input: '---\nb: {}\n---\n',
      findings: [
        { line: 1, code: 'required', path: 'a', message: 'a is missing; add it to the frontmatter' },
        { line: 2, code: 'required', path: 'b.c', message: 'b.c is missing; add it' },
      ],
    },
    {
      block: { required: ['a'] },
      input: '\n---\na: 1\n---\n',
      findings: [
        {
          line: 1,
          code: 'required',
          path: 'a',
          message: 'a is missing; add it to the frontmatter, whose --- must be the very first line',
        },
      ],
    },
    {
      block: { required: ['a'] },
      input: 'Text.\n\n---\n',
      findings: [{ line: 1, code: 'required', path: 'a', message: 'a is missing; add it to the frontmatter' }],
    },
  ]);
});
