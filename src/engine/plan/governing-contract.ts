import type { Contract } from '../../contract/contract.js';
import type { Contracts } from '../../contract/discover.js';
import {
  isLocatedByFlags,
  type LocatingFlags,
  type RootedContract,
  requireContract,
  resolveContract,
} from '../../contract/resolve.js';
import { candidateFoldersBelow, outlineOf } from '../../contract/search.js';
import { pathFrom } from '../../files/paths.js';
import type { FileSource } from '../../files/source.js';
import { Tree } from '../../files/tree.js';
import { ContractError } from '../../settings/error.js';
import { ContractRoot } from './contract-root.js';

/** The nearest contract, unless it lies among the fixtures or the ignored folders of one above it. */
export function governingContract(folder: string, contracts: Contracts, source: FileSource): Contract | undefined {
  return isExcluded(folder, contracts, source) ? undefined : contracts.nearest(folder);
}

function isExcluded(folder: string, contracts: Contracts, source: FileSource): boolean {
  const [nearest = folder, ...outer] = [...(contracts.isRoot(folder) ? [folder] : []), ...contracts.rootsAbove(folder)];
  return outer.some((root) => {
    try {
      const contract = contracts.nearest(root) as Contract;
      return new ContractRoot(contract, new Tree(root, source)).excludes(pathFrom(root, nearest));
    } catch (error) {
      if (error instanceof ContractError) return false;
      throw error;
    }
  });
}

/** Those of the folders whose contract governs them, even if it has mistakes. */
export function rootsAmong(folders: readonly string[], contracts: Contracts, source: FileSource): string[] {
  return folders.filter((folder) => contracts.isRoot(folder) && !isExcluded(folder, contracts, source));
}

export function rootsBelow(folder: string, contracts: Contracts, source: FileSource): string[] {
  return rootsAmong(
    candidateFoldersBelow(folder, (each) => outlineOf(source, each)),
    contracts,
    source,
  );
}

/** The contract for a folder; or, if there is none at or above it, all those below. Throws a SetupError if there is none. */
export function contractsAt(
  folder: string,
  contracts: Contracts,
  source: FileSource,
  flags: LocatingFlags = {},
): RootedContract[] {
  const nearest = resolveContract(contracts, folder, flags);
  if (nearest) return [nearest];
  const roots = isLocatedByFlags(flags) ? [] : rootsBelow(folder, contracts, source);
  if (roots.length === 0) throw contracts.noneFound(folder);
  return roots.map((root) => requireContract(contracts, root));
}
