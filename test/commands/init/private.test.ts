import { chmodSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Project } from '../../support/project.js';

test.each([
  ['git init -q . && echo /out/ > .gitignore', true],
  ['git init -q . && echo /out/ > .git/info/exclude', true],
  ['echo /out/ > .gitignore', true],
  ['git init -q .', false],
])('after `%s`, init says that a sample is ignored: %s', (command, isSaid) => {
  const project = new Project({ 'out/1.json': { id: 1 } });
  chmodSync(project.path('out/1.json'), 0o600);
  project.sh(command);
  expect(project.run(['init', 'out']).stdout.includes('Git ignores out/1.json, but not its copy in fixtures/')).toBe(
    isSaid,
  );
  expect(statSync(project.path('fixtures/sample/out/1.json')).mode & 0o777).toBe(0o600);
});

test('init says when git ignores the copy too', () => {
  const project = new Project({ 'out/1.json': { id: 1 } });
  project.sh('git init -q . && echo out/ > .gitignore');
  expect(project.run(['init', 'out']).stdout).toContain('and its copy in fixtures/ too');
});
