import { dirname, join, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import { SetupError } from '../model/errors.js';
import { escapeControls } from '../model/wording.js';
import type { CodeCache } from '../sources/code-cache.js';
import { pathWithin } from '../sources/paths.js';
import { type FileSource, targetKind } from '../sources/source.js';
import { Tree, whyUnreadable } from '../sources/tree.js';
import type { Observation } from './observation.js';
import { collectTargets, type Target } from './targets.js';
import { fixtureFolders, Territory } from './territory.js';

export interface PlanRequest {
  readonly source: FileSource;
  readonly cwd: string;
  /** Files and folders, from `cwd`. With none, the root if that is given, and else `cwd`. */
  readonly paths: readonly string[];
  readonly contractFile?: string;
  readonly root?: string;
  /** A contract to use for its root, in place of any that is there. Those nested below it still count. */
  readonly loaded?: { readonly contract: Contract; readonly root: string };
  readonly cache?: CodeCache;
}

/** The work under one contract and one root. */
export interface Job {
  readonly territory: Territory;
  readonly targets: Map<string, Target>;
  coversRoot: boolean;
  /** Leaves out findings. `from` is the path of the target whose rules met them. */
  readonly isRelevant?: (observation: Observation, from: string) => boolean;
}

export interface Plan {
  readonly jobs: readonly Job[];
  readonly namesOnlyFiles: boolean;
}

/** Works out what to check, and by which contract. Throws a SetupError if the run cannot start. */
export function planChecks(request: PlanRequest): Plan {
  return new Planner(request).plan();
}

/** A run that checks nothing passes for no reason. But a tool may hand over any files, so those alone may. */
export function isEmpty({ jobs, namesOnlyFiles }: Plan): boolean {
  return !namesOnlyFiles && jobs.every(({ targets }) => targets.size === 0);
}

class Planner {
  private readonly contracts: Contracts;
  private readonly jobs = new Map<string, Job>();

  constructor(private readonly request: PlanRequest) {
    this.contracts = new Contracts(request.source, request.cwd, request.cache);
  }

  plan(): Plan {
    const { cwd, paths, root } = this.request;
    if (root !== undefined && !this.isFolder(root))
      throw new SetupError(`the root ${escapeControls(root)} is not a folder`);
    const named = (paths.length > 0 ? paths : [root ?? '.']).map((path) => ({
      path: resolve(cwd, path),
      isFolder: this.isFolder(path),
    }));
    let orphanFolder: string | undefined;
    for (const { path, isFolder } of named) {
      const folder = isFolder ? path : dirname(path);
      const contract = this.contractFor(folder);
      if (contract) this.add(contract, path, folder);
      else if (isFolder) throw this.contracts.noneFound(folder);
      else orphanFolder ??= folder;
    }
    // Among files that have a contract, one that has none is like one that no entry names.
    if (orphanFolder !== undefined && this.jobs.size === 0) throw this.contracts.noneFound(orphanFolder);
    return { jobs: [...this.jobs.values()], namesOnlyFiles: named.every(({ isFolder }) => !isFolder) };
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

  private contractFor(folder: string): Contract | undefined {
    const { cwd, contractFile, root, loaded } = this.request;
    if (loaded) {
      if (!pathWithin(loaded.root, folder)) return loaded.contract;
      return this.contracts.isRoot(folder) ? this.contracts.nearest(folder) : this.contractFor(dirname(folder));
    }
    if (contractFile !== undefined) return this.contracts.named(resolve(cwd, contractFile));
    return root === undefined
      ? this.contracts.nearest(folder)
      : (this.contracts.nearest(resolve(cwd, root)) ?? this.contracts.nearest(cwd));
  }

  private rootFor(contract: Contract, folder: string): string {
    const { cwd, contractFile, root, loaded } = this.request;
    if (contract === loaded?.contract) return loaded.root;
    if (root !== undefined) return resolve(cwd, root);
    if (contractFile === undefined) return dirname(contract.file);
    return pathWithin(cwd, folder) === undefined ? folder : cwd;
  }

  private add(contract: Contract, path: string, folder: string): void {
    const usualRoot = this.rootFor(contract, folder);
    const fixture = fixtureHolding(folder, contract, usualRoot);
    const isRootFixed =
      this.request.root !== undefined && fixture !== undefined && pathWithin(usualRoot, fixture) === undefined;
    const root = fixture === undefined || isRootFixed ? usualRoot : fixture;
    const within = pathWithin(root, path);
    if (within === undefined)
      throw new SetupError(`${escapeControls(path)} lies outside the root, ${escapeControls(root)}`);
    const job = this.jobFor(contract, root, root === fixture);
    const entry = job.territory.tree.find(within);
    if (!entry) throw new SetupError(`${escapeControls(within)} is spelt differently on disk; match its letter case`);
    job.coversRoot ||= within === '';
    const { tree } = job.territory;
    const failure = entry.kind === 'folder' ? tree.list(within).failure : undefined;
    if (failure) throw new SetupError(`${escapeControls(path)} cannot be read: ${failure}`);
    collectTargets(job.territory, entry.kind === 'blocked' ? { ...entry, path: within } : entry, {
      target: (target) => job.targets.set(target.entry.path, target),
      nested: (nested) =>
        this.add(
          this.contracts.nearest(tree.absolute(nested)) as Contract,
          tree.absolute(nested),
          tree.absolute(nested),
        ),
    });
  }

  private jobFor(contract: Contract, root: string, isFixture: boolean): Job {
    const { source, contractFile, root: givenRoot } = this.request;
    const key = `${contract.file}\0${root}`;
    const nested = contractFile === undefined && givenRoot === undefined ? this.contracts : undefined;
    const job = this.jobs.get(key) ?? {
      territory: new Territory(contract, new Tree(root, source), { nested, isFixture }),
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
