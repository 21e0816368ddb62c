// hooks/ holds what `install --linked` would write. After a change to that, `npx vitest run -u` renews the files.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { claude } from '../../src/clients/claude/index.js';
import { CLIENTS } from '../../src/clients/index.js';
import { hookCommand, hookGroups, projectHooks } from '../../src/install/commands.js';
import { PACKAGE_LAUNCHER } from '../../src/install/copy.js';
import { preCommitScript } from '../../src/install/git-hook.js';
import { withHooks } from '../../src/install/settings.js';
import { committed, git, runWriteHook, sum } from '../support/hooks.js';
import { CLI, REPOSITORY } from '../support/project.js';

const shipped = (name) => join(REPOSITORY, 'hooks', name);
const read = (name) => readFileSync(shipped(name), 'utf8');

function projectWithPackage() {
  const project = committed().write({ 'out/a/sum.json': sum(7) });
  mkdirSync(project.path('node_modules'));
  symlinkSync(REPOSITORY, project.path('node_modules/contract-check'));
  return project;
}

describe.each(CLIENTS)('the settings for $title', (client) => {
  const name = `${client.name}.json`;
  test('are current', () =>
    expect(withHooks('{}\n', projectHooks(client, PACKAGE_LAUNCHER), name)).toMatchFileSnapshot(shipped(name)));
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
    const groups = hookGroups(claude, (kind) => hookCommand(claude, kind, `"\${CLAUDE_PLUGIN_ROOT}/contract.cjs"`));
    return expect(withHooks('{}\n', groups, name)).toMatchFileSnapshot(shipped(name));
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

test('the entry for the pre-commit framework stops a bad commit', () => {
  const [{ entry }] = parse(readFileSync(join(REPOSITORY, '.pre-commit-hooks.yaml'), 'utf8'));
  const project = git(projectWithPackage(), 'git add out');
  symlinkSync(CLI, project.path('../contract'));
  expect(project.sh(`PATH="$PWD/..:$PATH" ${entry}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('total is 7'),
  });
});
