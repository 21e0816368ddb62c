import { expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { shardOf } from '../../src/engine/plan/shard.js';
import { runJob } from '../../src/engine/run/job.js';
import { planOf, RUN } from '../support/memory.js';

/** For each shard, its findings, and the targets of each run that it made. */
function shardsOf(files, count) {
  return Array.from({ length: count }, (_, index) => {
    const runs = [];
    const { plan, runner } = shardOf(planOf(files), { index: index + 1, count }, (job, options) => {
      runs.push([...job.targets.keys()].join(' '));
      return runJob(job, options);
    });
    const { report, unmatched } = check(plan, { ...RUN, runner });
    expect(unmatched).toEqual([]);
    return { found: report.findings.map(({ file, code }) => `${file} ${code}`), runs };
  });
}

const empty = (...names) => Object.fromEntries(names.map((name) => [name, {}]));

test('the targets of all contracts are shared out in order', () => {
  const contract = { '*.json': { absent: ['x'] }, 'none.md': { forbid: ['x'] } };
  const files = {
    'contract.json': contract,
    'p/contract.json': contract,
    ...empty('a.json', 'b.json', 'c.json', 'p/d.json', 'p/e.json'),
  };
  expect(shardsOf(files, 3).map(({ runs }) => runs.filter(Boolean))).toEqual([
    ['a.json b.json'],
    ['c.json', 'd.json'],
    ['e.json'],
  ]);
});

test('a shard with findings also runs the rules that could see them, and no others', () => {
  const entries = {
    'bad.json': { required: ['n'] },
    'near.json': { assert: "exists('.')" },
    'far.json': { assert: "exists('/x')" },
    'own.json': { absent: ['x'] },
  };
  const files = {
    'contract.json': { contract: 1, files: entries, folders: { '{x,y}': { absent: ['x'] } } },
    ...empty('x/bad.json', 'x/near.json', 'x/own.json', 'y/far.json', 'y/near.json'),
  };
  const shards = shardsOf(files, 7);
  expect(shards[1]).toEqual({ found: ['x/bad.json required'], runs: ['x/bad.json', 'x', 'x/near.json y/far.json'] });
  expect(shards[2]).toEqual({ found: [], runs: ['x/near.json', '', ''] });
});

test.each([
  { name: 'a broken file that two read', files: { 'z/a.json': '{' }, found: ['z/a.json parse'] },
  { name: 'a field that another file lacks', files: { 'z/a.json': {} }, found: ['z/a.json required'] },
  { name: 'a file that a folder lacks', files: { 'z/other.txt': '' }, found: ['z contains'] },
])('$name is reported once', ({ files, found }) => {
  const entries = { 'a.json': { required: ['n'] }, 'b.json': { assert: "read('/z/a.json').n == 1" } };
  const contract = { contract: 1, files: entries, folders: { z: { contains: ['a.json'] } } };
  expect(shardsOf({ 'contract.json': contract, 'x/b.json': {}, ...files }, 3).flatMap((shard) => shard.found)).toEqual(
    found,
  );
});
