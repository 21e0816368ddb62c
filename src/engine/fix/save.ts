import { disk } from '../../files/disk.js';
import { displayPath, pathWithin } from '../../files/paths.js';
import { cannotWrite } from '../../files/save.js';
import { escapeControls } from '../../model/wording.js';
import type { Plan } from '../plan/plan.js';
import type { FixedFile } from './plan.js';
import { RewriteRefused, recoverRewrites, rewrite } from './rewrite.js';
import { writersOf } from './writers.js';

/** Writes the files. `failures` has the reason for each file that was left unchanged. */
export function saveFixes(files: readonly FixedFile[]): { saved: FixedFile[]; failures: string[] } {
  const realPathOf = ({ file }: FixedFile): string => disk.realPath(file) ?? file;
  const writers = writersOf(files.map(realPathOf));
  const failures: string[] = [];
  const saved = files.filter((fixed) => {
    const file = realPathOf(fixed);
    try {
      rewrite({ ...fixed, file }, writers.get(file));
      return true;
    } catch (error) {
      const isRefused = error instanceof RewriteRefused;
      failures.push(
        `not fixed: ${isRefused ? `${escapeControls(fixed.name)} ${error.message}` : cannotWrite(fixed.name, error).message}`,
      );
      return false;
    }
  });
  return { saved, failures };
}

/** Undoes the fixes under the plan's roots that a kill cut short, and returns a notice for each. */
export function recoverFixes({ jobs }: Plan, cwd: string): string[] {
  const roots = jobs.map(({ contractRoot: { tree } }) => disk.realPath(tree.root) ?? tree.root);
  return recoverRewrites((file) => roots.some((root) => pathWithin(root, file) !== undefined)).map(({ file, copy }) => {
    const outcome = copy
      ? `it has changed since, so it is left alone; its old content is in ${copy}`
      : 'its old content is restored';
    return escapeControls(`an earlier fix of ${displayPath(cwd, file)} was cut short; ${outcome}`);
  });
}
