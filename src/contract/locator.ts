import { dirname, resolve } from 'node:path';
import type { CodeCache } from '../cache/code-cache.js';
import { disk } from '../files/disk.js';
import { pathWithin } from '../files/paths.js';
import type { FileSource } from '../files/source.js';
import { Tree } from '../files/tree.js';
import type { Contract } from './contract.js';
import { Contracts } from './discover.js';
import { governingContract, rootsBelow } from './governing.js';
import { ContractRoot } from './root.js';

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

export interface LocatorOptions extends LocatingFlags {
  readonly cwd: string;
  /** The disk unless set. */
  readonly source?: FileSource;
  /** Replaces any contract that is on disk at the same root. Nested contracts still apply. */
  readonly loaded?: RootedContract;
  readonly cache?: CodeCache;
}

/** Tells which contract applies to a folder, and where its root is. A broken contract throws a ContractError. */
export class Locator {
  readonly cwd: string;
  readonly source: FileSource;
  readonly isLocatedByFlags: boolean;

  constructor(
    readonly options: LocatorOptions,
    readonly contracts = new Contracts(options.source ?? disk, options.cwd, options.cache),
  ) {
    this.cwd = options.cwd;
    this.source = contracts.source;
    this.isLocatedByFlags = (options.contract ?? options.root) !== undefined;
  }

  /** The folder that a command works on if it is given no path. */
  get start(): string {
    return resolve(this.cwd, this.options.root ?? '.');
  }

  /**
   * Without flags, the nearest contract and its own folder. `--root` looks for the contract from there, and then from
   * the working directory. `--contract` alone makes the working directory the root.
   */
  find(folder: string): RootedContract | undefined {
    const { cwd, contracts, start, options } = this;
    if (options.loaded && !this.isUnderNested(folder)) return options.loaded;
    if (options.contract !== undefined)
      return { contract: contracts.named(resolve(cwd, options.contract)), root: start };
    const contract = this.isLocatedByFlags
      ? (contracts.nearest(start) ?? contracts.nearest(cwd))
      : contracts.nearest(folder);
    return contract && { contract, root: this.isLocatedByFlags ? start : dirname(contract.file) };
  }

  /** As `find`, but throws a SetupError if there is no contract. */
  contractFor(folder = this.start): RootedContract {
    const rooted = this.find(folder);
    if (!rooted) throw this.contracts.noneFound(folder);
    return rooted;
  }

  /** As `contractFor`; but a folder with no contract at or above it gets all the contracts below it. */
  contractsAt(folder = this.start): RootedContract[] {
    const below = this.isLocatedByFlags || this.find(folder) ? [] : rootsBelow(folder, this.contracts);
    return (below.length > 0 ? below : [folder]).map((each) => this.contractFor(each));
  }

  /** The contract that checks a change in the folder. Undefined inside a contract's fixtures or ignored folders. */
  governing(folder: string): Contract | undefined {
    const { loaded } = this.options;
    if (this.isLocatedByFlags) return this.contractFor().contract;
    if (!loaded || this.isUnderNested(folder)) return governingContract(folder, this.contracts);
    return pathWithin(loaded.root, folder) === undefined ? undefined : loaded.contract;
  }

  rootFolderOf(contract: Contract): string {
    const { loaded } = this.options;
    if (loaded?.contract === contract) return loaded.root;
    return this.isLocatedByFlags ? this.start : dirname(contract.file);
  }

  rootOf(contract: Contract, folder = this.rootFolderOf(contract), isFixture = false): ContractRoot {
    const nested = this.isLocatedByFlags ? undefined : this.contracts;
    return new ContractRoot(contract, new Tree(folder, this.source), { nested, isFixture });
  }

  private isUnderNested(folder: string): boolean {
    const { root } = this.options.loaded as RootedContract;
    return Boolean(pathWithin(root, this.contracts.nearestRoot(folder) ?? root));
  }
}
