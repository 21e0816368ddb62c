import { directiveCases } from '../support/memory.js';

const rule = { acyclic: { nodes: '[]', id: 'id', edges: 'to' } };
const graph = (edges) => JSON.stringify(Object.entries(edges).map(([id, to]) => ({ id, to })));

// biome-ignore format: one case a line
directiveCases('acyclic', 'a.json', [
  ['passes a diamond, nulls and unknown targets', rule, graph({ a: ['b', 'c'], b: ['d'], c: ['d', null, 'z'], d: null }), []],
  ['spells out the cycle, at its first link', rule, graph({ a: ['z', 'b'], b: 'c', c: ['a'] }), ['1 acyclic [0].to[1] | "a" → "b" → "c" → "a"']],
  ['reports a loop on itself', rule, graph({ a: ['a'] }), ['1 acyclic [0].to[0] | "a" → "a"']],
  ['reports one finding a tangle', rule, graph({ a: ['b', 'c'], b: ['a'], c: ['a', 'x'], x: ['y'], y: ['x'] }), ['1 acyclic [0].to[0] | 3 nodes are tangled', '1 acyclic [3].to[0]']],
  ['goes on after a node fails', rule, '[{"id": 1}, {"id": 2, "to": 2}]', ['1 unevaluable [0].to', '1 acyclic [1].to']],
  ['walks an object by its keys', { acyclic: { nodes: '*', id: '$key', edges: '$' } }, { a: ['b'], b: ['a'] }, ['3 acyclic a[0]']],
  ['needs a list', { acyclic: { nodes: 'l', id: 'id', edges: 'to' } }, { l: 1 }, ['2 unevaluable l']],
]);
