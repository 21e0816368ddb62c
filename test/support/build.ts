import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The end-to-end tests run dist/, so it must be built from the source under test. */
export function setup() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
  // Compiling the checker anew for each temporary project would be a third of the suite's time.
  const codeCache = mkdtempSync(join(tmpdir(), 'contract-code-'));
  process.env.SHARED_CODE_CACHE = codeCache;
  return () => rmSync(codeCache, { recursive: true, force: true });
}
