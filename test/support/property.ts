import fc from 'fast-check';

/** Seeded and quick. For a long search, set FUZZ_RUNS, and FUZZ_SEED to look somewhere new. */
export const forAll = (...arbitrariesThenTest) => check(1, arbitrariesThenTest);

/** For a property that takes seconds. `npm test` tries a quarter of its inputs, and `npm run test:slow` all of them. */
export const forMany = (...arbitrariesThenTest) => check(process.env.FUZZ_RUNS ? 1 : 0.25, arbitrariesThenTest);

/** For a property that is slow to try. */
export const forSome = (...arbitrariesThenTest) => check(0.15, arbitrariesThenTest);

function check(share, arbitrariesThenTest) {
  const { FUZZ_SEED = 20260315, FUZZ_RUNS = 200 } = process.env;
  const run = arbitrariesThenTest.pop();
  fc.assert(
    fc.property(...arbitrariesThenTest, (...values) => {
      // fast-check would take a promise for a pass, and whatever it asserts later would go unseen.
      if (run(...values) instanceof Promise) throw new TypeError('a property must be synchronous');
    }),
    { seed: Number(FUZZ_SEED), numRuns: Math.ceil(FUZZ_RUNS * share), ignoreEqualValues: true },
  );
}

/** Text glued from pieces, which gets further into a parser than random characters do. */
export function textFrom(pieces, maxLength = 30) {
  return fc
    .array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ maxLength: 2, unit: 'binary' })),
      { maxLength, size: 'max' },
    )
    .map((parts) => parts.join(''));
}
