// `npm run test:mutation`: do the tests notice a change to the code that decides findings?
export default {
  testRunner: 'vitest',
  vitest: { configFile: 'test/in-memory.config.mjs' },
  // Stryker's reader of tsconfig.json needs an API that TypeScript 7 no longer has, and skips a file that is missing.
  tsconfigFile: 'none.json',
  mutate: ['src/{directives,engine,expressions}/**/*.ts'],
  reporters: ['clear-text', 'progress-append-only', 'html', 'json'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  incremental: true,
  thresholds: { high: 90, low: 85, break: 85 },
};
