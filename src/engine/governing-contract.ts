import type { Contract } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { ContractError } from '../settings/error.js';
import { pathFrom } from '../sources/paths.js';
import type { FileSource } from '../sources/source.js';
import { Tree } from '../sources/tree.js';
import { ContractRoot } from './contract-root.js';

/** The nearest contract, unless it lies among the fixtures or the ignored folders of one above it. */
export function governingContract(folder: string, contracts: Contracts, source: FileSource): Contract | undefined {
  const roots = [...(contracts.isRoot(folder) ? [folder] : []), ...contracts.rootsAbove(folder)];
  const [nearest = folder, ...outer] = roots;
  const isExcluded = outer.some((root) => {
    try {
      const contract = contracts.nearest(root) as Contract;
      return new ContractRoot(contract, new Tree(root, source)).excludes(pathFrom(root, nearest));
    } catch (error) {
      if (error instanceof ContractError) return false;
      throw error;
    }
  });
  return isExcluded ? undefined : contracts.nearest(folder);
}
