import { execFileSync } from 'node:child_process';

/** The end-to-end tests run dist/, so it must be built from the source under test. */
export function setup() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
}
