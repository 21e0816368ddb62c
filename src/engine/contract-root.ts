import { dirname, resolve } from 'node:path';
import { type Contract, type Entry, isListed } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import { matchingEntries } from '../contract/reach.js';
import type { Format } from '../documents/format.js';
import { folderOf, nameOf, pathWithin } from '../sources/paths.js';
import type { FileSource } from '../sources/source.js';
import { Tree, type TreeEntry } from '../sources/tree.js';

/** Which contract governs a folder: this one, a nested one, or none. */
export type Ownership = 'ours' | 'nested' | 'none';

export interface ContractRootOptions {
  /** Finds nested contracts. Left out under `--contract` or `--root`. */
  readonly nested?: Pick<Contracts, 'isRoot'>;
  readonly isFixture?: boolean;
}

export const EXPECTED_FILE = 'expected.json';

const NEVER_ENTERED = ['node_modules', '.git'];

/** One contract applied to one root folder. It decides which files are checked, and by which entries. */
export class ContractRoot {
  private readonly ownerships = new Map<string, Ownership>([['', 'ours']]);
  private readonly leftOut: ReadonlySet<string | undefined>;
  private readonly hasNegations: boolean;

  constructor(
    readonly contract: Contract,
    readonly tree: Tree,
    readonly options: ContractRootOptions = {},
  ) {
    this.hasNegations = contract.ignore.some(({ isNegated }) => isNegated);
    this.leftOut = new Set([
      pathWithin(tree.root, contract.file),
      ...fixtureFolders(contract, tree.root).map((folder) => pathWithin(tree.root, folder)),
      options.isFixture ? EXPECTED_FILE : undefined,
    ]);
  }

  /** The same root, with other files in it. */
  over(source: FileSource): ContractRoot {
    return new ContractRoot(this.contract, new Tree(this.tree.root, source), this.options);
  }

  governs({ path, kind }: TreeEntry): boolean {
    if (kind === 'folder') return this.ownershipOf(path) === 'ours';
    return this.ownershipOf(folderOf(path)) === 'ours' && !this.isLeftOut(path) && !this.isIgnored(path);
  }

  ownershipOf(folder: string): Ownership {
    const ownership = this.ownerships.get(folder) ?? this.judge(folder);
    this.ownerships.set(folder, ownership);
    return ownership;
  }

  /** The entries of `files` or `folders` that apply. */
  entriesFor(entry: TreeEntry): Entry[] {
    const { files, folders } = this.contract;
    const matching = matchingEntries(entry.kind === 'folder' ? folders : files, entry.path);
    return matching.length > 0 && this.governs(entry) && !this.isIgnored(entry.path) ? matching : [];
  }

  /** The format that an entry sets for a file. It holds for every entry and every `read` that sets none. */
  formatFor(path: string): Format | undefined {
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

  /** Whether some glob names it literally, as a folder above the files that it matches. */
  leadsThrough(entry: TreeEntry): boolean {
    const { files, folders } = this.contract;
    return [...files, ...folders].some(({ glob }) => glob.pattern.startsWith(`${entry.path}/`)) && this.governs(entry);
  }

  private judge(folder: string): Ownership {
    if (this.ownershipOf(folderOf(folder)) !== 'ours' || this.isLeftOut(folder)) return 'none';
    // With a negation in the list, something inside an ignored folder may be taken back.
    if (!this.hasNegations && this.isIgnored(folder)) return 'none';
    const { entries } = this.tree.list(folder);
    if (entries.has('.git')) return 'none';
    const mayBeRoot = CONTRACT_NAMES.some((name) => entries.has(name)) && !this.isIgnored(folder);
    return mayBeRoot && this.options.nested?.isRoot(this.tree.absolute(folder)) ? 'nested' : 'ours';
  }

  /** Whether the path is ignored, a fixture, or otherwise never checked. */
  excludes(path: string): boolean {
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
