import { dirname, join, resolve } from 'node:path';
import type { Contract } from '../../contract/contract.js';
import type { Locator, RootedContract } from '../../contract/locator.js';
import { type ContractRoot, fixtureFolders } from '../../contract/root.js';
import { collectTargets, type Target } from '../../contract/targets.js';
import { pathWithin } from '../../files/paths.js';
import { targetKind } from '../../files/source.js';
import { whyUnreadable } from '../../files/tree.js';
import type { Reads } from '../../model/reads.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import type { RawFinding } from '../findings/raw-finding.js';

/** The work under one contract and one root. */
export interface Job {
  readonly contractRoot: ContractRoot;
  readonly targets: Map<string, Target>;
  coversRoot: boolean;
  /** What was named, or has changed, from the root. */
  readonly paths?: string[];
  /** The job has only some of the targets, but finds in them just what the whole job would. */
  readonly isShard?: boolean;
  /** The targets are only those that differ from every parent of a merge. */
  readonly isMerge?: boolean;
  /** Filters the findings. `from` is the path of the target whose rules gave the finding. */
  readonly isRelevant?: (rawFinding: RawFinding, from: string) => boolean;
  /** Filters the skips. `file` is where the rule did not run, and `reads` is what the rule had read by then. */
  readonly isAffected?: (file: string, reads: Reads) => boolean;
}

export interface Plan {
  readonly jobs: readonly Job[];
  /** A folder was named, and no rule applies to anything. Files alone never count, as tools pass any changed file. */
  readonly isEmpty?: boolean;
  /** Set in a check of a commit: the absolute paths that it changes. */
  readonly changed?: readonly string[];
  /** By absolute path, why each folder that was passed over cannot be read. */
  readonly unreadable?: ReadonlyMap<string, string | undefined>;
}

/** Works out what to check at some paths, and by which contract. */
export class Planner {
  private readonly jobs = new Map<string, Job>();
  private readonly unreadable = new Map<string, string | undefined>();

  constructor(private readonly locator: Locator) {}

  /** Throws a SetupError if the run cannot start. */
  plan(paths: readonly string[]): Plan {
    const { cwd, root } = this.locator.options;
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
      else if (isFolder) for (const below of this.locator.contractsAt(folder)) this.add(below, below.root, below.root);
      else orphanFolder ??= folder;
    }
    // A file with no contract is an error only if none of the named files has one.
    if (orphanFolder !== undefined && this.jobs.size === 0) throw this.locator.contracts.noneFound(orphanFolder);
    const jobs = [...this.jobs.values()];
    return {
      jobs,
      isEmpty: named.some(({ isFolder }) => isFolder) && jobs.every(({ targets }) => targets.size === 0),
      unreadable: this.unreadable,
    };
  }

  private isFolder(path: string): boolean {
    const { source, cwd } = this.locator;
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
    const { cwd, contract, root } = this.locator.options;
    const rooted = this.locator.find(folder);
    // Under `--contract` alone, a path outside the working directory is checked with its own folder as the root.
    const isOutside = contract !== undefined && root === undefined && pathWithin(cwd, folder) === undefined;
    return rooted && isOutside ? { ...rooted, root: folder } : rooted;
  }

  private add({ contract, root: usualRoot }: RootedContract, path: string, folder: string): void {
    const fixture = fixtureHolding(folder, contract, usualRoot);
    const isRootFixed =
      this.locator.options.root !== undefined && fixture !== undefined && pathWithin(usualRoot, fixture) === undefined;
    const root = fixture === undefined || isRootFixed ? usualRoot : fixture;
    const within = pathWithin(root, path);
    if (within === undefined)
      throw new SetupError(`${escapeControls(path)} lies outside the root, ${escapeControls(root)}`);
    const job = this.jobFor(contract, root, root === fixture);
    const entry = job.contractRoot.tree.find(within);
    if (!entry) throw new SetupError(`${escapeControls(within)} is spelt differently on disk; match its letter case`);
    job.coversRoot ||= within === '';
    job.paths?.push(within);
    const { tree } = job.contractRoot;
    const failure = entry.kind === 'folder' ? tree.list(within).failure : undefined;
    if (failure) throw new SetupError(`${escapeControls(path)} cannot be read: ${failure}`);
    collectTargets(job.contractRoot, entry.kind === 'blocked' ? { ...entry, path: within } : entry, {
      target: (target) => job.targets.set(target.treeEntry.path, target),
      unreadable: (unlistable) => this.unreadable.set(tree.absolute(unlistable.path), unlistable.reason),
      nested: (nested) => {
        const nestedRoot = tree.absolute(nested);
        this.add(this.locator.contractFor(nestedRoot), nestedRoot, nestedRoot);
      },
    });
  }

  private jobFor(contract: Contract, root: string, isFixture: boolean): Job {
    const key = `${contract.file}\0${root}`;
    const job = this.jobs.get(key) ?? {
      contractRoot: this.locator.rootOf(contract, root, isFixture),
      targets: new Map(),
      coversRoot: false,
      paths: [],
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

export function jobOf(contractRoot: ContractRoot, targets: readonly Target[]): Job {
  return {
    contractRoot,
    targets: new Map(targets.map((target) => [target.treeEntry.path, target])),
    coversRoot: false,
  };
}
