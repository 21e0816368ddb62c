// Shared rules, and asking the person.
import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadContract } from '../../src/index.js';
import { Agent, committed, git, sum, sumsProject } from '../support/hooks.js';
import { findingsOf } from '../support/memory.js';
import { Project } from '../support/project.js';

const RULES = { contract: 1, files: { 'a.json': { required: ['id'] }, 'elsewhere/*': { required: ['id'] } } };
const PACKAGE = 'node_modules/@team/rules';
const extending = (name) => ({ 'contract.json': { contract: 1, extends: [name] }, 'a.json': {} });
const codesIn = (project, args) => project.findings(args).map(({ code }) => code);

describe('rules in a package', () => {
  test.each([
    ['by its path', '@team/rules/base.json', { [`${PACKAGE}/base.json`]: RULES }],
    ['from a folder above', '@team/rules/base.json', { [`../${PACKAGE}/base.json`]: RULES }],
    [
      'by its exports',
      '@team/rules/base',
      { [`${PACKAGE}/package.json`]: { exports: { './base': './v1/all.json' } }, [`${PACKAGE}/v1/all.json`]: RULES },
    ],
    ['after a local file', 'rules/base.json', { 'rules/base.json': RULES, 'node_modules/rules/base.json': '{' }],
  ])('are found %s', (_, name, files) =>
    expect(codesIn(new Project({ ...extending(name), ...files }))).toEqual(['required']),
  );

  test('may be a schema', () => {
    const files = {
      'contract.json': { 'a.json': { schema: '@team/rules/a.json' } },
      'a.json': {},
      [`${PACKAGE}/a.json`]: { required: ['id'] },
    };
    expect(codesIn(new Project(files))).toEqual(['schema']);
  });

  test('that is not installed is named', () => {
    expect(new Project(extending('@team/rules/base.json')).run(['check'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('install'),
    });
  });

  test.each([
    ['package.json', ['required']],
    ['pnpm-lock.yaml', ['required']],
    ['notes.txt', []],
  ])('a commit that changes %s finds %j', (file, codes) => {
    const project = committed({
      ...extending('@team/rules/base.json'),
      '.gitignore': 'node_modules\n',
      [`${PACKAGE}/base.json`]: RULES,
    });
    git(project.write({ [file]: '{}' }), 'git add -A');
    expect(codesIn(project, ['--staged'])).toEqual(codes);
  });

  test('the workflow runs in a fresh clone, and doctor sees one that would not', () => {
    const project = committed({
      'contract.json': { 'a.json': { required: ['id'] } },
      'a.json': { id: 1 },
      '.gitignore': 'node_modules\n',
      'shared/package.json': { name: '@team/rules', version: '1.0.0' },
      'shared/base.json': RULES,
      'package.json': { private: true, devDependencies: { '@team/rules': 'file:shared' } },
    });
    const env = { npm_config_offline: 'true', npm_config_audit: 'false', npm_config_update_notifier: 'false' };
    project.run(['install', 'github']);
    project.write({ 'contract.json': { contract: 1, extends: ['@team/rules/base.json'] } }).sh('npm install', { env });
    expect(project.run(['doctor']).stdout).toContain('which the workflow does not install');
    project.run(['install']);
    expect(project.run(['doctor']).status).toBe(0);
    git(project, 'git add -A');
    git(project, 'git commit -qm Share');
    git(project, 'git clone -q . ../clone');
    const steps = project.read('.github/workflows/contract.yml').match(/npm ci|node .* check "\."(?= --format)/g);
    expect(steps).toHaveLength(2);
    expect(project.sh(steps.join(' && '), { cwd: '../clone', env }).status).toBe(0);
  });
});

test('install takes several targets, and with none upgrades them', () => {
  const project = sumsProject({ 'out/a.json': sum(42) });
  expect(project.run(['install'])).toMatchObject({ status: 2, stderr: expect.stringContaining('name a target') });
  expect(project.run(['install', 'claude', 'codex']).stdout.match(/^Created .*/gm)).toHaveLength(3);
  rmSync(project.path('.contract'), { recursive: true });
  expect(project.run(['install']).stdout.match(/^Created .*/gm)).toEqual(['Created .contract']);
  expect(project.run(['install', '--remove']).status).toBe(2);
  expect(project.run(['install', '--remove', 'claude', 'codex']).stdout).toContain('Removed .contract');
});

const PUSH = { when: '$shell != null', assert: "!$shell.includes('push')", ask: true };
const FORCE = { when: '$shell != null', assert: "!$shell.includes('--force')" };
const before = (agent, command, client) =>
  agent.send(
    {
      hook_event_name: client === 'gemini' ? 'BeforeTool' : 'PreToolUse',
      tool_name: client === 'gemini' ? 'run_shell_command' : 'Bash',
      tool_input: { command },
    },
    client,
  );

describe('ask', () => {
  const guarded = () => new Project({ 'contract.json': { contract: 1, tools: { rules: [PUSH, FORCE] } } });

  test.each([
    ['claude', 'git push', /"ask".*asks you/],
    ['copilot', 'git push', /"ask".*asks you/],
    ['codex', 'git push', /"deny".*Ask them/],
    ['gemini', 'git push', /"deny".*Ask them/],
    ['claude', 'git push --force', /"deny".*denies/],
    ['claude', 'git status', /^\{\}$/],
  ])('%s, at %s', (client, command, reply) =>
    expect(JSON.stringify(before(new Agent(guarded()), command, client))).toMatch(reply),
  );

  test('the guard marks its denial', async () => {
    const guard = (await loadContract(guarded().path('contract.json'))).guard();
    expect(
      ['git push', 'git push --force']
        .map((command) => guard.beforeTool('Bash', { command }))
        .map(({ kind, ask }) => [kind, ask]),
    ).toEqual([
      ['deny', true],
      ['deny', undefined],
    ]);
  });

  test('is refused outside tools.rules', () => {
    expect(() => findingsOf({ files: { a: { required: ['b'], ask: true } } }, {})).toThrow('"ask" belongs');
  });
});

test('--var sets $vars', () => {
  const project = new Project({
    'contract.json': { 'a.json': { when: "$vars?.tag == 'a=b'", required: ['id'] } },
    'a.json': {},
  });
  expect([codesIn(project, ['--allow-empty']), codesIn(project, ['--var', 'tag=a=b', '--var', 'x='])]).toEqual([
    [],
    ['required'],
  ]);
  expect(project.run(['check', '--var', 'tag']).status).toBe(2);
});

test('enums can name a constant', () => {
  const findingsWith = (name) =>
    findingsOf(
      { constants: { SIZES: ['S', 'L'], ONE: 1 }, files: { 'a.json': { enums: { size: name } } } },
      { 'a.json': { size: 'M' } },
    );
  expect(findingsWith('SIZES')).toMatchObject([{ message: expect.stringContaining('"S" or "L"') }]);
  expect(() => findingsWith('ONE')).toThrow('must be a list');
  expect(() => findingsWith('S')).toThrow('write [S]');
});
