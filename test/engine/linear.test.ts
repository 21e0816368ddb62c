import { describe, expect, test } from 'vitest';
import { findingsOf } from '../support/memory.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

// Quadratic work would run into the time limit, and so show as a finding.
describe('work stays linear', () => {
  const SIZE = 40_000;
  const rows = times(SIZE, (id) => ({ id, next: (id + 1) % SIZE, share: 0 }));
  const underEach = (block) => ({ 'a.json': { rules: [{ each: 'rows[]', ...block }] } });

  // biome-ignore format: one case a line
  test.each([
    ['in, on a path from the root', underEach({ assert: 'next in $root.rows[].id' }), 0],
    ['in, inside a lambda', { 'a.json': { assert: 'rows.every(row => row.next in rows.map(other => other.id))' } }, 0],
    ['references on each row', { 'a.jsonl': { references: [{ from: 'next', to: '$root[].id' }], unique: ['id', '$root[].next'] } }, 0],
    ['one long cycle, seen from each row', { 'a.jsonl': { acyclic: { nodes: '$root', id: 'id', edges: 'next' } } }, 1],
    ['each over all rows, from each row', { 'a.jsonl': { rules: [{ each: '$root', required: ['id'], count: { max: 1 } }] } }, 1],
    ['uniqueItems, and a $ref that fails for each', { 'a.json': { schema: { properties: { rows: { uniqueItems: true, items: { $ref: '#/$defs/row' } } }, $defs: { row: { required: ['x'], properties: { y: { $ref: '#/$defs/row' } } } } } } }, SIZE],
    ['a correction in each row', underEach({ computed: { share: 'sum($parent.rows[].id)' } }), SIZE],
  ])('%s', (_, files, count) => {
    const data = { 'a.json': JSON.stringify({ rows }), 'a.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') };
    const findings = findingsOf({ limits: { seconds: 30 }, files }, data);
    expect(findings.filter(({ code }) => code !== 'limit')).toHaveLength(count);
    expect(findings).toHaveLength(count);
  });
});
