import { basename, resolve } from 'node:path';
import { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import type { LocatingFlags } from '../contract/resolve.js';
import { isLocatedByFlags, requireContract } from '../contract/resolve.js';
import type { Plan } from '../engine/plan.js';
import { planChanges } from '../engine/plan-changes.js';
import { SetupError } from '../model/errors.js';
import { escapeControls } from '../model/wording.js';
import { CodeCache } from '../sources/code-cache.js';
import { disk } from '../sources/disk.js';
import { GitIndex } from '../sources/git-index.js';
import { pathWithin } from '../sources/paths.js';

/** Plans a check of what is staged in the whole repository, or at and below `paths` if any are given. */
export function planStaged(paths: readonly string[], flags: LocatingFlags, cwd: string): Plan {
  const index = new GitIndex(cwd);
  const contracts = new Contracts(index, cwd, new CodeCache());
  const all = index.stagedPaths();
  const isAtOrBelow = (path: string, staged: string): boolean => pathWithin(resolve(cwd, path), staged) !== undefined;
  for (const path of paths) {
    if (disk.kindOf(resolve(cwd, path)) || all.some((staged) => isAtOrBelow(path, staged))) continue;
    throw new SetupError(`${escapeControls(path)} does not exist`);
  }
  const isContract = (path: string): boolean => CONTRACT_NAMES.includes(basename(path));
  if (flags.contract === undefined && !index.hasFileNamed(CONTRACT_NAMES) && !all.some(isContract)) {
    throw new SetupError("there is no contract in git's index; write one, and add it with git add");
  }
  const staged = paths.length === 0 ? all : all.filter((each) => paths.some((path) => isAtOrBelow(path, each)));
  return planChanges({
    source: index,
    contracts,
    paths: staged,
    extent: 'commit',
    fixed: isLocatedByFlags(flags) ? requireContract(contracts, cwd, flags) : undefined,
  });
}
