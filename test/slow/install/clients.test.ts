// Each run of doctor starts every hook that is installed.

import { rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../../src/agent/clients/index.js';
import { committed, sumsProject } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

describe.each([
  { client: 'claude', settings: '.claude/settings.json', event: 'PreToolUse' },
  { client: 'codex', settings: '.codex/hooks.json', event: 'PreToolUse' },
  { client: 'gemini', settings: '.gemini/settings.json', event: 'BeforeTool' },
])('the before-tool hook of $client', ({ client, settings, event }) => {
  test('is installed only once it is needed, and doctor misses it until then', () => {
    const project = sumsProject();
    project.write({ 'contract.json': { contract: 1, answer: { sections: ['Done'] } } });
    project.run(['install', client]);
    expect(project.read(settings)).not.toContain(event);
    expect(project.run(['doctor']).status).toBe(0);

    for (const need of [{ tools: { redact: ['/x/'] } }, { budget: { tool_calls: 9 } }]) {
      project.write({ 'contract.json': { contract: 1, ...need } });
      expect(project.run(['doctor'])).toMatchObject({ status: 1, stdout: expect.stringContaining(event) });
    }
    project.run(['install', client]);
    expect(project.run(['doctor']).status).toBe(0);
  });
});

const SETTINGS = '.claude/settings.json';

test.each([
  {
    name: 'cursor',
    file: '.cursor/hooks.json',
    from: '"loop_limit": null',
    to: '"loop_limit": 0',
    says: 'never sent back',
  },
  { name: 'cursor', file: '.cursor/hooks.json', from: '"version": 1,', to: '', says: 'lack "version"' },
  { name: 'claude', file: SETTINGS, from: '"timeout": 30', to: '"async": true', says: 'does not wait' },
  { name: 'opencode', file: '.contract/opencode.cjs', from: /.*/s, to: '', says: 'does not load' },
])('doctor says of $file: $says', ({ name, file, from, to, says }) => {
  const project = committed();
  project.run(['install', name]);
  expect(project.write({ [file]: project.read(file).replace(from, to) }).run(['doctor']).stdout).toContain(says);
});

test('doctor needs no sh on the path', () => {
  const project = committed({ '../bin/x': '' });
  for (const name of ['claude', 'git']) project.run(['install', name]);
  for (const name of ['node', 'git', 'dirname', 'basename'])
    symlinkSync(project.sh(`command -v ${name}`).stdout.trim(), project.path(`../bin/${name}`));
  expect(project.run(['doctor'], { env: { PATH: project.path('../bin') } }).stdout).toContain('No problems found');
});

describe.each(CLIENTS.filter(({ name }) => ['copilot', 'opencode', 'cursor'].includes(name)))(
  '$name',
  ({ name, title, settingsFile }) => {
    test('is installed once, passes doctor, and leaves no trace when it is removed', () => {
      const project = committed({}, { budget: { tool_calls: 9 } });
      project.run(['install', name]);
      expect(project.run(['install', name]).stdout).toContain('Already installed');
      expect(project.run(['doctor'])).toMatchObject({ status: 0, stdout: expect.stringContaining(`✓ ${title}: all`) });
      project.run(['install', name, '--remove']);
      expect(project.sh('ls -A').stdout).toBe('.git\ncontract.json\nout\n');
    });

    test('fails doctor without its copy', () => {
      const project = committed();
      project.run(['install', name]);
      rmSync(project.path('.contract'), { recursive: true });
      expect(project.run(['doctor']).stdout).toContain(`✗ ${title}: a planted fault brought no feedback`);
    });

    test('keeps a file that is not its own', () => {
      const project = committed({ [settingsFile]: 'export default 1;\n' });
      expect(project.run(['install', name])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(settingsFile),
      });
      project.run(['install', name, '--remove']);
      expect(project.read(settingsFile)).toBe('export default 1;\n');
    });
  },
);

const SEEN = { contract: 1, files: { 'a.md': { grounded: { urls: '$seen' } } } };

test('install widens a narrow matcher, which doctor reports', () => {
  const project = new Project({ 'contract.json': SEEN, 'a.md': '' });
  const file = '.claude/settings.json';
  expect(project.run(['install', 'claude']).stdout).toContain('No hook of Claude Code sees');
  const wide = project.read(file);
  project.write({ [file]: wide.replace('".*"', '"Write|Edit|Bash"') });
  expect(project.run(['doctor']).stdout).toMatch(/leaves out Read/);
  project.run(['install', 'claude']);
  expect(project.read(file)).toBe(wide);
});
