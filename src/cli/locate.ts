import { dirname, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import { disk } from '../sources/disk.js';

/** The flags that say which contract, and where its root is. */
export interface LocatingFlags {
  readonly contract?: string;
  readonly root?: string;
}

/** The contract that `--contract` names, or else the nearest at or above the folder. Throws if there is none. */
export function findContract(cwd: string, folder = cwd, named?: string): Contract {
  const contracts = new Contracts(disk, cwd);
  const contract = named === undefined ? contracts.nearest(folder) : contracts.named(resolve(cwd, named));
  if (!contract) throw contracts.noneFound(folder);
  return contract;
}

/** With `--contract` or `--root`, the root is not the contract's folder. */
export function findContractAndRoot(
  cwd: string,
  folder: string,
  flags: LocatingFlags,
): { contract: Contract; root: string } {
  const contract = findContract(cwd, folder, flags.contract);
  return {
    contract,
    root: (flags.root ?? flags.contract) === undefined ? dirname(contract.file) : resolve(cwd, flags.root ?? '.'),
  };
}
