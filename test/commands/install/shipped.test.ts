// hooks/ holds what `install --linked` would write. After a change to that, `npx vitest run -u` renews the files.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { claude } from '../../../src/agent/clients/claude/index.js';
import { CLIENTS } from '../../../src/agent/clients/index.js';
import { PACKAGE_LAUNCHER } from '../../../src/commands/install/copy.js';
import { preCommitScript } from '../../../src/commands/install/git-hook.js';
import { pluginText } from '../../../src/commands/install/opencode.js';
import { withHooks } from '../../../src/commands/install/settings.js';
import { committed, git, runWriteHook, sum } from '../../support/hooks.js';
import { CLI, Project, REPOSITORY } from '../../support/project.js';

const shipped = (name) => join(REPOSITORY, 'hooks', name);
const read = (name) => readFileSync(shipped(name), 'utf8');

function projectWithPackage() {
  const project = committed().write({ 'out/a/sum.json': sum(7) });
  mkdirSync(project.path('node_modules'));
  symlinkSync(REPOSITORY, project.path('node_modules/contract-check'));
  return project;
}

test('the plugin for OpenCode is current', () =>
  expect(pluginText(PACKAGE_LAUNCHER)).toMatchFileSnapshot(shipped('opencode.js')));

describe.each(CLIENTS.filter(({ settings }) => settings))('the settings for $title', (client) => {
  const name = `${client.name}.json`;
  test('are current', () =>
    expect(
      withHooks(`${JSON.stringify(client.settings.header ?? {}, null, 2)}\n`, client, PACKAGE_LAUNCHER),
    ).toMatchFileSnapshot(shipped(name)));
  test('work as shipped', () => {
    const project = projectWithPackage().write({ [client.settingsFile]: read(name) });
    expect(runWriteHook(project, client.name, read(name), project.path('out/a/sum.json')).stdout).toContain(
      'total is 7',
    );
  });
});

describe('the plugin', () => {
  const name = 'claude-plugin/hooks/hooks.json';
  test('is current', () => {
    const plugin = { ...claude, rootVariable: 'CLAUDE_PLUGIN_ROOT' };
    return expect(withHooks('{}\n', plugin, './contract.cjs')).toMatchFileSnapshot(shipped(name));
  });
  test('works in the package, and copied out of it', () => {
    const project = projectWithPackage();
    cpSync(shipped('claude-plugin'), project.path('../a plugin'), { recursive: true });
    for (const plugin of [shipped('claude-plugin'), project.path('../a plugin')]) {
      const options = { env: { CLAUDE_PLUGIN_ROOT: plugin } };
      expect(runWriteHook(project, 'claude', read(name), project.path('out/a/sum.json'), options).stdout).toContain(
        'total is 7',
      );
    }
  });

  describe('copied out of the package', () => {
    function start(project, path = '') {
      cpSync(shipped('claude-plugin'), project.path('../plugin'), { recursive: true });
      const [{ command }] = JSON.parse(read(name)).hooks.SessionStart[0].hooks;
      const env = {
        CLAUDE_PLUGIN_ROOT: project.path('../plugin'),
        CLAUDE_PROJECT_DIR: project.root,
        PATH: `${path}:${project.env.PATH}`,
      };
      const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's', cwd: project.root });
      return project.sh(command, { env, input }).stdout;
    }

    test('is silent with no contract', () => expect(start(new Project({ 'a.txt': '' }))).toBe(''));
    test('says that a contract has no checker', () => expect(start(committed())).toContain('the checker is missing'));
    test('finds the checker on the path, and no other program of its name', () => {
      const project = committed().write({ '../other/contract': 'console.log("stranger")', '../bin/x': '' });
      symlinkSync(CLI, project.path('../bin/contract'));
      expect(start(project, `${project.path('../other')}:${project.path('../bin')}`)).toContain('additionalContext');
    });
    test('leaves the event to an installed hook', () => {
      const project = committed();
      project.run(['install', 'git']);
      expect(start(project)).toContain('additionalContext');
      project.run(['install', 'claude']);
      expect(start(project)).toBe('');
      const hooks = [{ command: 'node', args: ['.contract/contract.cjs', 'hook', '--agent', 'claude'] }];
      expect(start(project.write({ '.claude/settings.json': { hooks: { SessionStart: [{ hooks }] } } }))).toBe('');
    });
  });
});

describe('the pre-commit script', () => {
  test('is current', () => expect(preCommitScript(PACKAGE_LAUNCHER)).toMatchFileSnapshot(shipped('pre-commit')));
  test('works as shipped', () => {
    const project = projectWithPackage();
    cpSync(shipped('pre-commit'), project.path('.git/hooks/pre-commit'));
    expect(project.sh('git commit -qam bad')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('total is 7'),
    });
    git(project.write({ 'out/a/sum.json': sum(42, { note: 1 }) }), 'git commit -qam good');
  });
});

describe('the entry for the pre-commit framework', () => {
  const [{ entry }] = parse(readFileSync(join(REPOSITORY, '.pre-commit-hooks.yaml'), 'utf8'));
  const IN_COMMIT = 'GIT_INDEX_FILE=.git/index';

  test.each([
    {
      name: 'in a commit, checks all that is staged',
      setUp: 'git add out',
      prefix: IN_COMMIT,
      paths: 'out/a/memo.md',
      status: 1,
    },
    {
      name: 'in a commit, leaves old faults alone',
      setUp: 'git commit -qam old',
      prefix: IN_COMMIT,
      paths: '',
      status: 0,
    },
    {
      name: 'checks a named file that is not staged',
      setUp: 'git commit -qam old',
      prefix: '',
      paths: 'out/a/sum.json',
      status: 1,
    },
    { name: 'checks no other file', setUp: 'git add out', prefix: '', paths: 'notes.txt', status: 0 },
    {
      name: 'passes over broken fixtures',
      setUp: 'git checkout -q out',
      prefix: '',
      paths: '$(git ls-files -co)',
      status: 0,
    },
  ])('$name', ({ setUp, prefix, paths, status }) => {
    const files = { 'out/a/sum.json': sum(7), 'notes.txt': '', 'fixtures/broken/out/a/sum.json': sum(7) };
    const project = git(committed().write(files), setUp);
    symlinkSync(CLI, project.path('../contract'));
    const { stdout, ...result } = project.sh(`${prefix} PATH="$PWD/..:$PATH" ${entry} ${paths}`);
    expect([result.status, stdout.includes('total is 7')]).toEqual([status, status === 1]);
  });
});
