// The git gate sees what the commit will hold.
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { committed, git, memo, sum } from '../../support/hooks.js';

const staged = (project, options) => project.findings(['--staged'], options).map(({ file, code }) => `${file} ${code}`);
const OTHER = { 'out/b/sum.json': sum(42), 'out/b/memo.md': memo(42) };

describe('a merge', () => {
  const CONTRACT = {
    files: {
      'out/*/sum.json': { computed: { total: 'sum(parts)' } },
      '*.txt': { states: ["Total: {read('out/a/sum.json').total}"] },
    },
    folders: {},
  };

  function diverged(theirs) {
    const project = git(committed({}, CONTRACT), 'git branch -M main && git checkout -qb side');
    git(project.write(theirs), 'git add -A && git commit -qm theirs && git checkout -q main');
    return git(project.write({ 'out/a/sum.json': { parts: [1], total: 1 } }), 'git commit -qam ours');
  }

  test('runs the rules that read both sides, and leaves the faults of one side alone', () => {
    const project = diverged({ 'note.txt': 'Total: 42', 'out/c/sum.json': sum(7) });
    expect(staged(git(project, 'git merge -q --no-commit side'))).toEqual(['note.txt states']);
  });

  test.each([
    [{ 'note.txt': 'Total: 42' }, 1],
    [{ 'out/c/sum.json': sum(7) }, 0],
  ])('with no conflict, of %j, exits with %i under the installed hooks', (theirs, status) => {
    const project = diverged(theirs);
    project.run(['install', 'git']);
    expect(project.sh('git merge -q --no-edit side').status).toBe(status);
    project.run(['install', 'git', '--remove']);
    expect(existsSync(project.path('.git/hooks/pre-merge-commit'))).toBe(false);
  });
});

test('a nested contract that comes or goes rechecks the rules above it', () => {
  const project = committed(
    { ...OTHER, 'index.json': { n: 2 } },
    { files: { 'index.json': { computed: { n: "files('out/*/sum.json').length" } } }, folders: {} },
  );
  git(project.write({ 'out/b/contract.json': { 'memo.md': { words: { max: 9 } } } }), 'git add -A');
  expect(staged(project)).toEqual(['index.json computed']);
  git(project.write({ 'index.json': { n: 1 } }), 'git commit -qam nested && git rm -q out/b/contract.json');
  expect(staged(project)).toEqual(['index.json computed']);
});

test('a blob is read through its filter', () => {
  const project = committed().write({
    '.gitattributes': '*.json filter=rot\ncontract.json -filter\n',
    'out/a/sum.json': sum(42, { draft: true }),
  });
  git(project, "for step in clean smudge; do git config filter.rot.$step 'tr a-z n-za-m'; done && git add -A");
  expect(staged(project)).toEqual(['out/a/sum.json absent']);
});

test('a partial clone fetches nothing that it does not need', () => {
  const project = committed({ ...OTHER, 'out/b/sum.json': sum(42, { other: 1 }) });
  git(
    project,
    'git config uploadpack.allowFilter true && git clone -q --filter=blob:none --sparse "file://$PWD" ../clone',
  );
  git(project, 'git sparse-checkout set out/a && git remote set-url origin "file://$PWD/gone"', { cwd: '../clone' });
  git(project.write({ '../clone/out/a/sum.json': sum(42, { draft: true }) }), 'git add -A', { cwd: '../clone' });
  expect(staged(project, { cwd: '../clone' })).toEqual(['out/a/sum.json absent']);
});

test('--since reads from git what a sparse checkout leaves out', () => {
  const project = git(committed(OTHER), 'git branch -M main && git checkout -qb side');
  git(project.write({ 'out/b/memo.md': memo(7) }), 'git commit -qam wrong && git sparse-checkout set out/a');
  expect(project.findings(['--since', 'main'])).toMatchObject([{ file: 'out/b/memo.md', code: 'computed' }]);
});
