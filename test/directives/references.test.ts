import { describe } from 'vitest';
import { messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

const rule = { references: [{ from: 'uses', to: 'ids' }] };

directiveCases('references', 'a.json', [
  { name: 'passes, skipping nulls', block: rule, input: { uses: ['a', null], ids: ['a'] }, findings: [] },
  {
    name: 'reports each dangling value',
    block: rule,
    input: { uses: ['alpah', 'z'], ids: ['alpha'] },
    findings: [
      { line: 3, code: 'references', path: 'uses[0]', says: 'did you mean "alpha"?' },
      { line: 4, code: 'references', path: 'uses[1]', says: 'not among `ids`, ["alpha"]' },
    ],
  },
  {
    name: 'takes single values',
    block: rule,
    input: { uses: 1, ids: 2 },
    findings: [{ line: 2, code: 'references', path: 'uses' }],
  },
  {
    name: 'looks into lists of lists',
    block: rule,
    input: '{"uses": [[1], [1, 3]], "ids": [1]}',
    findings: [{ line: 1, code: 'references', path: 'uses[1][1]' }],
  },
  {
    name: 'finds single values in lists of lists',
    block: rule,
    input: '{"uses": [1, 3], "ids": [[1], [2]]}',
    findings: [{ line: 1, code: 'references', path: 'uses[1]' }],
  },
  {
    name: 'compares pairs as pairs',
    block: rule,
    input: '{"uses": [[1, 2], [2, 1]], "ids": [[1, 2]]}',
    findings: [{ line: 1, code: 'references', path: 'uses[1]' }],
  },
  {
    name: 'gives way to a shape finding',
    block: { ...rule, patterns: { 'uses[]': '^T' } },
    input: { uses: ['x'], ids: [] },
    findings: [{ line: 3, code: 'patterns', path: 'uses[0]' }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: {
        references: [
          { from: 'l', to: 'ids' },
          { from: 'n + 1', to: 'n' },
          { from: 'l[0]', to: '[]' },
        ],
      },
      input: { l: ['alpah', null], ids: ['alpha'], n: 1 },
      findings: [
        { line: 1, code: 'unevaluable', message: 'the file is an object, not a list, so `$[]` cannot be evaluated' },
        {
          line: 3,
          code: 'references',
          path: 'l[0]',
          message:
            'l[0] is "alpah", which is not among `ids`, ["alpha"] (did you mean "alpha"?); change it, ' +
            'or add what it refers to',
        },
        {
          line: 9,
          code: 'references',
          path: 'n',
          message: '2 is not among `n`, [1]; change it, or add what it refers to',
        },
      ],
    },
    {
      block: {
        each: 'l[]',
        references: [
          { from: '$root.x', to: 'ids' },
          { from: 'x', to: '$root.ids' },
        ],
      },
      input: {
        x: 1,
        ids: [1],
        l: [
          { ids: [1], x: 1 },
          { ids: [2], x: 2 },
        ],
      },
      findings: [
        {
          line: 2,
          code: 'references',
          path: 'x',
          message: 'x is 1, which is not among `ids`, [2]; change it, or add what it refers to',
        },
        {
          line: 17,
          code: 'references',
          path: 'l[1].x',
          message: 'l[1].x is 2, which is not among `$root.ids`, [1]; change it, or add what it refers to',
        },
      ],
    },
  ]));
