// `npm run test:mutation`: do the tests notice a change to the code that decides findings?
export default {
  testRunner: 'mocha',
  buildCommand: 'node test/stryker/bundle.mjs',
  mochaOptions: { spec: ['test/stryker/bundled.mjs'] },
  // Stryker's reader of tsconfig.json needs an API that TypeScript 7 no longer has, and skips a file that is missing.
  tsconfigFile: 'none.json',
  mutate: [
    'src/{directives,engine,expressions}/**/*.ts',
    // These only propose mutants for `contract mutate`, and overlap on purpose.
    '!src/directives/mutants/*',
  ],
  // Code that runs on import would need the whole suite for each mutant.
  ignoreStatic: true,
  reporters: ['clear-text', 'progress-append-only', 'html', 'json'],
  clearTextReporter: { reportTests: false, reportMutants: false },
  thresholds: { high: 90, low: 85, break: 85 },
};
