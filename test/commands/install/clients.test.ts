import { chmodSync, existsSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { claude } from '../../../src/agent/clients/claude/index.js';
import { CLIENTS } from '../../../src/agent/clients/index.js';
import { hooksFor } from '../../../src/commands/install/commands.js';
import { installedHooks, withHooks, withoutHooks } from '../../../src/commands/install/settings.js';
import { committed, git, runWriteHook, sum, sumsProject } from '../../support/hooks.js';
import { Project } from '../../support/project.js';
import { forAll } from '../../support/property.js';

const SETTINGS = '.claude/settings.json';
const LAUNCHER = '.contract/contract.cjs';

describe.each(CLIENTS.filter(({ settings }) => settings))('$name', ({ name, settingsFile }) => {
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

test('install says that Codex needs approval again only when it changes hooks that were there', () => {
  const project = sumsProject();
  const asksAgain = (...args) => project.run(['install', ...args]).stdout.includes('until you approve it again');
  expect([asksAgain('codex'), asksAgain('codex'), asksAgain('codex', '--linked')]).toEqual([false, false, true]);
});

test("Cursor's other hooks come back byte for byte", () => {
  const before = '{\r\n\t"version": 1,\r\n\t"hooks": {\r\n\t\t"stop": [{ "command": "./mine.sh" }]\r\n\t}\r\n}\r\n';
  const project = sumsProject({ '.cursor/hooks.json': before });
  project.run(['install', 'cursor']);
  expect(JSON.parse(project.read('.cursor/hooks.json')).hooks.stop).toMatchObject([
    { command: './mine.sh' },
    { loop_limit: null },
  ]);
  project.run(['install', 'cursor', '--remove']);
  expect(project.read('.cursor/hooks.json')).toBe(before);
});

test.each([
  { name: 'claude', event: 'PreToolUse', prints: /^\{\}\n$/ },
  { name: 'cursor', event: 'preToolUse', prints: /^\{\}\n$/ },
  { name: 'claude', event: 'SessionStart', prints: /^\{"systemMessage":"contract: the checker is missing/ },
  { name: 'copilot', event: 'SessionStart', prints: /"type":"progress","message":"contract: the checker is missing/ },
])('with no checker, the $event hook of $name prints $prints', ({ name, event, prints }) => {
  const { bash, command = bash } = hooksFor(
    CLIENTS.find((client) => client.name === name),
    LAUNCHER,
  )[event];
  expect(new Project().sh(command)).toEqual({ status: 0, stdout: expect.stringMatching(prints), stderr: '' });
});

test.each(['claude', 'codex', 'gemini', 'copilot'])('with no Node, the hooks of %s still exit with 0', (name) => {
  const [{ bash, command = bash }] = Object.values(
    hooksFor(
      CLIENTS.find((client) => client.name === name),
      LAUNCHER,
    ),
  );
  expect(new Project().sh(`PATH=/nowhere; ${command}`).status).toBe(0);
});

describe('a command in the settings', () => {
  const CALL = `node "\${CLAUDE_PROJECT_DIR}/old/contract.cjs" hook --agent claude`;
  const [OLD, NEW] = ['old/contract.cjs', LAUNCHER].map((launcher) => hooksFor(claude, launcher).Stop.command);
  const settingsOf = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ command }] }] } });
  const afterInstall = (command) =>
    JSON.parse(withHooks(settingsOf(command), claude, LAUNCHER)).hooks.Stop.map(({ hooks }) => hooks[0].command);

  test.each([
    OLD,
    CALL,
    `${CALL} 2>/dev/null || echo "{\\"a\\": \\"b; c\\"}"`,
    `sh -c 'root=$PWD; ${CALL} || true'`,
    'node "$CLAUDE_PROJECT_DIR"/old/contract.cjs hook --agent claude',
  ])('that runs only the hook is replaced, and removed: %s', (command) => {
    expect(afterInstall(command)).toEqual([NEW]);
    expect(withoutHooks(settingsOf(command), SETTINGS)).toBe('{}');
  });

  test.each([
    `A=1 ${OLD}`,
    `PATH=/opt/bin; ${OLD}`,
    `node "audit.js"; ${OLD}`,
    `${CALL} || notify`,
    `${CALL} | tee log`,
    `${CALL} 2>>log`,
    `${CALL}; echo "done" >> log`,
    `sh -c 'make lint; ${CALL}'`,
    `sh -c 'PATH=/opt/bin ${CALL}'`,
  ])("with the user's parts gets only the new path, and is not removed: %s", (command) => {
    expect(afterInstall(command)).toEqual([command.replace('old/contract.cjs', LAUNCHER)]);
    expect(() => withoutHooks(settingsOf(command), SETTINGS)).toThrow('changed by hand');
  });

  test.each([
    'node ".contract/contract.cjs" check',
    'node ".contract/contract.cjs" hook',
    'node "tools/my-contract.cjs" hook --agent claude',
    'other hook --agent claude',
  ])("that is the user's own is left alone: %s", (command) => {
    expect(afterInstall(command)).toEqual([command, NEW]);
    expect(withoutHooks(settingsOf(command), SETTINGS)).toBe(settingsOf(command));
  });

  test('is replaced in each of several hooks for one event', () => {
    const settings = JSON.stringify({ hooks: { Stop: [CALL, OLD].map((command) => ({ hooks: [{ command }] })) } });
    const { Stop } = JSON.parse(withHooks(settings, claude, LAUNCHER)).hooks;
    expect(Stop).toEqual([NEW, NEW].map((command) => ({ hooks: [{ command }] })));
  });

  test("that is the user's own is not examined by doctor, and keeps the copy that it runs", () => {
    const project = committed({ [SETTINGS]: settingsOf(`node ${LAUNCHER} check`) });
    project.run(['install', 'gemini']);
    expect(project.run(['doctor']).stdout).not.toContain('Claude Code');
    project.run(['install', 'gemini', '--remove']);
    expect(existsSync(project.path(LAUNCHER))).toBe(true);
  });
});

test("the copy stays while the person's own settings use it", () => {
  const project = committed();
  for (const name of ['claude', 'copilot']) project.run(['install', name]);
  project.sh(`mv ${SETTINGS} .claude/settings.local.json`);
  expect(project.run(['install', 'copilot', '--remove']).stdout).toBe('Removed .github/hooks/contract-check.json\n');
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
    const installed = withHooks(before, claude, LAUNCHER);
    expect(
      installedHooks(installed)
        .map(({ event }) => event)
        .sort(),
    ).toEqual(Object.keys(claude.events).sort());
    expect(withHooks(installed, claude, LAUNCHER)).toBe(installed);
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
        const installed = withHooks(before, claude, LAUNCHER);
        const errors = [];
        expect(parse(installed, errors).hooks.Stop).toEqual([
          { hooks: [1] },
          { hooks: [hooksFor(claude, LAUNCHER).Stop] },
        ]);
        expect([parse(withoutHooks(installed), errors), errors]).toEqual([parse(before), []]);
        expect(withoutHooks(installed).match(/note/g)).toEqual(before.match(/note/g));
      },
    );
  });

  test('and a hook that the person put in our group stays', () => {
    const settings = { hooks: { Stop: [{ hooks: [hooksFor(claude, LAUNCHER).Stop, { command: 'mine' }] }] } };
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
