import { pathFrom } from '../files/paths.js';
import { Tree } from '../files/tree.js';
import { ContractError } from '../settings/error.js';
import type { Contract } from './contract.js';
import type { Contracts } from './discover.js';
import { ContractRoot } from './root.js';
import { candidateFoldersBelow, outlineOf } from './search.js';

/** The nearest contract, unless it lies among the fixtures or the ignored folders of an outer contract. */
export function governingContract(folder: string, contracts: Contracts): Contract | undefined {
  return isExcluded(folder, contracts) ? undefined : contracts.nearest(folder);
}

function isExcluded(folder: string, contracts: Contracts): boolean {
  const [nearest = folder, ...outer] = [...(contracts.isRoot(folder) ? [folder] : []), ...contracts.rootsAbove(folder)];
  return outer.some((root) => {
    try {
      const contract = contracts.nearest(root) as Contract;
      return new ContractRoot(contract, new Tree(root, contracts.source)).excludes(pathFrom(root, nearest));
    } catch (error) {
      if (error instanceof ContractError) return false;
      throw error;
    }
  });
}

/** The folders that are governed by a contract of their own, even a broken contract. */
export function rootsAmong(folders: readonly string[], contracts: Contracts): string[] {
  return folders.filter((folder) => contracts.isRoot(folder) && !isExcluded(folder, contracts));
}

export function rootsBelow(folder: string, contracts: Contracts): string[] {
  return rootsAmong(
    candidateFoldersBelow(folder, (each) => outlineOf(contracts.source, each)),
    contracts,
  );
}
