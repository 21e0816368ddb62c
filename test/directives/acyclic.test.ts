import { describe, test } from 'vitest';
import { endings, expectBlamed, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

const rule = { acyclic: { nodes: '[]', id: 'id', edges: 'to' } };
const graph = (edges) => JSON.stringify(Object.entries(edges).map(([id, to]) => ({ id, to })));

directiveCases('acyclic', 'a.json', [
  {
    name: 'passes a diamond, nulls and unknown targets',
    block: rule,
    input: graph({ a: ['b', 'c'], b: ['d'], c: ['d', null, 'z'], d: null }),
    findings: [],
  },
  {
    name: 'spells out the cycle, at its first link',
    block: rule,
    input: graph({ a: ['z', 'b'], b: 'c', c: ['a'] }),
    findings: [{ line: 1, code: 'acyclic', path: '[0].to[1]', says: '"a" → "b" → "c" → "a"' }],
  },
  {
    name: 'reports a loop on itself',
    block: rule,
    input: graph({ a: ['a'] }),
    findings: [{ line: 1, code: 'acyclic', path: '[0].to[0]', says: '"a" → "a"' }],
  },
  {
    name: 'reports one finding a tangle',
    block: rule,
    input: graph({ a: ['b', 'c'], b: ['a'], c: ['a', 'x'], x: ['y'], y: ['x'] }),
    findings: [
      { line: 1, code: 'acyclic', path: '[0].to[0]', says: '3 nodes are tangled' },
      { line: 1, code: 'acyclic', path: '[3].to[0]' },
    ],
  },
  {
    name: 'goes on after a node fails',
    block: rule,
    input: '[{"id": 1}, {"id": 2, "to": 2}]',
    findings: [
      { line: 1, code: 'unevaluable', path: '[0].to' },
      { line: 1, code: 'acyclic', path: '[1].to' },
    ],
  },
  {
    name: 'walks an object by its keys',
    block: { acyclic: { nodes: '*', id: '$key', edges: '$' } },
    input: { a: ['b'], b: ['a'] },
    findings: [{ line: 3, code: 'acyclic', path: 'a[0]' }],
  },
  {
    name: 'needs a list',
    block: { acyclic: { nodes: 'l', id: 'id', edges: 'to' } },
    input: { l: 1 },
    findings: [{ line: 2, code: 'unevaluable', path: 'l' }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { acyclic: { nodes: 'n', id: 'id', edges: 'to' } },
      input: { n: 1 },
      findings: [{ line: 2, code: 'unevaluable', path: 'n', message: 'n is the number 1, not a list' }],
    },
    { block: { acyclic: { nodes: 'n', id: 'id', edges: 'to' } }, input: { n: null }, findings: [] },
    {
      block: { acyclic: { nodes: 'o.*', id: '$key', edges: '$' } },
      input: { o: { a: ['x', 'b'], b: ['c', 'a'], c: ['b'], x: [] } },
      findings: [
        {
          line: 5,
          code: 'acyclic',
          path: 'o.a[1]',
          message:
            'there is a cycle, "a" → "b" → "a" (3 nodes are tangled, so there are more); remove one of its links',
        },
      ],
    },
    {
      block: { acyclic: { nodes: 'l', id: 'id', edges: 'to' } },
      input: {
        l: [
          { id: null, to: [null] },
          { id: 3, to: [1] },
          { id: 1, to: [2] },
          { id: 2, to: [1] },
        ],
      },
      findings: [
        {
          line: 18,
          code: 'acyclic',
          path: 'l[2].to[0]',
          message: 'there is a cycle, 1 → 2 → 1; remove one of its links',
        },
      ],
    },
    {
      block: { acyclic: { nodes: 'range(1, 19)', id: '$', edges: '$ % 19 + 1' } },
      input: {},
      findings: [
        {
          line: 1,
          code: 'acyclic',
          message:
            'there is a cycle, 1 → 2 → 3 → 4 → 5 → 6 → 7 → 8 → 9 → 10 → 11 → 12 → 13 → 14 → 15 → 16 → 17 → ' +
            '18 → 19 → 1; remove one of its links',
        },
      ],
    },
    {
      block: { acyclic: { nodes: 'range(1, 30)', id: '$', edges: '$ % 30 + 1' } },
      input: {},
      findings: [
        {
          line: 1,
          code: 'acyclic',
          message:
            'there is a cycle, 1 → 2 → 3 → 4 → 5 → 6 → 7 → 8 → 9 → 10 → 11 → 12 → 13 → 14 → 15 → 16 → 17 → ' +
            '18 → … → 1; remove one of its links',
        },
      ],
    },
  ]));

test('a cycle is blamed on the other file too', () =>
  expectBlamed({ acyclic: { nodes: "files('*.json')", id: 'key', edges: 'next' } }, 'b.json'));

describe('rarer data', () =>
  endings('a.json', [
    [{ acyclic: { nodes: 'l', id: 'id', edges: 'to' } }, { l: [{ id: null, to: [null] }] }, []],
    [
      { acyclic: { nodes: 'l', id: 'id', edges: 'to' } },
      {
        l: [
          { id: 1, to: [4, 3] },
          { id: 2, to: [1] },
          { id: 3, to: [3, 2] },
          { id: 4, to: [] },
        ],
      },
      ['1 → 3 → 2 → 1; remove one of its links'],
    ],
  ]));
