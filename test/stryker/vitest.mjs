// Stands in for Vitest under Mocha. Stryker's Vitest runner loads the source anew for each mutant, which takes hours.
import { expect } from 'vitest';

const cleanUps = [];
let count = 0;

/** Stryker tells tests apart by their titles. */
function withEach(define) {
  const one = (title, run) => define(`${title} (${++count})`, () => void run());
  const each = (rows) => (title, run) => {
    for (const row of rows) one(title, () => run(...(Array.isArray(row) ? row : [row])));
  };
  return Object.assign(one, { each });
}

globalThis.afterEach(() => {
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
});

export const describe = withEach(globalThis.describe);
export const test = withEach(globalThis.it);
export const onTestFinished = (cleanUp) => cleanUps.push(cleanUp);
export { expect };
