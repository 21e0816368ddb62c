import { basename, dirname, extname, join, resolve } from 'node:path';
import { orUndefined, SetupError } from '../../util/errors.js';
import { disk } from '../disk.js';
import { folderOf, nameOf, pathWithin } from '../paths.js';
import { contentOfBytes, type EntryKind, type FileSource, type Slices, type SourceEntry, slicesOf } from '../source.js';
import { GitBlobs, MAX_HELD_BYTES } from './blobs.js';
import { LINK_MODE } from './changes.js';
import { git, gitNames, spooled } from './run.js';

const SUBMODULE_MODE = '160000';
const MAX_LINKS = 40;
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n[^\0]*?^size (\d+)$/m;
const MAX_POINTER_BYTES = 1024;
const ATTRIBUTE_BATCH_SIZE = 2000;

interface GitFile {
  readonly path: string;
  readonly id: string;
  readonly isLink: boolean;
  /** The file is not checked out, so a partial clone may lack its blob. */
  readonly isSparse: boolean;
}

/** A line of `git ls-files --stage` or `git ls-tree`. */
export interface GitEntry {
  readonly path: string;
  readonly mode: string;
  readonly id: string;
  readonly isSparse?: boolean;
}

/** The files of a commit. An undefined commit has none. */
export function commitTree(top: string, commit: string | undefined): GitTree {
  const lines = commit === undefined ? [] : gitNames(top, ['ls-tree', '-r', '-z', '--full-tree', commit]);
  const entries = lines.map((line) => {
    const [mode = '', , id = ''] = line.split(/[ \t]/);
    return { path: line.slice(line.indexOf('\t') + 1), mode, id };
  });
  return new GitTree(top, entries);
}

/**
 * The files of a commit or of the index. What git cannot hold is read from the disk: paths outside the work tree, the
 * inside of submodules, and installed packages.
 */
export class GitTree implements FileSource {
  private readonly folders = new Map<string, Map<string, EntryKind>>([['', new Map([['.git', 'special']])]]);
  private readonly submodules = new Set<string>();
  private readonly files: GitFile[] = [];
  private readonly filtered = new Map<string, boolean>();
  private readonly positions = new Map<string, number>();
  private readonly blobs: GitBlobs;

  constructor(
    readonly top: string,
    entries: readonly GitEntry[],
  ) {
    this.blobs = new GitBlobs(top);
    for (const { path, mode, id, isSparse = false } of entries) this.add(path, mode, id, isSparse);
  }

  /** The absolute paths of the files that pass the test. */
  paths(test: (file: Pick<GitFile, 'isLink' | 'isSparse'>) => boolean = () => true): string[] {
    return this.files.filter(test).map(({ path }) => join(this.top, path));
  }

  kindOf(absolute: string): EntryKind | undefined {
    if (absolute === this.top) return 'folder';
    const folder = this.realPath(dirname(absolute));
    return folder === undefined ? undefined : this.kindAt(join(folder, basename(absolute)));
  }

  list(absolute: string): SourceEntry[] {
    const real = this.realPath(absolute);
    if (real === undefined) return [];
    const path = this.pathInGit(real);
    if (path === undefined || this.submodules.has(path)) return orUndefined(() => disk.list(real)) ?? [];
    return Array.from(this.folders.get(path) ?? [], ([name, kind]) => ({ name, kind }));
  }

  read(absolute: string, maxBytes: number): Buffer | number {
    const real = this.realPath(absolute) ?? absolute;
    const path = this.pathInGit(real);
    if (path === undefined) return disk.read(real, maxBytes);
    const bytes = this.readBlob(path, maxBytes);
    const size =
      typeof bytes !== 'number' && bytes.length <= MAX_POINTER_BYTES ? LFS_POINTER.exec(String(bytes)) : null;
    if (size?.index === 0) return this.readFromLfs(path, Number(size[1]), maxBytes) ?? bytes;
    if (!this.isFiltered(path)) return bytes;
    const content = this.readFiltered(path);
    return content.length > maxBytes ? content.length : content;
  }

  slices(absolute: string): Slices {
    const bytes = this.read(absolute, MAX_HELD_BYTES);
    if (typeof bytes !== 'number') return contentOfBytes(bytes).slices;
    const real = this.realPath(absolute) ?? absolute;
    const path = this.pathInGit(real);
    if (path === undefined) return slicesOf(disk, real);
    return this.isFiltered(path)
      ? spooled(this.top, this.filterArgs(path)).slices
      : this.blobs.slices(this.fileAt(path).id);
  }

  realPath(absolute: string, budget = { links: MAX_LINKS }): string | undefined {
    const path = this.pathInGit(absolute);
    if (path === undefined) return disk.realPath(absolute);
    if (this.folders.has(path)) return absolute;
    const folder = this.realPath(dirname(absolute), budget);
    if (folder === undefined) return undefined;
    const own = join(folder, basename(absolute));
    const [ownPath, kind] = [this.pathInGit(own), this.kindAt(own)];
    if (ownPath === undefined) return disk.realPath(own);
    if (kind !== 'link') return kind && own;
    return --budget.links < 0
      ? undefined
      : this.realPath(resolve(folder, String(this.readBlob(ownPath, 4096))), budget);
  }

  /** The path from the top of the work tree, or undefined if the path is read from the disk. */
  private pathInGit(absolute: string): string | undefined {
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
    const path = this.pathInGit(absolute);
    if (path === undefined) return disk.kindOf(absolute);
    return path === '' ? 'folder' : this.folders.get(folderOf(path))?.get(nameOf(path));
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

  private fileAt(path: string): GitFile {
    const file = this.files[this.positions.get(path) ?? -1];
    if (!file) throw new SetupError('git does not have it');
    return file;
  }

  private readBlob(path: string, maxBytes: number): Buffer | number {
    const [file, position] = [this.fileAt(path), this.positions.get(path) as number];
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
    return git(this.top, this.filterArgs(path));
  }

  private filterArgs(path: string): string[] {
    return ['cat-file', '--filters', `--path=${path}`, this.fileAt(path).id];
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
