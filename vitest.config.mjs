import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/agents/**', 'test/package/**'],
    globalSetup: ['test/support/build.ts'],
    // The source keeps no state between runs, so test files can share a worker.
    isolate: false,
    testTimeout: 60_000,
  },
});
