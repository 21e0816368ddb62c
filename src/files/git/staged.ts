import { readFileSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { escapeControls } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { disk } from '../disk.js';
import { folderOf, nameOf, pathWithin } from '../paths.js';
import type { EntryKind, FileSource, SourceEntry } from '../source.js';
import { GitBlobs } from './blobs.js';
import { type GitChanges, LINK_MODE } from './changes.js';
import { askGit, git, gitNames, NAMES_ONLY, workTreeOf } from './run.js';

const SUBMODULE_MODE = '160000';
const MAX_LINKS = 40;
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n[^\0]*?^size (\d+)$/m;
const MAX_POINTER_BYTES = 1024;
const ATTRIBUTE_BATCH_SIZE = 2000;

interface IndexedFile {
  readonly path: string;
  readonly id: string;
  readonly isLink: boolean;
  /** The file is not checked out, so a partial clone may lack its blob. */
  readonly isSparse: boolean;
}

/**
 * The files in git's index, which `GIT_INDEX_FILE` may name. What the index cannot hold is read from the disk:
 * paths outside the work tree, the inside of submodules, and installed packages.
 */
export class GitIndex implements FileSource {
  readonly top: string;
  private readonly folders = new Map<string, Map<string, EntryKind>>([['', new Map([['.git', 'special']])]]);
  private readonly submodules = new Set<string>();
  private readonly files: IndexedFile[] = [];
  private readonly filtered = new Map<string, boolean>();
  private readonly positions = new Map<string, number>();
  private readonly blobs: GitBlobs;

  constructor(cwd: string) {
    this.top = workTreeOf(cwd);
    this.blobs = new GitBlobs(this.top);
    // `git add -N` puts a name in the index that the commit will not have.
    const intentToAdd = new Set(
      gitNames(this.top, ['diff-files', '--diff-filter=A', '--ita-invisible-in-index', ...NAMES_ONLY]),
    );
    for (const line of gitNames(this.top, ['ls-files', '-t', '--stage', '-z'])) {
      const path = line.slice(line.indexOf('\t') + 1);
      const [tag, mode = '', id = '', stage] = line.split(/[ \t]/);
      if (stage !== '0') throw new SetupError(`${escapeControls(path)} has a merge conflict; resolve it first`);
      if (!intentToAdd.has(path)) this.add(path, mode, id, tag === 'S');
    }
  }

  /** What differs from HEAD. Before the first commit, everything. */
  staged(): GitChanges {
    const absolute = ({ path }: { path: string }): string => join(this.top, path);
    const differing = (...commit: string[]): string[] =>
      gitNames(this.top, ['diff', '--cached', ...NAMES_ONLY, ...commit, '--']).map((path) => absolute({ path }));
    return {
      changed: differing(),
      changedFromOthers: this.mergeHeads().map((head) => differing(head)),
      files: this.files.map(absolute),
      links: this.files.filter(({ isLink }) => isLink).map(absolute),
    };
  }

  /** The absolute paths of the files that a sparse checkout leaves out. */
  get sparseFiles(): string[] {
    return this.files.filter(({ isSparse }) => isSparse).map(({ path }) => join(this.top, path));
  }

  kindOf(absolute: string): EntryKind | undefined {
    if (absolute === this.top) return 'folder';
    const folder = this.realPath(dirname(absolute));
    return folder === undefined ? undefined : this.kindAt(join(folder, basename(absolute)));
  }

  list(absolute: string): SourceEntry[] {
    const real = this.realPath(absolute);
    if (real === undefined) return [];
    const path = this.pathInIndex(real);
    if (path === undefined || this.submodules.has(path)) return orUndefined(() => disk.list(real)) ?? [];
    return Array.from(this.folders.get(path) ?? [], ([name, kind]) => ({ name, kind }));
  }

  read(absolute: string, maxBytes: number): Buffer | number {
    const real = this.realPath(absolute) ?? absolute;
    const path = this.pathInIndex(real);
    if (path === undefined) return disk.read(real, maxBytes);
    const bytes = this.readBlob(path, maxBytes);
    const size =
      typeof bytes !== 'number' && bytes.length <= MAX_POINTER_BYTES ? LFS_POINTER.exec(String(bytes)) : null;
    if (size?.index === 0) return this.readFromLfs(path, Number(size[1]), maxBytes) ?? bytes;
    if (!this.isFiltered(path)) return bytes;
    const content = this.readFiltered(path);
    return content.length > maxBytes ? content.length : content;
  }

  realPath(absolute: string, budget = { links: MAX_LINKS }): string | undefined {
    const path = this.pathInIndex(absolute);
    if (path === undefined) return disk.realPath(absolute);
    if (this.folders.has(path)) return absolute;
    const folder = this.realPath(dirname(absolute), budget);
    if (folder === undefined) return undefined;
    const own = join(folder, basename(absolute));
    const [ownPath, kind] = [this.pathInIndex(own), this.kindAt(own)];
    if (ownPath === undefined) return disk.realPath(own);
    if (kind !== 'link') return kind && own;
    return --budget.links < 0
      ? undefined
      : this.realPath(resolve(folder, String(this.readBlob(ownPath, 4096))), budget);
  }

  /** The path from the top of the work tree, or undefined if the path is read from the disk. */
  private pathInIndex(absolute: string): string | undefined {
    const path = pathWithin(this.top, absolute);
    for (
      let holder = path;
      holder && !this.positions.has(holder) && !this.folders.has(holder);
      holder = folderOf(holder)
    )
      if (nameOf(holder) === 'node_modules' || this.submodules.has(folderOf(holder))) return undefined;
    return path;
  }

  /** For a path whose parent folders are not links. */
  private kindAt(absolute: string): EntryKind | undefined {
    const path = this.pathInIndex(absolute);
    if (path === undefined) return disk.kindOf(absolute);
    return path === '' ? 'folder' : this.folders.get(folderOf(path))?.get(nameOf(path));
  }

  private mergeHeads(): string[] {
    // When git runs `pre-merge-commit`, it has not written MERGE_HEAD yet.
    const named = Object.keys(process.env).flatMap((name) => /^GITHEAD_([\da-f]+)$/.exec(name)?.[1] ?? []);
    const file = resolve(this.top, askGit(this.top, ['rev-parse', '--git-path', 'MERGE_HEAD']) ?? '');
    return orUndefined(() => readFileSync(file, 'utf8').match(/^[\da-f]+$/gm)) ?? named;
  }

  private add(path: string, mode: string, id: string, isSparse: boolean): void {
    const isLink = mode === LINK_MODE;
    this.addEntry(path, mode === SUBMODULE_MODE ? 'folder' : isLink ? 'link' : 'file');
    if (mode !== SUBMODULE_MODE) this.positions.set(path, this.files.push({ path, id, isLink, isSparse }) - 1);
    else {
      this.submodules.add(path);
      this.folders.set(path, new Map());
    }
  }

  private addEntry(path: string, kind: EntryKind): void {
    const folder = folderOf(path);
    if (!this.folders.has(folder)) this.addEntry(folder, 'folder');
    this.folders.set(folder, (this.folders.get(folder) ?? new Map()).set(nameOf(path), kind));
  }

  private readBlob(path: string, maxBytes: number): Buffer | number {
    const position = this.positions.get(path) ?? -1;
    const file = this.files[position];
    if (!file) throw new SetupError('it is not in the index');
    const upcoming = (count: number): string[] => {
      const near = this.files.slice(position + 1, position + 1 + count);
      return near.filter((other) => !other.isSparse && extname(other.path) === extname(path)).map(({ id }) => id);
    };
    return this.blobs.read(file.id, maxBytes, upcoming);
  }

  /** Undefined if the working tree also has only the pointer, since git would then download the content. */
  private readFromLfs(path: string, size: number, maxBytes: number): Buffer | number | undefined {
    if (LFS_POINTER.test(String(orUndefined(() => disk.read(join(this.top, path), MAX_POINTER_BYTES)))))
      return undefined;
    return size > maxBytes ? size : this.readFiltered(path);
  }

  private readFiltered(path: string): Buffer {
    return git(this.top, ['cat-file', '--filters', `:0:${path}`]);
  }

  /** Whether a checkout would write something other than the blob. One query also covers the following files. */
  private isFiltered(path: string): boolean {
    if (!this.filtered.has(path)) {
      const position = this.positions.get(path) ?? 0;
      const near = this.files.slice(position + 1, position + ATTRIBUTE_BATCH_SIZE).filter(({ isSparse }) => !isSparse);
      const paths = [path, ...near.map((file) => file.path)];
      for (const each of paths) this.filtered.set(each, false);
      const args = ['check-attr', '-z', '--stdin', 'filter', 'working-tree-encoding'];
      const answers = git(this.top, args, { input: paths.join('\0') }).toString();
      for (const [, each = '', value] of answers.matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g))
        if (value !== 'unspecified' && value !== 'unset') this.filtered.set(each, true);
    }
    return this.filtered.get(path) === true;
  }
}
