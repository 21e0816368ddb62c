import { dirname, resolve } from 'node:path';
import { type Contract, type Entry, isListed } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import type { FormatName } from '../documents/formats.js';
import { composed } from '../model/glob.js';
import { folderOf, nameOf, pathWithin } from '../sources/paths.js';
import type { FileSource } from '../sources/source.js';
import { Tree, type TreeEntry } from '../sources/tree.js';

/** Whose a folder is: this contract's, a nested contract's, or nobody's. */
export type Claim = 'ours' | 'nested' | 'none';

export interface TerritoryOptions {
  /** Finds nested contracts. Left out when the contract or the root was given outright. */
  readonly nested?: Pick<Contracts, 'isRoot'>;
  readonly isFixture?: boolean;
}

export const EXPECTED_FILE = 'expected.json';

const NEVER_ENTERED = ['node_modules', '.git'];

/** What one contract has a say over, under one root. */
export class Territory {
  private readonly claims = new Map<string, Claim>([['', 'ours']]);
  private readonly leftOut: ReadonlySet<string | undefined>;
  private readonly hasNegations: boolean;

  constructor(
    readonly contract: Contract,
    readonly tree: Tree,
    readonly options: TerritoryOptions = {},
  ) {
    this.hasNegations = contract.ignore.some(({ isNegated }) => isNegated);
    this.leftOut = new Set([
      pathWithin(tree.root, contract.file),
      ...fixtureFolders(contract, tree.root).map((folder) => pathWithin(tree.root, folder)),
      options.isFixture ? EXPECTED_FILE : undefined,
    ]);
  }

  /** The same root, with other files in it. */
  over(source: FileSource): Territory {
    return new Territory(this.contract, new Tree(this.tree.root, source), this.options);
  }

  governs({ path, kind }: TreeEntry): boolean {
    if (kind === 'folder') return this.claimOn(path) === 'ours';
    return this.claimOn(folderOf(path)) === 'ours' && !this.isLeftOut(path) && !this.isIgnored(path);
  }

  claimOn(folder: string): Claim {
    const claim = this.claims.get(folder) ?? this.judge(folder);
    this.claims.set(folder, claim);
    return claim;
  }

  /** The entries of `files` or `folders` that apply. */
  entriesFor(entry: TreeEntry): Entry[] {
    const { files, folders } = this.contract;
    const path = composed(entry.path);
    const name = nameOf(path);
    const matching = (entry.kind === 'folder' ? folders : files).filter(({ glob }) => glob.matchesComposed(path, name));
    return matching.length > 0 && this.governs(entry) && !this.isIgnored(entry.path) ? matching : [];
  }

  /** The format that an entry sets for a file. It holds for every entry and every `read` that sets none. */
  formatFor(path: string): FormatName | undefined {
    return this.contract.files.find(({ glob, format }) => format && glob.matches(path))?.format;
  }

  /** Whether any entry could match the folder or something in it. */
  reaches(folder: string): boolean {
    const { files, folders } = this.contract;
    return (
      [...files, ...folders].some(({ glob }) => glob.reachesInto(folder)) ||
      folders.some(({ glob }) => glob.matches(folder))
    );
  }

  /** Whether an entry spells it out as a folder on the way to its files. */
  leadsThrough(entry: TreeEntry): boolean {
    const { files, folders } = this.contract;
    return [...files, ...folders].some(({ glob }) => glob.pattern.startsWith(`${entry.path}/`)) && this.governs(entry);
  }

  private judge(folder: string): Claim {
    if (this.claimOn(folderOf(folder)) !== 'ours' || this.isLeftOut(folder)) return 'none';
    // With a negation in the list, something inside an ignored folder may be taken back.
    if (!this.hasNegations && this.isIgnored(folder)) return 'none';
    const { entries } = this.tree.list(folder);
    if (entries.has('.git')) return 'none';
    const mayBeRoot = CONTRACT_NAMES.some((name) => entries.has(name)) && !this.isIgnored(folder);
    return mayBeRoot && this.options.nested?.isRoot(this.tree.absolute(folder)) ? 'nested' : 'ours';
  }

  /** Whether the contract says outright that the path is not to be checked. */
  waives(path: string): boolean {
    return this.isInLeftOut(path) || this.isIgnored(path);
  }

  isInLeftOut(path: string): boolean {
    return path !== '' && (this.isLeftOut(path) || this.isInLeftOut(folderOf(path)));
  }

  isLeftOut(path: string): boolean {
    return this.leftOut.has(path) || NEVER_ENTERED.includes(nameOf(path));
  }

  private isIgnored(path: string): boolean {
    const { ignore } = this.contract;
    return ignore.length > 0 && path !== '' && (isListed(ignore, path) ?? this.isIgnored(folderOf(path)));
  }
}

/** Beside the contract, and also under the root where the two differ. */
export function fixtureFolders({ file, fixtures }: Contract, root: string): string[] {
  return [resolve(dirname(file), fixtures), resolve(root, fixtures)];
}
