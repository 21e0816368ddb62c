import { dirname, join } from 'node:path';
import { SetupError } from '../model/errors.js';
import { escapeControls, listed } from '../model/wording.js';
import type { CodeCache } from '../sources/code-cache.js';
import { disk } from '../sources/disk.js';
import { displayPath, pathWithin } from '../sources/paths.js';
import { type FileSource, targetKind } from '../sources/source.js';
import { compileContract } from './compile.js';
import type { Contract } from './contract.js';
import { ContractError } from './error.js';
import { ContractFile } from './file.js';
import { formOf } from './form.js';
import { CONTRACT_NAMES } from './names.js';

/** Finds and loads the contracts of one run, each of them once. Loading throws a ContractError. */
export class Contracts {
  private readonly byFolder = new Map<string, ContractFile | undefined>();
  private readonly loaded = new Map<string, Contract>();
  private readonly passedOver: string[] = [];

  constructor(
    private readonly source: FileSource,
    private readonly cwd: string,
    private readonly cache?: CodeCache,
  ) {}

  /** A contract that was named outright, and so may be called anything. */
  named(path: string): Contract {
    if (!this.source.kindOf(path)) throw new SetupError(`the contract ${this.nameOf(path)} does not exist`);
    return this.loaded.get(path) ?? this.load(this.read(path));
  }

  /** Whether the folder has a contract of its own, which need not be free of mistakes. */
  isRoot(folder: string): boolean {
    try {
      return this.fileIn(folder) !== undefined;
    } catch (error) {
      if (error instanceof ContractError) return true;
      throw error;
    }
  }

  /** The roots above a folder, nearest first, up to that of the working directory. */
  rootsAbove(folder: string): string[] {
    const above = dirname(folder);
    const isOwnRoot = pathWithin(folder, this.cwd) !== undefined && this.isRoot(folder);
    if (above === folder || isOwnRoot) return [];
    return [...(this.isRoot(above) ? [above] : []), ...this.rootsAbove(above)];
  }

  /** The contract in the folder, or the nearest above it. */
  nearest(folder: string): Contract | undefined {
    const file = this.fileIn(folder);
    if (file) return this.loaded.get(file.path) ?? this.load(file);
    return dirname(folder) === folder ? undefined : this.nearest(dirname(folder));
  }

  noneFound(folder: string): SetupError {
    const foreign = this.passedOver.map(
      (path) => `\n${this.nameOf(path)} was passed over: it has no "contract": 1, and its keys are not file names`,
    );
    const where = folder === this.cwd ? 'this folder' : this.nameOf(folder);
    return new SetupError(
      `no ${listed(CONTRACT_NAMES, 'or')} in ${where} or above it; write one, or name one with --contract${foreign.join('')}`,
    );
  }

  private nameOf(path: string): string {
    return escapeControls(displayPath(this.cwd, path));
  }

  private read(path: string): ContractFile {
    return new ContractFile(this.source, path, displayPath(this.cwd, path));
  }

  private load(file: ContractFile): Contract {
    const contract = compileContract(file, this.source, this.cache);
    this.loaded.set(file.path, contract);
    return contract;
  }

  private fileIn(folder: string): ContractFile | undefined {
    if (this.byFolder.has(folder)) return this.byFolder.get(folder);
    const paths = CONTRACT_NAMES.map((name) => join(folder, name));
    const files = paths
      .filter((path) => (targetKind(this.source, path) ?? 'folder') !== 'folder')
      .map((path) => this.read(path));
    const [ours, second] = files.filter(({ data }) => formOf(data) !== 'foreign');
    if (ours && second) {
      const message = `${this.nameOf(ours.path)} is a contract too, and a folder takes one; merge them`;
      throw new ContractError([{ file: displayPath(this.cwd, second.path), line: 1, column: 1, message }]);
    }
    if (!ours) this.passedOver.push(...files.map(({ path }) => path));
    this.byFolder.set(folder, ours);
    return ours;
  }
}

/** The nearest folder at or above the path that has a contract, be it a broken one. */
export function rootAbove(path: string): string | undefined {
  try {
    if (new Contracts(disk, path).isRoot(path)) return path;
  } catch {
    // A folder that cannot be read may still have a root above it.
  }
  return dirname(path) === path ? undefined : rootAbove(dirname(path));
}
