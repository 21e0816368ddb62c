import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { git } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const IDS = { 'out/*.json': { required: ['id'] } };
const COMMIT = 'git add -A && git commit -qm next';
const repository = (files, before = 'true') => git(new Project(files), `git init -qb main . && ${before} && ${COMMIT}`);
const filesOf = (project, ...args) => project.findings(args).map(({ file }) => file);

describe('--since', () => {
  test('checks commits, edits, deletions and untracked files since the merge base, and their readers', () => {
    const rules = { ...IDS, 'memo.md': { assert: "exists('gone.txt')" } };
    const project = repository({
      'contract.json': rules,
      'out/old.json': {},
      'out/edited.json': { id: 1 },
      'out/theirs.json': {},
      'memo.md': '',
      'gone.txt': '',
    });
    git(project.write({ 'out/theirs.json': { id: 1 } }), `git branch work && ${COMMIT} && git checkout -q work`);
    git(project.write({ 'out/committed.json': {} }), `rm gone.txt && ${COMMIT}`).write({
      'out/edited.json': {},
      'out/new.json': {},
    });
    expect(filesOf(project, '--since', 'main')).toEqual([
      'memo.md',
      'out/committed.json',
      'out/edited.json',
      'out/new.json',
    ]);
    expect(filesOf(project, '--since', 'main', 'out/new.json')).toEqual(['out/new.json']);
  });

  test('names what keeps it from running', () => {
    const project = git(
      repository({ 'contract.json': IDS }),
      `touch x && ${COMMIT} && git clone -q --depth 1 "file://$PWD" ../shallow`,
    );
    const failure = (args, cwd) => project.run(['check', ...args], { cwd }).stderr;
    expect(failure(['--since=--output=x'])).toContain('--output=x names no commit');
    expect(failure(['--since', 'HEAD~1'], '../shallow')).toContain('fetch-depth: 0');
    expect(failure(['--since', 'main', '--staged'])).toContain('cannot be used with');
  });
});

describe.each([['--staged'], ['--since', 'HEAD']])('%s', (...flags) => {
  const after = (project, command) => git(project, `${command} && git add -A`);

  test('a change to a file that a package extends checks all of that package', () => {
    const project = repository({
      'rules/base.json': { 'out/*.json': { absent: ['x'] } },
      'a/contract.json': { contract: 1, extends: ['../rules/base.json'] },
      'a/out/1.json': {},
      'broken/contract.json': { 'x.json': { requird: [] } },
    });
    expect(filesOf(after(project.write({ 'rules/base.json': IDS }), 'true'), ...flags)).toEqual(['a/out/1.json']);
    expect(after(project, 'rm rules/base.json').run(['check', ...flags]).stderr).toContain('does not exist');
  });

  test('a baseline that shrinks checks everything', () => {
    const project = new Project({ 'contract.json': IDS, 'out/1.json': {} });
    project.run(['baseline']);
    git(project, `git init -q . && ${COMMIT}`);
    expect(filesOf(after(project, 'rm contract-baseline.json'), ...flags)).toEqual(['out/1.json']);
  });

  test('links to governed folders are followed, new ones too', () => {
    const rules = { '{out,more}/*.json': { required: ['id'] } };
    const project = repository(
      { 'contract.json': rules, 'real/1.json': { id: 1 }, 'old/2.json': {} },
      'ln -s real out',
    );
    expect(filesOf(after(project, 'echo {} > real/1.json && ln -s old more'), ...flags)).toEqual([
      'more/2.json',
      'out/1.json',
    ]);
  });

  test('so is a link to the contract', () => {
    const project = repository(
      { 'shared.json': { 'out/*.json': { absent: ['x'] } }, 'a/out/1.json': {} },
      'ln -s ../shared.json a/contract.json',
    );
    expect(filesOf(after(project.write({ 'shared.json': IDS }), 'true'), ...flags)).toEqual(['a/out/1.json']);
  });

  test('rules read into a submodule, and run again when it moves', () => {
    const project = new Project({
      '../data/rates.json': { n: 1 },
      'a.json': { n: 1 },
      'contract.json': { '*.json': { computed: { n: "read('/data/rates.json').n" } } },
    });
    git(project, `cd ../data && git init -q . && ${COMMIT}`);
    git(project, `git init -q . && git -c protocol.file.allow=always submodule -q add ../data && ${COMMIT}`);
    expect(filesOf(after(project, `echo '{"n": 1}' > b.json`), ...flags)).toEqual([]);
    expect(
      filesOf(after(project, `${COMMIT} && (cd data && echo '{"n": 2}' > rates.json && ${COMMIT})`), ...flags),
    ).toEqual(['a.json', 'b.json']);
  });
});

describe('--staged', () => {
  test('reads a contract that is outside the repository or in an installed package', () => {
    const project = new Project({
      '../outer.json': { contract: 1, extends: ['node_modules/rules/base.json'] },
      'node_modules/rules/base.json': IDS,
      '.gitignore': 'node_modules',
      'out/1.json': {},
    });
    symlinkSync('../outer.json', project.path('contract.json'));
    expect(filesOf(git(project, 'git init -q . && git add -A'), '--staged')).toEqual(['out/1.json']);
  });

  test('reads a file under LFS as the user sees it, and never fetches one', () => {
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 3\n`;
    const project = repository({ 'contract.json': IDS, '../pointer': pointer, '.gitattributes': 'out/* filter=lfs' });
    git(
      project,
      'git config filter.lfs.clean "cat >/dev/null; cat ../pointer" && git config filter.lfs.smudge "cat >/dev/null; echo {}"',
    );
    git(project.write({ 'out/1.json': '{}\n', 'out/2.json': pointer }), 'git add -A');
    expect(project.findings(['--staged']).map(({ code }) => code)).toEqual(['required', 'parse']);
  });

  test('in a merge, checks only what neither branch held', () => {
    const project = repository({ 'contract.json': IDS });
    git(
      project.write({ 'out/theirs.json': {} }),
      `git branch mine && ${COMMIT} && git checkout -q mine && touch x && ${COMMIT}`,
    );
    git(project, 'git merge -q --no-commit main && echo {} > out/new.json && git add -A');
    expect(filesOf(project, '--staged')).toEqual(['out/new.json']);
  });
});
