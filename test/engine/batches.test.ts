// Large work is done in steps, so that neither the heap nor the time limit ends it.
import { expect, test } from 'vitest';
import { FindingList } from '../../src/engine/findings/list.js';
import { Recorder } from '../../src/engine/run/recorder.js';
import { TargetRun } from '../../src/engine/run/target.js';
import { Workspace } from '../../src/engine/run/workspace.js';
import { runWithTimeLimit } from '../../src/util/time-limit.js';
import { scopeOn } from '../support/expressions.js';
import { planOf, RUN } from '../support/memory.js';

/** The paths in each batch that the recorder hands on, when each of two rules objects to each element. */
function batchesFor(length) {
  const { file, record } = scopeOn({ 'a.json': { l: Array(length).fill({ a: 1, b: 1 }) } });
  const batches = [];
  const recorder = new Recorder(file, {}, { add: (batch) => batches.push(batch.map(({ finding }) => finding.path)) });
  const context = { labels: { id: null, hint: null, severity: 'error' }, anchor: file.place, reads: [] };
  for (const key of ['a', 'b'])
    for (const element of record.member('l').members())
      recorder.violation({ code: 'enums', place: element.member(key).place, message: '' }, context);
  recorder.finish();
  recorder.finish();
  return batches;
}

test('a few findings are handed on together, in the order found', () => {
  expect([batchesFor(0), batchesFor(2)]).toEqual([[], [['l[0].a', 'l[1].a', 'l[0].b', 'l[1].b']]]);
});

test.each([
  { severities: ['error', 'error', 'warning'], expected: [true, false, false] },
  { severities: ['warning', 'warning', 'error'], expected: [true, false, true] },
])('the same failures are reported again only as errors after warnings', ({ severities, expected }) => {
  const [recorder, failures] = [new Recorder(), []];
  expect(severities.map((severity) => recorder.isFirstReport(failures, severity))).toEqual(expected);
});

test('thousands are handed on in batches, which keep each record whole', () => {
  const batches = batchesFor(2501);
  expect(batches.map(({ length }) => length)).toEqual([5000, 2]);
  expect(batches[1]).toEqual(['l[2500].a', 'l[2500].b']);
});

test.each([
  { name: '9,000 short rows', text: '{"n":1}\n'.repeat(9000), pauses: 0 },
  { name: '26,000 short rows', text: '{"n":1}\n'.repeat(26_000), pauses: 2 },
  { name: '5 MB of long rows', text: `{"n":"${'x'.repeat(10_000)}"}\n`.repeat(500), pauses: 1 },
])('$name get the time limit anew $pauses times', ({ text, pauses }) => {
  const [{ contractRoot, targets }] = planOf({
    'contract.json': { 'a.jsonl': { required: ['n'] } },
    'a.jsonl': text,
  }).jobs;
  const state = { workspace: new Workspace(contractRoot, RUN), reported: new WeakSet() };
  const run = new TargetRun(targets.get('a.jsonl'), state, new FindingList(), new Set());
  let count = 0;
  while (run.step()) count++;
  expect(count).toBe(pauses);
});

test('under two entries, a large file is read once', () => {
  const entries = { 'a.jsonl': { required: ['n'] }, '*.jsonl': { absent: ['m'] } };
  const [{ contractRoot, targets }] = planOf({
    'contract.json': entries,
    'a.jsonl': `{}\n${'{"n":1}\n'.repeat(5000)}`,
  }).jobs;
  const findings = new FindingList();
  const state = { workspace: new Workspace(contractRoot, RUN), reported: new WeakSet() };
  new TargetRun(targets.get('a.jsonl'), state, findings, new Set()).step();
  expect(findings.listed).toHaveLength(1);
});

test('a slow item ends its slice, so that progress is told and the next has the whole limit', () => {
  const done = [];
  const run = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  runWithTimeLimit([110, 0], 10, { run, progress: (count) => done.push(count) });
  expect([done, Symbol.for('contract-check.slice') in globalThis]).toEqual([[1, 2], false]);
});

test('a workspace keeps only what its run needs, and can forget its files', () => {
  const [plain, watched] = [{}, { findsFixes: true, observer: { reached() {} } }].map((options) =>
    scopeOn({ 'a.csv': 'n\n1\n' }, options),
  );
  expect([plain, watched].map(({ environment }) => [environment.findsFixes, environment.keepsValues])).toEqual([
    [false, false],
    [true, true],
  ]);
  const { environment, file } = plain;
  const entry = environment.tree.find('a.csv');
  expect(environment.open(entry)).toBe(file);
  environment.forget();
  expect(environment.open(entry)).not.toBe(file);
});

test.each([
  { block: { assert: '$root.length > 0' }, says: /`\$root.length > 0` needs all rows at once(?! \(rule)/ },
  {
    block: { id: 'whole', each: '$', assert: '$root.length > 0' },
    says: /needs all rows at once \(rule whole\)(?! \(rule)/,
  },
])('the rule that needs too large a file whole is named: $block', ({ block, says }) => {
  const [{ contractRoot, targets }] = planOf({
    'contract.json': { 'a.jsonl': block },
    'a.jsonl': '{"n":1}\n'.repeat(9000),
  }).jobs;
  const workspace = new Workspace(contractRoot, RUN);
  workspace.limits = { ...workspace.limits, data_mb: 0.05 };
  const findings = new FindingList();
  const run = new TargetRun(targets.get('a.jsonl'), { workspace, reported: new WeakSet() }, findings, new Set());
  while (run.step());
  expect(findings.listed.map(({ finding }) => finding.message)).toEqual([expect.stringMatching(says)]);
});
