import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { figures } from '../../src/directives/grounding/figures.js';
import { findingsOf } from '../support/memory.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

// Quadratic work would run into the time limit, and so show as a finding.
describe('work stays linear', () => {
  const SIZE = 40_000;
  const rows = times(SIZE, (id) => ({ id, next: (id + 1) % SIZE, share: 0 }));
  const underEach = (block) => ({ 'a.json': { rules: [{ each: 'rows[]', ...block }] } });

  test.each([
    { name: 'in, on a path from the root', files: underEach({ assert: 'next in $root.rows[].id' }), count: 0 },
    {
      name: 'in, inside a lambda',
      files: { 'a.json': { assert: 'rows.every(row => row.next in rows.map(other => other.id))' } },
      count: 0,
    },
    {
      name: 'references on each row',
      files: { 'a.jsonl': { references: [{ from: 'next', to: '$root[].id' }], unique: ['id', '$root[].next'] } },
      count: 0,
    },
    {
      name: 'one long cycle, seen from each row',
      files: { 'a.jsonl': { acyclic: { nodes: '$root', id: 'id', edges: 'next' } } },
      count: 1,
    },
    {
      name: 'each over all rows, from each row',
      files: { 'a.jsonl': { rules: [{ each: '$root', required: ['id'], count: { max: 1 } }] } },
      count: 1,
    },
    {
      name: 'uniqueItems, and a $ref that fails for each',
      files: {
        'a.json': {
          schema: {
            properties: { rows: { uniqueItems: true, items: { $ref: '#/$defs/row' } } },
            $defs: { row: { required: ['x'], properties: { y: { $ref: '#/$defs/row' } } } },
          },
        },
      },
      count: SIZE,
    },
    {
      name: 'a let that names the root, through another',
      files: { 'a.jsonl': { let: { ids: 'all[].id', all: '$root' }, assert: 'next in ids && next in all[].id' } },
      count: 0,
    },
    {
      name: 'a let that names files',
      files: { 'a.jsonl': { let: { others: "files('*.json')" }, assert: 'next in others[].rows[].id' } },
      count: 0,
    },
    {
      name: 'a join with find, filter, some and every',
      files: underEach({
        let: { all: '$root.rows' },
        rules: [
          { assert: '$root.rows.find(row => row.id == next) != null && all.filter(row => id == row.next).length == 1' },
          { assert: 'all.some(row => row.share == share) && all.every(row => row.id != id || row.next == next)' },
        ],
      }),
      count: 0,
    },
    {
      name: 'a share of a column that is being corrected',
      files: underEach({ computed: { next: '-1', share: 'next * 0 / sum($parent.rows[].next)' } }),
      count: SIZE,
    },
    {
      name: 'a correction in each row',
      files: underEach({ computed: { share: 'sum($parent.rows[].id)' } }),
      count: SIZE,
    },
  ])('$name', ({ files, count }) => {
    const data = { 'a.json': JSON.stringify({ rows }), 'a.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') };
    const findings = findingsOf({ limits: { seconds: 30 }, files }, data);
    expect(findings.filter(({ code }) => code !== 'limit')).toHaveLength(count);
    expect(findings).toHaveLength(count);
  });
});

test.each([
  ["[files('/s/*'), n / 2]", 30],
  ["flat([files('/s/*'), [n]])", 30],
  ['sources', 30],
  ["[files('/s/*'), 1]", 1],
])('the sources in %s are indexed once for all memos', (expression, others) => {
  const index = vi.spyOn(figures, 'index');
  onTestFinished(() => index.mockRestore());
  const files = Object.fromEntries(
    times(30, (n) => [
      [`s/${n}.json`, [n, 100 + n]],
      [`m/${n}.md`, `---\nn: ${n}\n---\nIt is ${100 + n}.`],
    ]).flat(),
  );
  const block = { let: { sources: "{ all: files('/s/*'), n }" }, grounded: { figures: expression } };
  expect(findingsOf({ files: { 'm/*': block } }, files)).toEqual([]);
  expect(index.mock.calls.flatMap(([leaves]) => leaves)).toHaveLength(30 * 2 + others);
});
