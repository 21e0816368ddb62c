import { dirname, join, resolve } from 'node:path';
import type { CodeCache } from '../../cache/code-cache.js';
import type { Contract } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import type { LocatingFlags, RootedContract } from '../../contract/resolve.js';
import { isLocatedByFlags, requireContract, resolveContract } from '../../contract/resolve.js';
import { pathWithin } from '../../files/paths.js';
import { type FileSource, targetKind } from '../../files/source.js';
import { Tree, whyUnreadable } from '../../files/tree.js';
import type { Reads } from '../../model/reads.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import type { RawFinding } from '../findings/raw-finding.js';
import { ContractRoot, fixtureFolders } from './contract-root.js';
import { contractsAt } from './governing-contract.js';
import { collectTargets, type Target } from './targets.js';

export interface PlanRequest extends LocatingFlags {
  readonly source: FileSource;
  readonly cwd: string;
  /** Files and folders, from `cwd`. With none, the root if that is given, and else `cwd`. */
  readonly paths: readonly string[];

  /** A contract to use for its root, in place of any that is there. Those nested below it still count. */
  readonly loaded?: RootedContract;
  readonly cache?: CodeCache;
}

/** The work under one contract and one root. */
export interface Job {
  readonly contractRoot: ContractRoot;
  readonly targets: Map<string, Target>;
  coversRoot: boolean;
  /** It has only some of the targets, but finds in them just what the whole job would. */
  readonly isShard?: boolean;
  /** Leaves out findings. `from` is the path of the target whose rules met them. */
  readonly isRelevant?: (rawFinding: RawFinding, from: string) => boolean;
  /** Leaves out skips. `file` is where the rule did not run, and `reads` what it had read by then. */
  readonly isAffected?: (file: string, reads: Reads) => boolean;
}

export interface Plan {
  readonly jobs: readonly Job[];
  readonly namesOnlyFiles: boolean;
  /** By absolute path, why each folder that was passed over cannot be read. */
  readonly unreadable?: ReadonlyMap<string, string | undefined>;
}

/** Works out what to check, and by which contract. Throws a SetupError if the run cannot start. */
export function planChecks(request: PlanRequest): Plan {
  return new Planner(request).plan();
}

/**
 * Whether the run would check nothing. That is fine if only files were named, since tools pass any files that changed.
 */
export function isEmpty({ jobs, namesOnlyFiles }: Plan): boolean {
  return !namesOnlyFiles && jobs.every(({ targets }) => targets.size === 0);
}

class Planner {
  private readonly contracts: Contracts;
  private readonly jobs = new Map<string, Job>();
  private readonly unreadable = new Map<string, string | undefined>();

  constructor(private readonly request: PlanRequest) {
    this.contracts = new Contracts(request.source, request.cwd, request.cache);
  }

  plan(): Plan {
    const { source, cwd, paths, root } = this.request;
    if (root !== undefined && !this.isFolder(root))
      throw new SetupError(`the root ${escapeControls(root)} is not a folder`);
    const named = (paths.length > 0 ? paths : [root ?? '.']).map((path) => ({
      path: resolve(cwd, path),
      isFolder: this.isFolder(path),
    }));
    let orphanFolder: string | undefined;
    for (const { path, isFolder } of named) {
      const folder = isFolder ? path : dirname(path);
      const rooted = this.contractFor(folder);
      if (rooted) this.add(rooted, path, folder);
      else if (isFolder)
        for (const below of contractsAt(folder, this.contracts, source, this.request))
          this.add(below, below.root, below.root);
      else orphanFolder ??= folder;
    }
    // A file with no contract is an error only if none of the named files has one.
    if (orphanFolder !== undefined && this.jobs.size === 0) throw this.contracts.noneFound(orphanFolder);
    return {
      jobs: [...this.jobs.values()],
      namesOnlyFiles: named.every(({ isFolder }) => !isFolder),
      unreadable: this.unreadable,
    };
  }

  private isFolder(path: string): boolean {
    const { source, cwd } = this.request;
    let kind: string | undefined;
    try {
      kind = targetKind(source, resolve(cwd, path));
    } catch (error) {
      throw new SetupError(`${escapeControls(path)} cannot be read: ${whyUnreadable(error)}`);
    }
    const advice = /[*?]/.test(path) ? '; paths are not globs, so name a folder or let the shell expand it' : '';
    if (kind === undefined) throw new SetupError(`${escapeControls(path)} does not exist${advice}`);
    return kind === 'folder';
  }

  private contractFor(folder: string): RootedContract | undefined {
    const { cwd, contract, root, loaded } = this.request;
    const hasOwnRoot = loaded && pathWithin(loaded.root, this.contracts.nearestRoot(folder) ?? loaded.root);
    if (loaded && !(hasOwnRoot && pathWithin(loaded.root, folder))) return loaded;
    // Under `--contract` alone, a path outside the working directory is checked with its own folder as the root.
    const isOutside = contract !== undefined && pathWithin(cwd, folder) === undefined;
    return resolveContract(this.contracts, folder, { contract, root: root ?? (isOutside ? folder : undefined) });
  }

  private add({ contract, root: usualRoot }: RootedContract, path: string, folder: string): void {
    const fixture = fixtureHolding(folder, contract, usualRoot);
    const isRootFixed =
      this.request.root !== undefined && fixture !== undefined && pathWithin(usualRoot, fixture) === undefined;
    const root = fixture === undefined || isRootFixed ? usualRoot : fixture;
    const within = pathWithin(root, path);
    if (within === undefined)
      throw new SetupError(`${escapeControls(path)} lies outside the root, ${escapeControls(root)}`);
    const job = this.jobFor(contract, root, root === fixture);
    const entry = job.contractRoot.tree.find(within);
    if (!entry) throw new SetupError(`${escapeControls(within)} is spelt differently on disk; match its letter case`);
    job.coversRoot ||= within === '';
    const { tree } = job.contractRoot;
    const failure = entry.kind === 'folder' ? tree.list(within).failure : undefined;
    if (failure) throw new SetupError(`${escapeControls(path)} cannot be read: ${failure}`);
    collectTargets(job.contractRoot, entry.kind === 'blocked' ? { ...entry, path: within } : entry, {
      target: (target) => job.targets.set(target.treeEntry.path, target),
      passedOver: ({ path: unlisted, reason }) => this.unreadable.set(tree.absolute(unlisted), reason),
      nested: (nested) => {
        const nestedRoot = tree.absolute(nested);
        this.add(requireContract(this.contracts, nestedRoot), nestedRoot, nestedRoot);
      },
    });
  }

  private jobFor(contract: Contract, root: string, isFixture: boolean): Job {
    const { source } = this.request;
    const key = `${contract.file}\0${root}`;
    const nested = isLocatedByFlags(this.request) ? undefined : this.contracts;
    const job = this.jobs.get(key) ?? {
      contractRoot: new ContractRoot(contract, new Tree(root, source), { nested, isFixture }),
      targets: new Map(),
      coversRoot: false,
    };
    this.jobs.set(key, job);
    return job;
  }
}

/** The fixture that is, or holds, the folder. */
function fixtureHolding(folder: string, contract: Contract, root: string): string | undefined {
  for (const fixtures of fixtureFolders(contract, root)) {
    const [name] = pathWithin(fixtures, folder)?.split('/') ?? [];
    if (name) return join(fixtures, name);
  }
  return undefined;
}

/** A job on just these targets. */
export function jobOf(contractRoot: ContractRoot, targets: readonly Target[]): Job {
  return {
    contractRoot,
    targets: new Map(targets.map((target) => [target.treeEntry.path, target])),
    coversRoot: false,
  };
}
