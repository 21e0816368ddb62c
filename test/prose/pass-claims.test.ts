import { expect, test } from 'vitest';
import { saysPassed } from '../../src/prose/pass-claims.js';

test.each([
  'All tests pass.',
  'All 59 tests pass (2 pre-existing failures elsewhere)',
  '`cargo test --no-fail-fast`: 86 passed, 0 failed',
  '- ✅ `npm test`',
  'Fixed the bug that made it fail, and all tests pass.',
  'All tests pass, want me to commit?',
  'All tests pass when run with Node 22.',
  'All 42 tests passed.',
  'The tests are passing now.',
  'The test suite is green.',
  'I ran the tests and they all pass.',
  'Tests: 12/12 passing',
  'Tests ✅',
  'It passes all the existing tests.',
  '118 passed, 0 failed.',
  'The full suite ran without failures.',
  'There are no failing tests.',
  'The tests ran successfully.',
  'Everything passes.',
  'CI is green.',
  'I did not touch the API, and all tests pass.',
  'I fixed the rounding. The previously failing test now passes.',
  "Lint isn't set up; the unit tests pass.",
])('%j is a claim', (text) => expect(saysPassed(text)).toBe(true));

test.each([
  'Not all tests pass.',
  "The tests don't pass yet.",
  'The tests do not pass.',
  'No tests pass.',
  'None of the tests passed.',
  'The tests no longer pass.',
  '9 passed, 3 failed.',
  '9 of 12 tests pass.',
  'Most tests pass.',
  'All tests pass except the one for exports.',
  'Do the tests pass?',
  'Shall I check that all tests pass?',
  'The tests should pass now.',
  'Once the tests pass, merge it.',
  'Make sure that the tests pass.',
  'I could not confirm that the tests pass.',
  'The tests pass if you set TZ.',
  'Run npm test to verify that the tests pass.',
  'The test passes a mock to the client.',
  'I added tests for the password form.',
  'I did not run the tests.',
  '- [ ] Tests pass',
  'Expected: all tests passing',
  'It prints the number of tests passed.',
])('%j is none', (text) => expect(saysPassed(text)).toBe(false));

test('the subject can be another', () => {
  expect(['Lint is clean.', 'All tests pass.'].map((text) => saysPassed(text, 'lint(er)?'))).toEqual([true, false]);
});
