import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, REPOSITORY } from './support/project.js';

// biome-ignore format: one fixture a line
const BROKEN = {
  'broken-arithmetic': ['computed weighted_score', 'computed floor_penalty', 'computed final_score', 'computed verdict'],
  'broken-files': ['contains', 'only', 'assert risks[0].level', 'parse'],
  'broken-memo': ['sections', 'words', 'computed final_score', 'forbid', 'forbid', 'urls'],
  'broken-shape': ['required assessed_on', 'required trial_days', 'types scores.cost', 'types certified_until', 'enums risks[0].level', 'unique risks[1].id', 'nullable risks[1].summary'],
};

const run = (...args) => spawnSync(process.execPath, args, { cwd: REPOSITORY, encoding: 'utf8' });

test.each(readdirSync(join(REPOSITORY, 'fixtures')))('%s', (fixture) => {
  const { findings, summary } = JSON.parse(run(CLI, 'check', '--format', 'json', `fixtures/${fixture}`).stdout);
  expect(findings.map(({ code, path }) => `${code} ${path}`.trim())).toEqual(BROKEN[fixture] ?? []);
  expect(summary.files).toBeGreaterThan(1);
});

test('the tour shows the example passing and failing, and itself succeeds', () => {
  const { status, stdout } = run('scripts/tour.mjs');
  expect(status).toBe(0);
  expect(stdout).toMatch(/✓ No findings in 12 files.*\^\^\^.*✗ 20 errors/s);
});
