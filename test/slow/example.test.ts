import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, REPOSITORY } from '../support/project.js';

const run = (...args) => spawnSync(process.execPath, args, { cwd: REPOSITORY, encoding: 'utf8' });

test.each([
  { command: 'test', text: '✓ 11 fixtures as expected' },
  { command: 'mutate', text: 'rules are proven to fire' },
])('the example passes contract $command', ({ command, text }) => {
  expect(run(CLI, command)).toMatchObject({ status: 0, stdout: expect.stringContaining(text) });
});

test('the tour shows the example passing and failing, and itself succeeds', () => {
  const { status, stdout } = run('scripts/tour.mjs');
  expect(status).toBe(0);
  expect(stdout).toMatch(/✓ No findings in 12 files.*\^\^\^.*Final score:\*\* 88.*✗ 23 errors/s);
});
