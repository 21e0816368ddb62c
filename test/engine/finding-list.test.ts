// Findings past what memory can hold are counted, and not listed.
import { expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { FindingList, newByteCounter, sumOf } from '../../src/engine/findings/list.js';
import { requireAllListed, runJob } from '../../src/engine/run/job.js';
import { planOf, RUN } from '../support/memory.js';

const planFor = (block, input = {}) => planOf({ 'contract.json': { 'a.json': block }, 'a.json': input });
const rawFindingsOf = (block, options) => runJob(planFor(block).jobs[0], { ...RUN, ...options }).unmerged;
const MIXED = { required: ['a', 'b'], rules: [{ required: ['a'] }, { severity: 'warning', required: ['c'] }] };
const FULL = 1.3e9;

function counterAt(bytes) {
  const counter = newByteCounter();
  counter[0] = bytes;
  return counter;
}

test.each([
  { held: 0, listed: 4, unlisted: { errors: 0, warnings: 0 } },
  { held: 0.7e9, listed: 2, unlisted: { errors: 0, warnings: 1 } },
  { held: FULL, listed: 0, unlisted: { errors: 2, warnings: 1 } },
])('with $held bytes held, $listed are listed', ({ held, listed, unlisted }) => {
  const list = new FindingList(counterAt(held));
  list.add(rawFindingsOf(MIXED));
  expect([list.listed.length, list.unlisted]).toEqual([listed, unlisted]);
});

test('a finding is charged for its texts, and for so much of its line', () => {
  const cost = (finding, sourceLine) => {
    const counter = newByteCounter();
    new FindingList(counter).add([{ finding: { file: '', path: '', message: '', ...finding }, sourceLine }]);
    return counter[0];
  };
  const bare = cost({});
  expect(bare).toBe(2500);
  expect(cost({ file: 'a', path: 'bb', message: 'cccc', hint: 'dddddddd' }) - bare).toBe(15 * 8);
  expect([10, 9000].map((length) => cost({}, 'x'.repeat(length)) - bare)).toEqual([10, 4096]);
});

test('going back to a mark frees what was added since', () => {
  const counter = newByteCounter();
  const list = new FindingList(counter);
  list.add(rawFindingsOf(MIXED));
  const [mark, held] = [list.mark(), counter[0]];
  list.add(rawFindingsOf(MIXED));
  counter[0] += FULL;
  list.add(rawFindingsOf(MIXED));
  list.backTo(mark);
  expect([list.mark(), counter[0] - FULL]).toEqual([{ errors: 0, warnings: 0, listed: 4, bytes: held }, held]);
});

test.each([
  { length: 5000, isCopied: true },
  { length: 100, isCopied: false },
])('findings are copied out of a part of $length characters: $isCopied', ({ length, isCopied }) => {
  const list = new FindingList(newByteCounter());
  const found = rawFindingsOf(MIXED);
  for (let times = 0; times < 3; times++) list.add(found);
  const mark = list.mark();
  list.add(found);
  list.detachSince(mark, length);
  expect(list.listed.slice(12)).toEqual(found);
  expect([list.listed[0] === found[0], list.listed[12] !== found[0]]).toEqual([true, isCopied]);
});

test('the summary counts what is not listed, and such a run offers no fix', () => {
  const runner = (held) => (job, options) => runJob(job, { ...options, findingBytes: counterAt(held) });
  const plan = planFor({ computed: { n: '1' }, rules: [{ severity: 'warning', required: ['c', 'd'] }] }, { n: 2 });
  const summaryAt = (held) => check(plan, { ...RUN, findsFixes: true, runner: runner(held) }).report.summary;
  expect([0, 0.7e9, FULL].map(summaryAt)).toEqual([
    { files: 1, errors: 1, warnings: 2, fixable: 1 },
    { files: 1, errors: 1, warnings: 2, unlisted: 2 },
    { files: 1, errors: 1, warnings: 2, unlisted: 3 },
  ]);
});

test('a caller that needs them all is told how many there are', () => {
  const unlisted = sumOf([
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
