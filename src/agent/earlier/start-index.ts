import { join } from 'node:path';
import type { Store } from '../../cache/store.js';
import { folderOf, nameOf, pathFrom, pathWithin } from '../../files/paths.js';
import { hashOf } from '../../util/hash.js';
import type { Signatures } from '../pending.js';
import type { Session } from '../session.js';
import { SEPARATOR } from '../watch/snapshot.js';
import { A_FOLDER, ABSENT, type SignedVersions, UNKNOWN, type Version } from './version.js';

/** One watched folder. Its files are in strings, so that a folder that has not changed costs next to nothing. */
export interface IndexedFolder {
  /** See `FolderSnapshot.names`. */
  readonly names: string;
  /** `FolderSnapshot.files`, as JSON. */
  readonly signatures: string;
  /** The version of each of those files, one on a line. */
  readonly versions: string;
  /** The number and the size of the copies that count towards the cap. */
  readonly capped: readonly [number, number];
  /** The copies that do not. */
  readonly uncapped: readonly Version[];
  /** Time ran out before all its files were copied. */
  readonly isUnfinished?: boolean | undefined;
}

export interface StoredIndex {
  /** By path from the root. */
  readonly folders: Readonly<Record<string, IndexedFolder>>;
  /** By absolute path. */
  readonly rules: SignedVersions;
}

/** The index of the latest prompt of any conversation. */
const LATEST = 'index';

/** The watched files of one root when a turn started, and the names in its watched folders. */
export class StartIndex {
  private readonly opened = new Map<string, { files: Map<string, SignedVersions[string]>; names: Set<string> }>();

  constructor(
    private readonly root: string,
    readonly stored: StoredIndex,
  ) {}

  static ofSession({ store }: Session, root: string): StartIndex | undefined {
    const [stored] = store.read<StoredIndex>(`index-${hashOf(root)}`);
    return stored && new StartIndex(root, stored);
  }

  /** `store` is the root's. */
  static latestIn(store: Store, root: string): StartIndex | undefined {
    const [stored] = store.read<StoredIndex>(LATEST);
    return stored && new StartIndex(root, stored);
  }

  static timeOfLatestIn(store: Store): number | undefined {
    return store.stampedAt(LATEST);
  }

  save(session: Session): boolean {
    session.sharedAt(this.root).replace(LATEST, this.stored);
    return session.store.replace(`index-${hashOf(this.root)}`, this.stored);
  }

  folderAt(path: string): IndexedFolder | undefined {
    return Object.hasOwn(this.stored.folders, path) ? this.stored.folders[path] : undefined;
  }

  /** The absolute paths of the watched files. */
  files(): string[] {
    return Object.keys(this.stored.folders).flatMap((folder) =>
      Array.from(this.open(folder).files.keys(), (name) => join(this.root, folder, name)),
    );
  }

  /** Undefined if the file was not watched. */
  signedVersionOf(file: string): SignedVersions[string] | undefined {
    const path = pathFrom(this.root, file);
    return this.stored.rules[file] ?? this.open(folderOf(path)).files.get(nameOf(path));
  }

  /** What was at an absolute path. */
  versionOf(file: string): Version {
    const [signed, path] = [this.signedVersionOf(file), pathWithin(this.root, file)];
    if (signed || path === undefined) return signed?.[1] ?? UNKNOWN;
    if (this.folderAt(path)) return A_FOLDER;
    let known = path;
    while (known !== '' && !this.folderAt(folderOf(known))) known = folderOf(known);
    const { names } = this.open(folderOf(known));
    if (names.has(`${nameOf(known)}/`)) return known === path ? A_FOLDER : UNKNOWN;
    return known === path && names.has(nameOf(path)) ? UNKNOWN : ABSENT;
  }

  private open(path: string): { files: Map<string, SignedVersions[string]>; names: Set<string> } {
    const known = this.opened.get(path);
    if (known) return known;
    const { names = '', signatures = '{}', versions = '' } = this.folderAt(path) ?? {};
    const lines = versions.split('\n');
    const files = Object.entries(JSON.parse(signatures) as Signatures).map(
      ([name, signature], index) => [name, [signature, lines[index] ?? UNKNOWN]] as const,
    );
    const opened = { files: new Map(files), names: new Set(names.split(SEPARATOR)) };
    this.opened.set(path, opened);
    return opened;
  }
}
