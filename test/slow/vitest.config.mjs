import { readFileSync } from 'node:fs';
import glob from 'fast-glob';
import { defineConfig } from 'vitest/config';
import quick from '../../vitest.config.mjs';

/** The files with a property that `npm test` cuts short. */
const cutShort = glob
  .sync(quick.test.include, { ignore: quick.test.exclude })
  .filter((file) => readFileSync(file, 'utf8').includes('forMany('));

export default defineConfig({
  test: {
    ...quick.test,
    include: ['test/slow/**/*.test.ts', ...cutShort],
    exclude: [],
    env: { FUZZ_RUNS: process.env.FUZZ_RUNS ?? '200' },
  },
});
