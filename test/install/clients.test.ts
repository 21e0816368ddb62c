import { chmodSync, existsSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { claude } from '../../src/clients/claude/index.js';
import { CLIENTS } from '../../src/clients/index.js';
import { projectHooks } from '../../src/install/commands.js';
import { installedHooks, withHooks, withoutHooks } from '../../src/install/settings.js';
import { committed, git, runWriteHook, sum, sumsProject } from '../support/hooks.js';
import { Project } from '../support/project.js';
import { forAll } from '../support/property.js';

const SETTINGS = '.claude/settings.json';
const GROUPS = projectHooks(claude, '.contract/contract.cjs');

describe.each(CLIENTS)('$name', ({ name, settingsFile }) => {
  test('works in a fresh clone and a worktree, from a subfolder, and fails open without its copy', () => {
    const project = committed({ 'package.json': { type: 'module' } });
    expect(project.run(['install', name], { cwd: 'out' }).status).toBe(0);
    git(
      project,
      'git add -A && git commit -qm hooks && git clone -q . "../the clone" && git worktree add -qb tree "../the tree"',
    );
    const settings = project.read(settingsFile);
    expect(settings).not.toContain(project.base);
    for (const root of ['../the clone', '../the tree'].map((folder) => project.path(folder))) {
      const run = () => runWriteHook(project, name, settings, `${root}/out/a/sum.json`, { root, cwd: `${root}/out` });
      project.write({ [`${root}/out/a/sum.json`]: sum(7) });
      expect(run().stdout).toContain('total is 7');
      rmSync(`${root}/.contract`, { recursive: true });
      expect(run()).toEqual({ status: 0, stdout: '', stderr: '' });
    }
  });
});

test('the commands never change, since Codex would ask for trust again', () => {
  expect(
    CLIENTS.map((client) => Object.values(projectHooks(client, '.contract/contract.cjs')).at(-1).hooks[0].command),
  ).toEqual([
    `node "\${CLAUDE_PROJECT_DIR}/.contract/contract.cjs" hook --agent claude 2>/dev/null || true`,
    `sh -c 'd=$PWD; while [ -n "$d" ] && [ ! -f "$d/.codex/hooks.json" ]; do d=\${d%/*}; done; ` +
      `node "$d/.contract/contract.cjs" hook --agent codex 2>/dev/null || true'`,
    `node "\${GEMINI_PROJECT_DIR}/.contract/contract.cjs" hook --agent gemini 2>/dev/null || true`,
  ]);
});

describe('settings come back byte for byte', () => {
  const theirs = '{ "matcher": "Write", "hooks": [{ "type": "command", "command": "fmt" }] }';
  test.each([
    '{}\n',
    '{"model": "x"}',
    '\ufeff{\r\n\t"model": "x"\r\n}\r\n',
    '// top\n{\n  "model": "x" // why\n  // last\n}\n',
    `{\n    "hooks": {\n        "PostToolUse": [\n            ${theirs}, // mine\n        ],\n    },\n` +
      `    "n": 1e400\n}`,
    `{"hooks": {"Stop": [${theirs} /* x */]}}`,
    '{\n  "hooks": {\n    // none yet\n  }\n}\n',
  ])('%j', (before) => {
    const installed = withHooks(before, GROUPS, SETTINGS);
    expect(
      installedHooks(installed)
        .map(({ event }) => event)
        .sort(),
    ).toEqual(Object.keys(GROUPS).sort());
    expect(withHooks(installed, GROUPS, SETTINGS)).toBe(installed);
    expect(withoutHooks(installed)).toBe(before);
  });

  test('or at least with every value and comment, however they are laid out', () => {
    const tokens = '{ "a" : [ ] , "hooks" : { "Stop" : [ { "hooks" : [ 1 ] } ] } }'.split(' ');
    forAll(
      fc.array(fc.constantFrom('', ' ', '\n', ' // note\n', '/* note */'), {
        minLength: tokens.length,
        maxLength: tokens.length,
      }),
      (gaps) => {
        const before = tokens.map((token, index) => token + gaps[index]).join('');
        const installed = withHooks(before, GROUPS, SETTINGS);
        const errors = [];
        expect(parse(installed, errors).hooks.Stop).toEqual([{ hooks: [1] }, GROUPS.Stop]);
        expect([parse(withoutHooks(installed), errors), errors]).toEqual([parse(before), []]);
        expect(withoutHooks(installed).match(/note/g)).toEqual(before.match(/note/g));
      },
    );
  });

  test('and a hook that the person put in our group stays', () => {
    const settings = { hooks: { Stop: [{ hooks: [...GROUPS.Stop.hooks, { command: 'mine' }] }] } };
    expect(JSON.parse(withoutHooks(JSON.stringify(settings)))).toEqual({
      hooks: { Stop: [{ hooks: [{ command: 'mine' }] }] },
    });
  });
});

test.each([
  '{"a": ',
  '[]',
  '{"hooks": []}',
  '{"hooks": {"Stop": {}}}',
  '{"a": 1, "a": 2}',
  Buffer.from([0xff, 0xfe, 0x7b, 0]),
])('settings of %j are refused, and nothing is written', (content) => {
  const project = sumsProject({ [SETTINGS]: content });
  const before = project.read(SETTINGS);
  expect(project.run(['install', 'claude'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('settings.json'),
  });
  expect([project.read(SETTINGS), existsSync(project.path('.contract'))]).toEqual([before, false]);
});

test('a linked settings file stays a link, with its permissions', () => {
  const project = sumsProject({ 'shared.json': {}, '.claude/x': '' });
  chmodSync(project.path('shared.json'), 0o600);
  symlinkSync('../shared.json', project.path(SETTINGS));
  project.run(['install', 'claude']);
  expect([
    lstatSync(project.path(SETTINGS)).isSymbolicLink(),
    statSync(project.path('shared.json')).mode & 0o777,
  ]).toEqual([true, 0o600]);
  expect(project.read('shared.json')).toContain('PostToolUseFailure');
});

test('--dry-run writes nothing, and a second run has nothing to do', () => {
  const project = sumsProject();
  expect(project.run(['install', 'codex', '--dry-run']).stdout).toMatch(
    /^Would create \.contract\nWould create \.codex\/hooks\.json\n.*trust/s,
  );
  expect(project.sh('ls -A').stdout).toBe('contract.json\n');
  project.run(['install', 'codex']);
  expect(project.run(['install', 'codex']).stdout).toContain('Already installed');
});

test('the copy goes with its last user, even if the contract is gone', () => {
  const project = sumsProject();
  const hasCopyAfter = (...args) =>
    project.run(['install', ...args]).status === 0 && existsSync(project.path('.contract'));
  expect([hasCopyAfter('claude'), hasCopyAfter('gemini'), hasCopyAfter('claude', '--remove')]).toEqual([
    true,
    true,
    true,
  ]);
  rmSync(project.path('contract.json'));
  expect(hasCopyAfter('gemini', '--remove')).toBe(false);
  expect(project.read('.gemini/settings.json')).toBe('{}\n');
});

test('--linked replaces the copy', () => {
  const project = sumsProject({ 'out/a/sum.json': sum(7) });
  for (const flags of [[], ['--linked']]) project.run(['install', 'claude', ...flags]);
  expect([existsSync(project.path('.contract')), installedHooks(project.read(SETTINGS)).length]).toEqual([false, 7]);
  expect(runWriteHook(project, 'claude', project.read(SETTINGS), 'out/a/sum.json').stdout).toContain('total is 7');
});

test('without a contract there is nothing to install', () => {
  expect(new Project().run(['install', 'claude'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no contract.json'),
  });
});

test("the person's own files in .contract/, and own parts of a command, stay", () => {
  const project = committed({ '.contract/mine.cjs': 'mine', '.contract/old.cjs': '// Part of contract-check.\n' });
  project.run(['install', 'claude']);
  const settings = project.read('.claude/settings.json').replace('"node ', '"make lint && node ');
  project.write({ '.claude/settings.json': settings }).run(['install', 'claude']);
  expect(project.run(['install', 'claude', '--remove']).stderr).toContain('changed by hand');
  expect(project.read('.claude/settings.json')).toBe(settings);
  expect(project.sh('cat .contract/mine.cjs .contract/old.cjs').stdout).toBe('mine');
});
