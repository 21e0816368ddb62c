import { dirname, resolve } from 'node:path';
import type { Contract } from './contract.js';
import type { Contracts } from './discover.js';

/** `--contract` and `--root`, from the working directory. */
export interface LocatingFlags {
  readonly contract?: string | undefined;
  readonly root?: string | undefined;
}

/** A contract, and the folder that its globs start from. */
export interface RootedContract {
  readonly contract: Contract;
  readonly root: string;
}

export function isLocatedByFlags({ contract, root }: LocatingFlags): boolean {
  return (contract ?? root) !== undefined;
}

/**
 * The contract and root for a folder. Without flags, that is the nearest contract and its own folder.
 * `--root` looks for the contract from there, and then from the working directory.
 * `--contract` alone makes the working directory the root.
 */
export function resolveContract(
  contracts: Contracts,
  folder: string,
  flags: LocatingFlags,
): RootedContract | undefined {
  const { cwd } = contracts;
  if (!isLocatedByFlags(flags)) {
    const contract = contracts.nearest(folder);
    return contract && { contract, root: dirname(contract.file) };
  }
  const root = resolve(cwd, flags.root ?? '.');
  const contract =
    flags.contract === undefined
      ? (contracts.nearest(root) ?? contracts.nearest(cwd))
      : contracts.named(resolve(cwd, flags.contract));
  return contract && { contract, root };
}

/** As `resolveContract`, but throws a SetupError if there is none. */
export function requireContract(contracts: Contracts, folder: string, flags: LocatingFlags = {}): RootedContract {
  const rooted = resolveContract(contracts, folder, flags);
  if (!rooted) throw contracts.noneFound(folder);
  return rooted;
}
