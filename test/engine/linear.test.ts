import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { figures } from '../../src/directives/grounding/figures.js';
import { PART_BYTES } from '../../src/documents/parts.js';
import { findingsOf } from '../support/memory.js';
import { Project, REPOSITORY } from '../support/project.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `growth` is how the cost of one more row changes when the file doubles: 1 if work is linear, and up to 2 if quadratic. */
const TOLERANCE = 0.1;

/** Checks `least` rows, then twice and four times as many. Comparing the steps leaves out what a run costs in any case. */
function measure(files, least) {
  const sizes = [least, least * 2, least * 4];
  // The first run also loads code.
  const projects = [least, ...sizes].map((size) => {
    const rows = times(size, (id) => ({ id, next: (id + 1) % size, share: 0 }));
    // Padded, so that the file is read a part at a time where the rules allow it.
    const lines = rows.map((row) => JSON.stringify(row).padEnd(PART_BYTES / 64));
    const data = { 'a.json': JSON.stringify({ rows }), 'a.jsonl': lines.join('\n') };
    return { contract: { contract: 1, limits: { seconds: 600 }, files }, files: data };
  });
  // Optimised code does not count the calls that it has inlined.
  const script = join(REPOSITORY, 'test/support/count-work.mjs');
  const { stdout, stderr } = new Project().exec(process.execPath, ['--no-opt', script], {
    input: JSON.stringify(projects),
  });
  expect(stderr).toBe('');
  const runs = JSON.parse(stdout).slice(1);
  const perRow = (step) => (runs[step + 1].work - runs[step].work) / (sizes[step + 1] - sizes[step]);
  return { sizes, growth: perRow(1) / perRow(0), codes: runs.map(({ codes }) => codes) };
}

describe('work stays linear', () => {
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
      count: 'each row',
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
      count: 'each row',
    },
    {
      name: 'a correction in each row',
      files: underEach({ computed: { share: 'sum($parent.rows[].id)' } }),
      // Each fix notes the values that it rests on, up to a thousand of them.
      least: 1000,
      count: 'each row',
    },
  ])('$name', ({ files, count, least = 200 }) => {
    const { sizes, growth, codes } = measure(files, least);
    expect(codes.flat()).not.toContain('limit');
    expect(codes.map(({ length }) => length)).toEqual(sizes.map((size) => (count === 'each row' ? size : count)));
    expect(Math.abs(growth - 1)).toBeLessThan(TOLERANCE);
  });

  test('but not in a rule that compares each row with all before it, and the count shows that', () => {
    const { growth, codes } = measure(underEach({ assert: '$root.rows.some(row => row.id >= id)' }), 50);
    expect(codes.flat()).toEqual([]);
    expect(growth).toBeGreaterThan(1.5);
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
  expect(index.mock.calls.flatMap(([{ leaves }]) => leaves)).toHaveLength(30 * 2 + others);
});
