import { chmodSync, existsSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { committed, git, memo, SUMS, sum, sumsProject } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const HOOK = '.git/hooks/pre-commit';

function expectGate(project, cwd = '.') {
  project.write({ [`${cwd}/out/a/memo.md`]: memo(1) });
  expect(project.sh('git commit -qam bad', { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('total is 1'),
  });
  git(project.write({ [`${cwd}/out/a/memo.md`]: memo(42, 'Better.') }), 'git commit -qam good', { cwd });
}

describe('git', () => {
  test.each([
    {
      name: 'a shell script that exits',
      script: '#!/usr/bin/env bash\nset -eu\ntouch ../ran\nexit 0',
      mode: 0o755,
      runs: true,
    },
    {
      name: 'another language',
      script: "#!/usr/bin/env node\nrequire('fs').writeFileSync('../ran', '');\n",
      mode: 0o755,
      runs: true,
    },
    { name: 'no first line', script: 'touch ../ran\n', mode: 0o755, runs: true },
    { name: 'a disabled script', script: '#!/bin/sh\ntouch ../ran\n', mode: 0o644, runs: false },
  ])('keeps and restores $name', ({ script, mode, runs }) => {
    const project = committed().write({ [HOOK]: script });
    chmodSync(project.path(HOOK), mode);
    for (let round = 0; round < 2; round++) expect(project.run(['install', 'git']).status).toBe(0);
    expectGate(project);
    expect(existsSync(project.path('../ran'))).toBe(runs);
    project.run(['install', 'git', '--remove']);
    expect([project.read(HOOK), project.sh('ls .git/hooks | grep -v sample').stdout]).toEqual([script, 'pre-commit\n']);
  });

  test('leaves the target of a linked hook alone, and lets it fail the commit', () => {
    const project = committed({ 'hook.sh': '#!/bin/sh\nexit 1\n' });
    chmodSync(project.path('hook.sh'), 0o755);
    symlinkSync('../../hook.sh', project.path(HOOK));
    project.run(['install', 'git']);
    expect([project.read('hook.sh'), project.sh('git commit -qam mode').status]).toEqual(['#!/bin/sh\nexit 1\n', 1]);
    project.run(['install', 'git', '--remove']);
    expect(readlinkSync(project.path(HOOK))).toBe('../../hook.sh');
  });

  test('follows core.hooksPath, and removes a hook that was only ours', () => {
    const project = git(committed(), 'git config core.hooksPath "my hooks"');
    project.run(['install', 'git'], { cwd: 'out' });
    expectGate(project);
    project.run(['install', 'git', '--remove']);
    expect(project.sh('ls "my hooks"').stdout).toBe('');
  });

  test('refuses a hooks folder that all repositories share', () => {
    const project = git(committed(), 'git config --global core.hooksPath "$HOME/hooks"');
    expect(project.run(['install', 'git'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('shared by all'),
    });
  });

  test('gates a worktree, and a contract in a subfolder', () => {
    const files = { 'a b/contract.json': SUMS, 'a b/out/a/sum.json': sum(42), 'a b/out/a/memo.md': memo(42) };
    const project = git(
      new Project(files),
      'git init -q . && git add -A && git commit -qm first && git worktree add -q ../tree',
    );
    project.run(['install', 'git'], { cwd: 'a b' });
    expectGate(project, '../tree/a b');
  });

  test('refuses to move a hook that acts on its own name', () => {
    const project = committed({ 'run.sh': '#!/bin/sh\nmake "$(basename "$0")"\n' });
    project.sh(`chmod +x run.sh; ln -s ../../run.sh ${HOOK}`);
    expect([project.run(['install', 'git']).status, readlinkSync(project.path(HOOK))]).toEqual([2, '../../run.sh']);
  });

  test("goes into Husky's script, not the folder that Husky rewrites", () => {
    const runner = '#!/bin/sh\nsh -e .husky/pre-commit\n';
    const project = committed({ '.husky/_/h': '', '.husky/_/pre-commit': runner, '.husky/pre-commit': 'true\n' });
    git(project, 'chmod +x .husky/_/*; git config core.hooksPath .husky/_').run(['install', 'git']);
    expectGate(project);
    expect(project.read('.husky/_/pre-commit')).toBe(runner);
  });

  test('keeps the hook and workflow of one root when another goes', () => {
    const project = committed({ 'p/contract.json': { 'n.json': { required: ['n'] } } });
    for (const target of ['git', 'github']) {
      project.run(['install', target]);
      for (const flags of [[], ['--remove']])
        expect(project.run(['install', target, ...flags], { cwd: 'p' }).status).toBe(0);
    }
    expectGate(project);
    expect(project.sh('ls -A .github/workflows p').stdout).toBe(
      '.github/workflows:\ncontract.yml\n\np:\ncontract.json\n',
    );
  });

  test('fails closed without its copy', () => {
    const project = committed();
    project.run(['install', 'git']);
    rmSync(project.path('.contract'), { recursive: true });
    expect(project.sh('git commit -q --allow-empty -m x')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is missing'),
    });
  });

  test('needs a repository', () => expect(sumsProject().run(['install', 'git']).status).toBe(2));
});

describe('github', () => {
  const WORKFLOW = '.github/workflows/contract.yml';

  test('writes a workflow whose step annotates a fault', () => {
    const project = committed();
    project.run(['install', 'github']);
    const { run } = parse(project.read(WORKFLOW)).jobs.check.steps.find((step) => step.run);
    expect(project.write({ 'out/a/memo.md': memo(1) }).sh(run)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^::error file=out\/a\/memo\.md,line=2,/),
    });
    project.run(['install', 'github', '--remove']);
    expect(existsSync(project.path(WORKFLOW))).toBe(false);
  });

  test('adds a step for fixtures once there are any, and the check writes a job summary', () => {
    const project = committed();
    project.run(['install', 'github']);
    project.write({ 'fixtures/good/out/a/memo.md': memo(1), '../summary.md': 'Earlier\n' }).run(['install', 'github']);
    const [check, , fixtures] = parse(project.read(WORKFLOW)).jobs.check.steps.slice(-3);
    expect(project.sh(fixtures.run)).toMatchObject({ status: 1, stdout: expect.stringContaining('fixtures/good') });
    const checkWith = (file) => project.sh(check.run, { env: { GITHUB_STEP_SUMMARY: file } });
    expect(checkWith('../summary.md').status).toBe(0);
    expect(project.read('../summary.md')).toMatch(/^Earlier\n\n<h3>contract: No findings/);
    expect(checkWith('../gone/summary.md')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('job summary'),
    });
  });

  test('knows its workflow whatever versions it names, and keeps those that were pinned or raised', () => {
    const project = committed();
    project.run(['install', 'github']);
    const edited = project
      .read(WORKFLOW)
      .replace(/checkout@.*/, 'checkout@0a1b2c3 # v7.0.1')
      .replace(/setup-node@.*/, 'setup-node@v99');
    project.write({ [WORKFLOW]: edited.replace(/node-version: .*/, 'node-version: 18') }).run(['install', 'github']);
    expect(project.read(WORKFLOW)).toBe(edited);
    project.run(['install', 'github', '--remove']);
    expect(existsSync(project.path(WORKFLOW))).toBe(false);
  });

  test.each([{ flags: [] }, { flags: ['--remove'] }])(
    'leaves a workflow that someone wrote, with $flags',
    ({ flags }) => {
      const project = committed({ [WORKFLOW]: 'name: mine\n' });
      expect([project.run(['install', 'github', ...flags]).status, project.read(WORKFLOW)]).toEqual([
        2,
        'name: mine\n',
      ]);
    },
  );
});
