import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/agents/**', 'test/package/**', 'test/slow/**', 'test/windows/**'],
    globalSetup: ['test/support/build.ts'],
    // The source keeps no state between runs, so test files can share a worker.
    isolate: false,
    // Most tests wait for a child process, so more workers than cores still pays.
    maxWorkers: availableParallelism() + 1,
    // A long search takes as long as it was asked to.
    testTimeout: process.env.FUZZ_RUNS ? 0 : 60_000,
  },
});
