import type { CodeCache } from '../cache/code-cache.js';
import { disk } from '../files/disk.js';
import { displayPath, pathWithin } from '../files/paths.js';
import type { FileSource } from '../files/source.js';
import { escapeControls, listed } from '../model/wording.js';
import { ContractError } from '../settings/error.js';
import { SettingsFile } from '../settings/file.js';
import { SetupError } from '../util/errors.js';
import { compileContract } from './compile.js';
import type { Contract } from './contract.js';
import { formOf } from './form.js';
import { CONTRACT_NAMES } from './names.js';
import { candidateFolders, candidatesIn } from './search.js';

/** Finds and loads the contracts of one run, each of them once. Loading throws a ContractError. */
export class Contracts {
  private readonly byFolder = new Map<string, SettingsFile | undefined>();
  private readonly hasCandidate = new Map<string, boolean>();
  private readonly loaded = new Map<string, Contract>();
  private readonly foreignFiles: string[] = [];

  constructor(
    readonly source: FileSource,
    readonly cwd: string,
    private readonly cache?: CodeCache,
  ) {}

  /** Loads the contract at a path that the user gave. The file may have any name. */
  named(path: string): Contract {
    if (!this.source.kindOf(path)) throw new SetupError(`the contract ${this.nameOf(path)} does not exist`);
    return this.loaded.get(path) ?? this.load(this.read(path));
  }

  /** Whether the folder has a contract, even a broken contract. */
  isRoot(folder: string): boolean {
    try {
      return this.fileIn(folder) !== undefined;
    } catch (error) {
      if (error instanceof ContractError) return true;
      throw error;
    }
  }

  /** The roots above a folder, nearest first, up to the first root that holds the working directory. */
  rootsAbove(folder: string): string[] {
    const roots: string[] = [];
    for (const root of this.rootsFrom(folder)) {
      if (root !== folder) roots.push(root);
      if (pathWithin(root, this.cwd) !== undefined) break;
    }
    return roots;
  }

  /** The nearest folder at or above `folder` that has a contract, even a broken contract. */
  nearestRoot(folder: string): string | undefined {
    return this.rootsFrom(folder).next().value;
  }

  /** The contract in the folder, or the nearest above it. */
  nearest(folder: string): Contract | undefined {
    const root = this.nearestRoot(folder);
    const file = root === undefined ? undefined : this.fileIn(root);
    return file && (this.loaded.get(file.path) ?? this.load(file));
  }

  private *rootsFrom(start: string): Generator<string, undefined> {
    for (const folder of candidateFolders(this.source, start, this.hasCandidate)) if (this.isRoot(folder)) yield folder;
  }

  noneFound(folder: string): SetupError {
    const foreign = this.foreignFiles.map(
      (path) => `\n${this.nameOf(path)} was skipped: it has no "contract": 1, and its keys are not file names`,
    );
    const where = folder === this.cwd ? 'this folder' : this.nameOf(folder);
    return new SetupError(
      `no ${listed(CONTRACT_NAMES, 'or')} in ${where} or above it; write one, or name one with --contract${foreign.join('')}`,
    );
  }

  private nameOf(path: string): string {
    return escapeControls(displayPath(this.cwd, path));
  }

  private read(path: string): SettingsFile {
    return new SettingsFile(this.source, path, displayPath(this.cwd, path), { cache: this.cache });
  }

  private load(file: SettingsFile): Contract {
    const contract = compileContract(file, this.source, this.cwd, this.cache);
    this.loaded.set(file.path, contract);
    return contract;
  }

  private fileIn(folder: string): SettingsFile | undefined {
    if (this.byFolder.has(folder)) return this.byFolder.get(folder);
    const files = candidatesIn(this.source, folder).map((path) => this.read(path));
    const [ours, second] = files.filter(({ data }) => formOf(data) !== 'foreign');
    if (ours && second) {
      const message = `${this.nameOf(ours.path)} is a contract too, and a folder takes one; merge them`;
      throw new ContractError([{ file: displayPath(this.cwd, second.path), line: 1, column: 1, message }]);
    }
    if (!ours) this.foreignFiles.push(...files.map(({ path }) => path));
    this.byFolder.set(folder, ours);
    return ours;
  }
}

/** `nearestRoot` on the disk. */
export function rootAbove(path: string): string | undefined {
  return new Contracts(disk, path).nearestRoot(path);
}
