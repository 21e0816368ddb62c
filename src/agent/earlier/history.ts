import { dirname } from 'node:path';
import { disk } from '../../files/disk.js';
import { takenFrom } from '../../files/overlay.js';
import { pathWithin } from '../../files/paths.js';
import { type EntryKind, type FileContent, type FileSource, targetKind } from '../../files/source.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { once } from '../../util/once.js';
import type { Session } from '../session.js';
import { PRESENT, signatureOf } from '../signature.js';
import { recordLoss } from './losses.js';
import { RootHistory } from './root-history.js';
import { A_FOLDER, ABSENT, hasContent, ON_DISK, UNKNOWN, type Version } from './version.js';

/** Why a rule is skipped. Follows "the earlier version cannot be read". */
const NO_COPY = 'there is no sound copy of it';

/** The earlier version of everything that an agent has changed. `paths` are the changed paths, all absolute. */
export class History {
  /** The deepest first. */
  readonly roots: readonly RootHistory[];
  /** The changed paths, and the folders that came or went with them. */
  private readonly versions: () => ReadonlyMap<string, Version>;

  constructor(
    private readonly session: Session,
    private readonly today: FileSource,
    private readonly paths: readonly string[],
  ) {
    const roots = session.roots('kept').sort((a, b) => b.length - a.length);
    this.roots = roots.map((root) => new RootHistory(root, session));
    this.versions = once(() => this.findVersions());
  }

  /** Today's files, with the changed ones as they were. */
  readonly source: () => FileSource = once(() => {
    const versions = this.versions();
    const kindOf = (path: string): EntryKind | undefined =>
      versions.get(path) === ABSENT ? undefined : versions.get(path) === A_FOLDER ? 'folder' : 'file';
    const open = (file: string): FileContent => {
      const content = this.rootOf(file)?.reader.open(versions.get(file) ?? UNKNOWN, file);
      if (!content) throw new SetupError(NO_COPY);
      return content;
    };
    const read = (file: string, maxBytes: number): Buffer | number => {
      const { size, slices } = open(file);
      return size > maxBytes ? size : slices(0, size);
    };
    return takenFrom(this.today, { kindOf, read, slices: (file) => open(file).slices }, [...versions.keys()]);
  });

  /** Leaves out the paths that have the same bytes as before, and those that only others have changed. */
  changedAmong(paths: readonly string[]): string[] {
    return paths.filter((path) => {
      const root = this.rootOf(path);
      const version = this.versions().get(path);
      if (!root || version === undefined) return true;
      return !(version === UNKNOWN ? root.isOthers(path) : root.reader.areSame(version, versionOnDisk(path), path));
    });
  }

  /** At a prompt, the earlier versions of the pending files under each root. The person may have edited these files. */
  carriedOver(): Map<string, Record<string, Version>> {
    const carried = new Map<string, Record<string, Version>>();
    for (const [path, known] of this.versions()) {
      const root = this.rootOf(path);
      if (!root) continue;
      const { signature = PRESENT } = this.session.pending.changeOf(path) ?? {};
      const isEdited = signature !== PRESENT && signature !== signatureOf(path);
      const version = isEdited ? root.earlierOf(path, versionOnDisk(path)) : known;
      const versions = carried.get(root.root) ?? {};
      versions[path] = version === ON_DISK ? root.reader.copies.keepFile(path) : version;
      carried.set(root.root, versions);
    }
    return carried;
  }

  /** Makes the files' earlier versions known to `contract before`, and returns the files that have one. */
  recordLosses(files: readonly string[]): string[] {
    return files.filter((file) => {
      const [root, version = UNKNOWN] = [this.rootOf(file), this.versions().get(file)];
      if (root && hasContent(version)) recordLoss(this.session.sharedAt(root.root), file, version);
      return hasContent(version);
    });
  }

  /** A pending file stays with its root if a nested contract appears. A file of rules may lie outside its root. */
  private rootOf(path: string): RootHistory | undefined {
    return (
      this.roots.find((root) => root.carries(path)) ??
      this.roots.find(({ root }) => pathWithin(root, path) !== undefined) ??
      this.roots.find(({ index }) => index()?.stored.rules[path])
    );
  }

  private findVersions(): Map<string, Version> {
    const versions = new Map<string, Version>();
    const rooted = this.paths.flatMap((path) => {
      const root = this.rootOf(path);
      return root ? { path, root } : [];
    });
    for (const { path, root } of rooted) root.expect(path);
    /** By folder, whether any changed path in it was there before. */
    const holders = new Map<string, boolean>();
    for (const { path, root } of rooted) {
      const version = root.earlierOf(path);
      versions.set(path, version);
      for (let folder = dirname(path); pathWithin(root.root, folder); folder = dirname(folder))
        holders.set(folder, holders.get(folder) === true || (version !== ABSENT && version !== A_FOLDER));
    }
    // Git and file tools make and remove folders without a word, so a folder that came or went goes by its files.
    for (const [folder, hadFiles] of holders) {
      const version = versions.get(folder) ?? this.rootOf(folder)?.earlierOf(folder);
      const hasComeOrGone = version === ABSENT || (version === A_FOLDER && !this.today.kindOf(folder));
      if (hasComeOrGone) versions.set(folder, hadFiles ? A_FOLDER : ABSENT);
    }
    return versions;
  }
}

function versionOnDisk(path: string): Version {
  const kind = orUndefined(() => targetKind(disk, path) ?? ABSENT);
  return kind === 'file' ? ON_DISK : kind === 'folder' ? A_FOLDER : kind === ABSENT ? ABSENT : UNKNOWN;
}
