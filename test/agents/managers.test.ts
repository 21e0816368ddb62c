import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { committed, git, sum } from '../support/hooks.js';
import { programOf } from './drive.js';

test.each([
  {
    name: 'lefthook',
    setUp: 'lefthook install',
    files: { 'lefthook.yml': 'pre-commit:\n  commands:\n    mine:\n      run: touch ../ran\n' },
  },
  { name: 'Husky', setUp: 'husky', files: { '.husky/pre-commit': 'touch ../ran\n' } },
])('the check outlasts a new install of $name, and runs beside its other steps', ({ setUp, files }) => {
  const project = committed(files);
  project.env.PATH += `:${dirname(programOf('husky'))}`;
  git(project, setUp);
  expect(project.run(['install', 'git']).status).toBe(0);
  git(project, `${setUp} && git add -A && git commit -qm adopt && rm ../ran`);
  const { status, stdout, stderr } = project.write({ 'out/a/sum.json': sum(7) }).sh('git commit -qam bad');
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('total is 7')]);
  expect(project.run(['doctor']).stdout).toContain('No problems');
});
