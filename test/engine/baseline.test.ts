import { describe, expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { Baseline } from '../../src/engine/findings/baseline.js';
import { shardOf } from '../../src/engine/plan/shard.js';
import { runJob } from '../../src/engine/run/job.js';
import { planOf, RUN } from '../support/memory.js';

const raw = (file, fingerprint) => ({
  finding: { file, code: 'enums', fingerprint, line: 1, column: 1 },
  position: fingerprint,
});
const [A1, A2, B1] = [raw('a', '1'), raw('a', '2'), raw('b', '1')];
const again = (rawFinding, position) => ({ ...rawFinding, finding: { ...rawFinding.finding }, position });
const resultOf = (rawFindings, hidden = []) => ({ rawFindings, unmerged: [...rawFindings, ...hidden], skips: [] });
const VERSIONS = { today: { tree: { find: () => ({}) } }, earlier() {} };
const dataOf = (baseline) => JSON.parse(baseline.toText());

function recordedFor(files) {
  const [job] = planOf(files).jobs;
  return Baseline.of(runJob(job, RUN), job.contractRoot.tree).toText();
}

test('its text is sorted, with a line for each fingerprint', () => {
  const data = { version: 1, findings: { a: { 'enums 1': 2, 'enums 2': 1 }, b: { 'enums 1': 1 } } };
  expect(Baseline.of(resultOf([B1, A2, A1, A1])).toText()).toBe(`${JSON.stringify(data, null, 2)}\n`);
  expect(dataOf(Baseline.of(resultOf([], [B1]))).hidden).toEqual({ b: { 'enums 1': 1 } });
  expect(Baseline.of(resultOf([B1, A2, A1, A1], [again(A1, 'x')])).size).toBe(4);
});

test('a hidden finding is known only to a check of some files', () => {
  const baseline = Baseline.of(resultOf([A1], [again(A1, 'x'), A2]));
  const found = [A1, again(A1, 'x'), A2, B1];
  expect([true, false].map((isWhole) => baseline.newAmong(found, VERSIONS, isWhole))).toEqual([found.slice(1), [B1]]);
});

test('pruning keeps what still occurs, whether it is hidden now or not', () => {
  const before = Baseline.of(resultOf([A1, A1, A1, A2, B1], [again(A2, 'x'), raw('c', '1')]));
  expect(dataOf(before.pruned(resultOf([A1], [again(A1, 'x'), A2]), VERSIONS))).toEqual({
    version: 1,
    findings: { a: { 'enums 1': 2, 'enums 2': 1 } },
    hidden: { a: { 'enums 2': 1 } },
  });
});

describe('rules that are switched off', () => {
  function later(contract, before, after, baseline) {
    const old = { 'contract.json': { contract: 1, ...contract }, ...before };
    const plan = planOf({
      ...old,
      'contract-baseline.json': baseline?.(recordedFor(old)) ?? recordedFor(old),
      ...after,
    });
    return check(plan, { ...RUN, usesBaseline: true }).report.summary;
  }
  const ID = { files: { 'a.json': { required: ['id'] } } };

  test.each([
    ['does not parse', ID, '{"id": 1,}\n', '{"id": 2,}\n'],
    ['is a list, and not an object', ID, '[1]\n', '[1, 2]\n'],
    [
      'lacks the list that all its rules walk',
      { files: { 'a.json': { each: 'rows[]', required: ['id'] } } },
      '{"items": []}\n',
      '{"items": [{}]}\n',
    ],
    ['is over a limit', { ...ID, limits: { depth: 1 } }, '{"a": [[1]]}\n', '{"a": [[2]]}\n'],
  ])('a file that %s is known only while it is unchanged', (_, contract, before, after) => {
    const errorsOf = (text) => later(contract, { 'a.json': before }, { 'a.json': text }).errors;
    expect([before, before.replace('\n', '\r\n'), after].map(errorsOf)).toEqual([0, 0, 1]);
    expect(later(contract, { 'a.json': before }, {}).skipped).toBe(1);
  });

  test('a broken row stays known when others are added', () => {
    const contract = { files: { 'a.jsonl': { required: ['id'] } } };
    expect(later(contract, { 'a.jsonl': '{"id": 1}\n{\n' }, { 'a.jsonl': '{"id": 1}\n{\n{"id": 2}\n' })).toMatchObject({
      errors: 0,
      known: 1,
    });
  });

  test('an entry with no hash of the content still holds', () => {
    const withoutHash = (text) => text.replace(/("parse \w+) \w+"/, '$1"');
    expect(later(ID, { 'a.json': '{' }, {}, withoutHash)).toMatchObject({ errors: 0, known: 1, stale: 0, skipped: 1 });
  });

  test.each([
    ['a rule that reads it', { files: { 'b.json': { computed: { n: "read('a.json').n + 1" } } } }],
    ['a rule of the folder', { folders: { '.': { each: "files('?.json')", unique: ['n'] } } }],
  ])('while a file is broken, the findings of %s are not stale', (_, contract) => {
    const before = { 'a.json': { n: 1 }, 'b.json': { n: 1 } };
    expect([{ 'a.json': '{' }, { 'a.json': { n: 0 } }].map((after) => later(contract, before, after).stale)).toEqual([
      0, 1,
    ]);
  });
});

describe('in a check', () => {
  const CONTRACT = { contract: 1, files: { '*.json': { enums: { n: [1] }, computed: { n: '1' } } } };
  const OLD = { 'contract.json': CONTRACT, 'a.json': { n: 2 }, 'b.json': { n: 2 }, 'c.json': { n: 2 } };
  const recorded = () => recordedFor(OLD);
  const today = () => ({ ...OLD, 'contract-baseline.json': recorded(), 'b.json': { n: 1 }, 'd.json': { n: 3 } });
  const summaryOf = (plan, options) => check(plan, { ...RUN, usesBaseline: true, ...options }).report.summary;

  test('it records the findings that others account for', () => {
    expect(Object.keys(JSON.parse(recorded()).hidden['a.json'])).toEqual([expect.stringMatching(/^computed /)]);
  });

  test.each([
    { name: 'the whole root', summary: { files: 4, errors: 1, known: 2, stale: 1 } },
    { name: 'one file', paths: ['a.json'], summary: { files: 1, errors: 0, known: 1 } },
    { name: 'the write stage', options: { stage: 'write' }, summary: { files: 4, errors: 1, known: 2 } },
    { name: 'no baseline', options: { usesBaseline: false }, summary: { files: 4, errors: 3 } },
  ])('$name', ({ paths = [], options, summary }) => {
    expect(summaryOf(planOf(today(), { paths }), options)).toEqual({ warnings: 0, ...summary });
  });

  test('a check of one file knows the finding that was hidden', () => {
    const contract = { contract: 1, files: { '*.json': { computed: { n: '1' } } } };
    const plan = (paths) => planOf({ ...today(), 'contract.json': contract }, { paths });
    expect([summaryOf(plan(['a.json'])).known, summaryOf(plan([])).known]).toEqual([1, 0]);
  });

  test('a shard cannot tell what is stale', () => {
    const { plan, runner } = shardOf(planOf(today()), { index: 1, count: 2 }, runJob);
    expect(summaryOf(plan, { runner })).toEqual({ files: 2, errors: 0, warnings: 0, known: 1 });
  });

  test('the counts of several contracts add up', () => {
    const nested = Object.entries(today()).map(([name, content]) => [`team/${name}`, content]);
    expect(summaryOf(planOf({ ...today(), ...Object.fromEntries(nested) }))).toMatchObject({ known: 4, stale: 2 });
  });

  test('without the file, or in a fixture, nothing is known', () => {
    expect(summaryOf(planOf(OLD))).toEqual({ files: 3, errors: 3, warnings: 0 });
    const plan = planOf({ ...today(), 'fixtures/x/a.json': { n: 2 } }, { paths: ['fixtures/x'] });
    expect(summaryOf(plan)).toEqual({ files: 1, errors: 1, warnings: 0 });
  });

  test.each([
    [{ version: 2, findings: {} }, 'is in format 2, and this checker reads format 1'],
    [{ version: '2', findings: {} }, 'it needs "version": 1'],
    [{ version: 0, findings: {} }, 'it needs "version": 1'],
    [{ version: 1 }, '"findings"'],
    [{ version: 1, findings: {}, more: 1 }, 'unknown key "more"'],
    [{ version: 1, findings: [] }, 'an object of files'],
    [{ version: 1, findings: {}, hidden: { a: 1 } }, 'an object of fingerprints and counts'],
    ['{', 'contract-baseline.json:1:1'],
  ])('%j is refused', (baseline, says) => {
    expect(() => summaryOf(planOf({ ...OLD, 'contract-baseline.json': baseline }))).toThrow(says);
  });
});
