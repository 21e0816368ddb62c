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
