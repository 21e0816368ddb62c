import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';

const rows = (...states) => states.map((state) => `${JSON.stringify({ state })}\n`).join('');
const CONTRACT = {
  contract: 1,
  files: { '*.jsonl': { enums: { state: ['open'] } }, '*.md': { words: { max: 2 } }, '*.json': { required: ['id'] } },
};
const summaryOf = (project, ...args) => JSON.parse(project.run(['check', '--format', 'json', ...args]).stdout).summary;

function adopted(files = {}, contract = CONTRACT) {
  const project = new Project({
    'contract.json': contract,
    'a.jsonl': rows('open', 'opne'),
    'a.md': 'one two three',
    ...files,
  });
  expect(project.run(['baseline']).status).toBe(0);
  return project;
}

test.each([
  { name: 'nothing changes', files: {}, lines: [] },
  { name: 'rows move', files: { 'a.jsonl': rows('opne', 'open', 'open') }, lines: [] },
  { name: 'a file that is too long grows', files: { 'a.md': 'one two three four' }, lines: [] },
  { name: 'a new fault comes first', files: { 'a.jsonl': rows('shut', 'open', 'opne') }, lines: [1] },
  { name: 'the same fault comes again', files: { 'a.jsonl': rows('opne', 'open', 'opne') }, lines: [3] },
  { name: 'the same fault is in another file', files: { 'b.jsonl': rows('opne') }, lines: [1] },
])('when $name', ({ files, lines }) => {
  const project = adopted().write(files);
  expect(project.findings().map(({ line }) => line)).toEqual(lines);
  expect(summaryOf(project)).toMatchObject({ errors: lines.length, known: 2, stale: 0 });
});

test('the file is sorted, has one line for each fingerprint, and is the same however it is saved', () => {
  const project = adopted({ 'B.jsonl': rows('x', 'x') });
  const text = project.read('contract-baseline.json');
  expect(text.replace(/[\da-f]{16}/g, '#').replace(/\s+/g, ' ')).toBe(
    '{ "version": 1, "findings": { "B.jsonl": { "enums #": 2 }, "a.jsonl": { "enums #": 1 }, "a.md": { "words #": 1 } } } ',
  );
  project.write({ 'contract-baseline.json': `\ufeff${text.replaceAll('\n', '\r\n')}` });
  expect(summaryOf(project)).toEqual({ files: 3, errors: 0, warnings: 0, known: 4, stale: 0 });
});

test('what no longer occurs is counted, and --prune drops it and adds nothing', () => {
  const project = adopted().write({ 'a.jsonl': rows('shut') });
  expect(project.run(['check']).stdout).toContain('1 known from the baseline; 1 in the baseline no longer occurs');
  expect(summaryOf(project, 'a.md')).not.toHaveProperty('stale');
  expect(project.run(['baseline', '--prune']).stdout).toBe(
    'Dropped 1 finding from contract-baseline.json, and kept 1.\n',
  );
  expect(summaryOf(project.write({ 'a.jsonl': rows('shut', 'opne') }))).toMatchObject({
    errors: 2,
    known: 1,
    stale: 0,
  });
  expect(summaryOf(project, '--no-baseline')).toEqual({ files: 2, errors: 3, warnings: 0 });
});

test('an old fault does not come back in a file that only reads it', () => {
  const contract = {
    'sum.json': { required: ['total'] },
    'memo.md': { computed: { total: "read('sum.json').total" } },
    '*.txt': { words: { max: 9 } },
  };
  const project = adopted(
    { 'p/memo.md': '---\ntotal: 1\n---\n' },
    { contract: 1, files: contract, folders: { p: { contains: ['sum.json'] } } },
  );
  expect(summaryOf(project)).toMatchObject({ known: 1, stale: 0 });
  expect(project.findings(['p/memo.md'])).toEqual([]);
});

test('fixtures, test and explain ignore it, and the library keeps to it', () => {
  const project = adopted({
    'fixtures/one/a.jsonl': rows('opne'),
    'fixtures/one/expected.json': { errors: 1 },
  }).linkPackage();
  expect([['check', 'fixtures/one'], ['test'], ['explain', 'a.jsonl']].map((args) => project.run(args).status)).toEqual(
    [1, 0, 1],
  );
  project.write({
    'main.mjs':
      "import { loadContract } from 'contract-check';\nconsole.log((await (await loadContract('contract.json')).check()).summary.known);",
  });
  expect(project.sh('node main.mjs').stdout).toBe('2\n');
});

describe('a baseline that cannot be read', () => {
  test.each([
    { text: '<<<<<<< HEAD\n', says: 'contract-baseline.json:1:', isRewritten: true },
    { text: '{"findings": {}}', says: 'needs "version": 1', isRewritten: true },
    { text: '{"version": 1, "findings": {"a": {"b": -1}}}', says: 'whole number', isRewritten: true },
    { text: '{"version": 2}', says: 'upgrade contract-check', isRewritten: false },
  ])('$text', ({ text, says, isRewritten }) => {
    const project = adopted().write({ 'contract-baseline.json': text });
    for (const args of [['check'], ['baseline', '--prune']])
      expect(project.run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(says) });
    expect(project.run(['baseline']).status).toBe(isRewritten ? 0 : 2);
  });
});

test('each contract gets its own, from wherever it is run', () => {
  const rules = { '*.jsonl': CONTRACT.files['*.jsonl'] };
  const project = new Project({
    'a/contract.json': rules,
    'a/deep/x.jsonl': rows('x'),
    'a/y.jsonl': rows('y'),
    'b/contract.json': rules,
    'b/x.jsonl': rows('open'),
  });
  expect(project.run(['baseline'], { cwd: 'a/deep' }).stdout).toContain(
    'Wrote 2 findings to ../contract-baseline.json',
  );
  expect(project.run(['baseline']).stdout).toContain('Wrote 2 findings to a/contract-baseline.json');
  expect([existsSync(project.path('b/contract-baseline.json')), project.run(['check']).status]).toEqual([false, 0]);
});
