import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { shardOf } from '../../src/engine/plan/shard.js';
import { runJob } from '../../src/engine/run/job.js';
import { planOn, ROOT, sourceOf, TODAY } from '../support/memory.js';
import { forSome } from '../support/property.js';

const FILES = {
  'a.json': { required: ['id'] },
  '*.json': { types: { n: 'integer' } },
  'b.json': { assert: "n == read('a.json').id" },
  'out/*/b.json': { assert: "n <= read('/limits.yaml').max" },
};
const FOLDERS = {
  out: { each: "files('*/a.json')", unique: ['id'], required: ['n'] },
  'out/*': { contains: ['a.json'] },
  '.': { assert: "sum(files('out/*/b.json')[].n) < 4" },
};
const some = (entries) => fc.subarray(Object.entries(entries), { minLength: 1 }).map(Object.fromEntries);
const content = fc.constantFrom({}, { id: 1, n: 1 }, { id: 2, n: 'x' }, { id: null, n: 3 }, '{');
const names = [0, 1, 2, 3].flatMap((index) => [`out/${index}/a.json`, `out/${index}/b.json`]);

test('each finding comes from exactly one shard', () => {
  forSome(
    fc.record({ contract: fc.constant(1), files: some(FILES), folders: some(FOLDERS) }),
    fc.dictionary(fc.constantFrom(...names), content, { minKeys: 4 }),
    fc.constantFrom('max: 2', 'other: 1', 'max: ['),
    fc.integer({ min: 2, max: 7 }),
    (contract, outputs, limits, count) => {
      const nested = { 'team/contract.json': { 'c.json': { required: ['id'] } }, 'team/c.json': {} };
      const source = sourceOf({ 'contract.json': contract, 'limits.yaml': limits, ...outputs, ...nested });
      const whole = { plan: planOn({ source, cwd: ROOT, paths: [] }), runner: runJob };
      const run = ({ plan, runner }) =>
        check(plan, { cwd: ROOT, inputs: { today: TODAY }, runner }).report.findings.map((each) =>
          JSON.stringify(each),
        );
      const shards = Array.from({ length: count }, (_, index) =>
        shardOf(whole.plan, { index: index + 1, count }, runJob),
      );
      expect(shards.flatMap(run).sort()).toEqual(run(whole).sort());
    },
  );
});
