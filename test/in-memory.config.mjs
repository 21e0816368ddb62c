// The tests that call the source directly. Stryker's mutants never reach the built command.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{contract,directives,engine,expressions,fixtures,mutate}/*.test.ts', 'test/report/brief.test.ts'],
    // Too slow to run for every mutant.
    exclude: ['test/engine/linear.test.ts'],
    isolate: false,
    testTimeout: 60_000,
  },
});
