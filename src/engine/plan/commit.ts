import { basename, dirname, join, resolve } from 'node:path';
import { type Contract, ruleFilesOf } from '../../contract/contract.js';
import type { Contracts } from '../../contract/discover.js';
import { rootsAmong } from '../../contract/governing.js';
import type { Locator } from '../../contract/locator.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { manifestsOf } from '../../contract/packages.js';
import { disk } from '../../files/disk.js';
import { type GitChanges, withAliases } from '../../files/git/changes.js';
import { pathWithin } from '../../files/paths.js';
import { escapeControls } from '../../model/wording.js';
import { ContractError } from '../../settings/error.js';
import { groupBy } from '../../util/collections.js';
import { SetupError } from '../../util/errors.js';
import { planChanges } from './changes.js';
import type { Job, Plan } from './plan.js';

const NO_CONTRACT = 'there is no contract in this repository; write one, or name one with --contract';
const NO_STAGED_CONTRACT = "there is no contract in git's index; write one, and add it with git add";

/** Plans a check of what git says has changed, at and below `paths` if any are given. */
export function planCommit(changes: GitChanges, paths: readonly string[], locator: Locator): Plan {
  const { source, cwd, contracts } = locator;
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
  if (locator.options.contract === undefined && candidates.length === 0)
    throw new SetupError(changes.changedFromOthers ? NO_STAGED_CONTRACT : NO_CONTRACT);
  // A mistake in the contract that was named is an error even if nothing has changed.
  if (locator.isLocatedByFlags) locator.contractFor(cwd);
  const plans = sides.map((side): Plan => {
    // A file that a contract extends may lie anywhere, so a change to it counts as a change to the contract.
    const changedContracts = locator.isLocatedByFlags
      ? [locator.contractFor(cwd)?.contract].flatMap((contract) =>
          contract && hasNewPackages(contract, side) ? contract.file : [],
        )
      : contractsWithNewRules(candidates.map(dirname), side, contracts);
    const named = [...side, ...changedContracts].filter(
      (each) => paths.length === 0 || paths.some((path) => isAtOrBelow(path, each)),
    );
    // Git names a new repository by its folder alone.
    const repositories = side.filter((each) => source.kindOf(each) === 'folder').map((each) => join(each, '.git'));
    const changed = named.filter((each) => !changedContracts.includes(each) || side.includes(each));
    return { ...planChanges(named, 'commit', locator), changed: [...changed, ...repositories] };
  });
  return plans.reduce(commonPlan);
}

/** Git does not see an installed package change: only its version, or its files in a workspace. */
function hasNewPackages(contract: Contract, changed: readonly string[]): boolean {
  const manifests = manifestsOf(contract);
  const real = manifests.length > 0 ? ruleFilesOf(contract).flatMap((file) => disk.realPath(file) ?? []) : [];
  return [...manifests, ...real].some((file) => changed.includes(file));
}

/** In a merge, a finding is new only if the changes from both parents are to blame for it. */
function commonPlan(one: Plan, other: Plan): Plan {
  const byContract = groupBy([...one.jobs, ...other.jobs], ({ contractRoot }) => contractRoot.contract);
  const jobs = Array.from(byContract.values(), ([job, twin]): Job => {
    const isShared = (test: (each: Job) => boolean | undefined): boolean =>
      twin !== undefined && [job, twin].every(test);
    return {
      ...job,
      isMerge: true,
      // What either parent had may be lost.
      paths: [...new Set([job, twin].flatMap((each) => each?.paths ?? []))],
      targets: new Map([...job.targets].filter(([path]) => twin?.targets.has(path))),
      isRelevant: (rawFinding, from) => isShared(({ isRelevant }) => isRelevant?.(rawFinding, from)),
      isAffected: (file, reads) => isShared(({ isAffected }) => isAffected?.(file, reads)),
    };
  });
  const changedInOther = new Set(other.changed);
  return { ...one, jobs, changed: one.changed?.filter((path) => changedInOther.has(path)) };
}

/** The contract files in the folders, where a rule file of the contract is among the changed paths. */
export function contractsWithNewRules(
  folders: readonly string[],
  paths: readonly string[],
  contracts: Contracts,
): string[] {
  const changed = new Set(paths);
  return rootsAmong([...new Set(folders)], contracts).flatMap((root) => {
    try {
      const contract = contracts.nearest(root) as Contract;
      return ruleFilesOf(contract).some((file) => changed.has(file)) || hasNewPackages(contract, paths)
        ? contract.file
        : [];
    } catch (error) {
      // A contract that was broken before is no fault of these changes.
      if (error instanceof ContractError && !error.ruleFiles.some((file) => changed.has(file))) return [];
      throw error;
    }
  });
}
