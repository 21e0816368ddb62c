import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Project, REPOSITORY } from '../../support/project.js';

test.each(readdirSync(join(REPOSITORY, 'templates')))('%s passes its fixtures, and every rule is proven', (name) => {
  const project = new Project();
  expect(project.run(['init', '--template', name]).status).toBe(0);
  expect(project.run(['test'])).toMatchObject({ status: 0, stdout: expect.stringContaining('fixtures/broken') });
  expect(project.run(['check', 'fixtures/broken']).status).toBe(1);
  expect(project.run(['mutate']).status).toBe(0);
});

test("a template keeps out of a project's own fixtures", () => {
  const project = new Project({ 'fixtures/good/users.json': {} });
  project.run(['init', '--template', 'ledger']);
  expect(project.sh('ls fixtures/good').stdout).toBe('users.json\n');
  expect(project.run(['test']).status).toBe(0);
});

test.each([
  { args: ['--template', 'skils'], cause: 'did you mean "skills"?' },
  { args: ['--template', '../docs'], cause: 'there is no template' },
  { args: ['.', '--template', 'skills'], cause: 'leave out --template or the paths' },
])('init $args is refused', ({ args, cause }) => {
  expect(new Project().run(['init', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
