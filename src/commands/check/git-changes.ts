import { basename, dirname, resolve } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import { Contracts } from '../../contract/discover.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import type { LocatingFlags } from '../../contract/resolve.js';
import { isLocatedByFlags, requireContract } from '../../contract/resolve.js';
import { commonPlan, contractsWithNewRules, planChanges } from '../../engine/plan/changes.js';
import type { Plan } from '../../engine/plan/plan.js';
import { disk } from '../../files/disk.js';
import { changesSince, type GitChanges, withAliases } from '../../files/git/changes.js';
import { GitIndex } from '../../files/git/staged.js';
import { filledIn } from '../../files/overlay.js';
import { pathWithin } from '../../files/paths.js';
import type { FileSource } from '../../files/source.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';

const NO_CONTRACT = 'there is no contract in this repository; write one, or name one with --contract';

/** Plans a check of what is staged in the whole repository, or at and below `paths` if any are given. */
export function planStaged(paths: readonly string[], flags: LocatingFlags, cwd: string): Plan {
  const index = new GitIndex(cwd);
  const none = "there is no contract in git's index; write one, and add it with git add";
  return planFor(index, index.staged(), { paths, flags, cwd, none });
}

/** The same for the files of the working tree that differ from its merge base with `ref`. */
export function planSince(ref: string, paths: readonly string[], flags: LocatingFlags, cwd: string): Plan {
  const changes = changesSince(ref, cwd);
  const index = changes.isSparse ? new GitIndex(cwd) : undefined;
  return planFor(index ? filledIn(disk, index, index.sparseFiles) : disk, changes, {
    paths,
    flags,
    cwd,
    none: NO_CONTRACT,
  });
}

/**
 * The pre-commit framework names files both in a commit and under `--all-files`, and never those that are deleted.
 * Only in a commit does git say which index is meant.
 */
export function planPreCommit(paths: readonly string[], flags: LocatingFlags, cwd: string): Plan {
  const folders = paths.filter((path) => disk.kindOf(resolve(cwd, path)) === 'folder');
  if (process.env.GIT_INDEX_FILE || folders.length === paths.length) return planStaged(folders, flags, cwd);
  const changes = {
    ...new GitIndex(cwd).staged(),
    changedFromOthers: [],
    changed: paths.filter((path) => !folders.includes(path)).map((path) => resolve(cwd, path)),
  };
  return planFor(disk, changes, { paths: folders, flags, cwd, none: NO_CONTRACT });
}

interface Request {
  readonly paths: readonly string[];
  readonly flags: LocatingFlags;
  readonly cwd: string;
  /** What to say if there is no contract. */
  readonly none: string;
}

function planFor(source: FileSource, changes: GitChanges, { paths, flags, cwd, none }: Request): Plan {
  const contracts = new Contracts(source, cwd, new CodeCache());
  const sides = [changes.changed, ...(changes.changedFromOthers ?? [])].map((side) =>
    withAliases(side, changes.links, source),
  );
  const all = sides.flat();
  const isAtOrBelow = (path: string, changed: string): boolean => pathWithin(resolve(cwd, path), changed) !== undefined;
  for (const path of paths) {
    if (disk.kindOf(resolve(cwd, path)) || all.some((changed) => isAtOrBelow(path, changed))) continue;
    throw new SetupError(`${escapeControls(path)} does not exist`);
  }
  const candidates = [...changes.files, ...all].filter((path) => CONTRACT_NAMES.includes(basename(path)));
  if (flags.contract === undefined && candidates.length === 0) throw new SetupError(none);
  const fixed = isLocatedByFlags(flags) ? requireContract(contracts, cwd, flags) : undefined;
  const plans = sides.map((side) => {
    // A file that a contract extends may lie anywhere, so the change to it counts as one to the contract.
    const renewed = fixed ? [] : contractsWithNewRules(candidates.map(dirname), side, contracts, source);
    const named = [...side, ...renewed].filter(
      (each) => paths.length === 0 || paths.some((path) => isAtOrBelow(path, each)),
    );
    return planChanges({ source, contracts, paths: named, extent: 'commit', fixed });
  });
  return plans.reduce(commonPlan);
}
