// Findings past the cap are counted, and not listed.
import { expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { FindingList, totalUnlisted } from '../../src/engine/findings/list.js';
import { requireAllListed, runJob } from '../../src/engine/run/job.js';
import { planOf, RUN } from '../support/memory.js';

const planFor = (block, input = {}) => planOf({ 'contract.json': { 'a.json': block }, 'a.json': input });
const rawFindingsOf = (block, options) => runJob(planFor(block).jobs[0], { ...RUN, ...options }).unmerged;
const MIXED = { required: ['a', 'b'], rules: [{ required: ['a'] }, { severity: 'warning', required: ['c'] }] };

test.each([
  { before: 0, listed: 4, unlisted: { errors: 0, warnings: 0 } },
  { before: 25_000, listed: 2, unlisted: { errors: 0, warnings: 1 } },
  { before: 50_000, listed: 0, unlisted: { errors: 2, warnings: 1 } },
])('after $before findings, $listed more are listed', ({ before, listed, unlisted }) => {
  const list = new FindingList(before);
  list.add(rawFindingsOf(MIXED));
  expect([list.listed.length, list.unlisted]).toEqual([listed, unlisted]);
});

test('going back to a mark drops what was added since', () => {
  const list = new FindingList(24_996);
  list.add(rawFindingsOf(MIXED));
  const mark = list.mark();
  list.add(rawFindingsOf(MIXED));
  expect(list.mark()).toEqual({ errors: 0, warnings: 1, listed: 6 });
  list.backTo(mark);
  expect(list.mark()).toEqual({ errors: 0, warnings: 0, listed: 4 });
});

test.each([
  { length: 5000, isCopied: true },
  { length: 100, isCopied: false },
])('findings are copied out of a part of $length characters: $isCopied', ({ length, isCopied }) => {
  const list = new FindingList();
  const found = rawFindingsOf(MIXED);
  for (let times = 0; times < 3; times++) list.add(found);
  const mark = list.mark();
  list.add(found);
  list.detachSince(mark, length);
  expect(list.listed.slice(12)).toEqual(found);
  expect([list.listed[0] === found[0], list.listed[12] !== found[0]]).toEqual([true, isCopied]);
});

test('the summary counts what is not listed, and such a run offers no fix', () => {
  const runner = (warnings) => (job, options) => ({ ...runJob(job, options), unlisted: { errors: 0, warnings } });
  const plan = planFor({ computed: { n: '1' }, rules: [{ severity: 'warning', required: ['c', 'd'] }] }, { n: 2 });
  const summaryAt = (count) => check(plan, { ...RUN, findsFixes: true, runner: runner(count) }).report.summary;
  expect([0, 2].map(summaryAt)).toEqual([
    { files: 1, errors: 1, warnings: 2, fixable: 1 },
    { files: 1, errors: 1, warnings: 4, unlisted: 2 },
  ]);
});

test('a caller that needs them all is told how many there are', () => {
  const unlisted = totalUnlisted([
    { errors: 1, warnings: 3 },
    { errors: 2, warnings: 0 },
  ]);
  expect(() => requireAllListed({ rawFindings: [{}], unlisted })).toThrow('there are 7 findings, too many');
});

test('thousands of findings in one file are all reported, each fault once', () => {
  const block = {
    rules: [
      { each: 'l[]', computed: { n: '1' } },
      { each: 'l[]', types: { n: 'number' } },
    ],
  };
  const { report } = check(planFor(block, { l: Array(2600).fill({ n: 'x' }) }), RUN);
  expect([report.summary.errors, new Set(report.findings.map(({ code }) => code))]).toEqual([2600, new Set(['types'])]);
});
