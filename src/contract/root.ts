import { dirname, resolve } from 'node:path';
import type { CellType } from '../documents/cells.js';
import { GitIgnore } from '../files/git/ignore.js';
import { folderOf, nameOf, pathWithin } from '../files/paths.js';
import type { FileSource } from '../files/source.js';
import { Tree, type TreeEntry } from '../files/tree.js';
import type { Format, Reading } from '../formats/format.js';
import { formatOf, withReading } from '../formats/index.js';
import type { Glob } from '../util/glob.js';
import { baselineFileOf, type Contract, type Entry, isListed } from './contract.js';
import type { Contracts } from './discover.js';
import { matchingEntries } from './entry-match.js';
import { CONTRACT_NAMES, NEVER_ENTERED } from './names.js';
import { READING } from './reading.js';

/** Which contract governs a folder: this contract, a nested contract, or none. */
type Ownership = 'ours' | 'nested' | 'none';

interface ContractRootOptions {
  /** Finds nested contracts. Left out under `--contract` or `--root`. */
  readonly nested?: Pick<Contracts, 'isRoot'>;
  readonly isFixture?: boolean;
}

export const EXPECTED_FILE = 'expected.json';
/** Holds the earlier version of a fixture. */
export const BEFORE_FOLDER = '.before';

/** One contract applied to one root folder. It decides which files are checked, and by which entries. */
export class ContractRoot {
  private readonly ownerships = new Map<string, Ownership>([['', 'ours']]);
  private readonly leftOut: ReadonlySet<string | undefined>;
  private readonly hasNegations: boolean;
  private readonly entriesWithReading: readonly Entry[];
  private readonly gitignore: GitIgnore | undefined;

  constructor(
    readonly contract: Contract,
    readonly tree: Tree,
    readonly options: ContractRootOptions = {},
  ) {
    this.hasNegations = contract.ignore.some(({ isNegated }) => isNegated);
    this.entriesWithReading = contract.files
      .filter((entry) => READING.names.some((key) => entry[key]))
      .sort((a, b) => literalLength(b.glob) - literalLength(a.glob));
    // What a repository ignores among its outputs must not empty its fixtures.
    this.gitignore = contract.gitignore ? new GitIgnore(tree, !options.isFixture) : undefined;
    this.leftOut = new Set([
      ...[contract.file, ...contract.extended, baselineFileOf(contract)].map((file) => pathWithin(tree.root, file)),
      ...fixtureFolders(contract, tree.root).map((folder) => pathWithin(tree.root, folder)),
      ...(options.isFixture ? [EXPECTED_FILE, BEFORE_FOLDER] : []),
    ]);
  }

  /** The same root, with other files in it. */
  withSource(source: FileSource): ContractRoot {
    return new ContractRoot(this.contract, new Tree(this.tree.root, source), this.options);
  }

  governs({ path, kind }: TreeEntry): boolean {
    if (kind === 'folder') return this.ownershipOf(path) === 'ours';
    return this.ownershipOf(folderOf(path)) === 'ours' && !this.isLeftOut(path) && !this.isIgnored(path);
  }

  ownershipOf(folder: string): Ownership {
    const ownership = this.ownerships.get(folder) ?? this.findOwnership(folder);
    this.ownerships.set(folder, ownership);
    return ownership;
  }

  /** The entries of `files` or `folders` that apply. */
  entriesFor(entry: TreeEntry): Entry[] {
    const { files, folders } = this.contract;
    const matching = matchingEntries(entry.kind === 'folder' ? folders : files, entry.path);
    return matching.length > 0 && this.governs(entry) && !this.isIgnored(entry.path) ? matching : [];
  }

  /** The entries' keys on how to read a file apply to every rule that reads the file. The most specific entry wins. */
  formatFor(path: string, chosen?: Format): Format {
    if (this.entriesWithReading.length === 0) return chosen ?? formatOf(path);
    const entries = matchingEntries(this.entriesWithReading, path);
    const given = <Key extends keyof Reading>(key: Key): Reading[Key] => entries.find((entry) => entry[key])?.[key];
    const format = chosen ?? given('format') ?? formatOf(path);
    return withReading(format, {
      csv: given('csv'),
      sheet: given('sheet'),
      encoding: given('encoding'),
      decimal: given('decimal'),
    });
  }

  /** The cell types that a file's entries declare at their top. These types apply wherever the file is read. */
  cellTypesFor(path: string): CellType[] {
    return matchingEntries(this.contract.files, path).flatMap(({ block }) =>
      block.each || block.when ? [] : block.cellTypes,
    );
  }

  /** Whether any entry could match the folder or something in it. */
  reaches(folder: string, onlyRooted = false): boolean {
    const { files, folders } = this.contract;
    const counts = (glob: Glob): boolean => !onlyRooted || glob.isRooted;
    return (
      [...files, ...folders].some(({ glob }) => counts(glob) && glob.reachesInto(folder)) ||
      folders.some(({ glob }) => counts(glob) && glob.matches(folder))
    );
  }

  /** Whether some glob names the entry literally, as a folder above the glob's matches. */
  leadsThrough(entry: TreeEntry): boolean {
    const { files, folders } = this.contract;
    return [...files, ...folders].some(({ glob }) => glob.pattern.startsWith(`${entry.path}/`)) && this.governs(entry);
  }

  /** Whether the folder may hold files to check, judging by its path alone. */
  mayGovern(folder: string): boolean {
    // With a negation in the list, something inside an ignored folder may be taken back.
    return !this.isLeftOut(folder) && (this.hasNegations || !this.isIgnored(folder));
  }

  private findOwnership(folder: string): Ownership {
    if (this.ownershipOf(folderOf(folder)) !== 'ours' || !this.mayGovern(folder)) return 'none';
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
    if (path === '' || (ignore.length === 0 && !this.gitignore)) return false;
    return isListed(ignore, path) ?? (this.isIgnored(folderOf(path)) || this.gitignore?.names(path) === true);
  }
}

function literalLength({ pattern }: Glob): number {
  return pattern.replace(/[*?]|\{.*?\}|\[.*?\]/g, '').length;
}

/** Beside the contract, and also under the root where the two differ. */
export function fixtureFolders({ file, fixtures }: Contract, root: string): string[] {
  return [resolve(dirname(file), fixtures), resolve(root, fixtures)];
}
