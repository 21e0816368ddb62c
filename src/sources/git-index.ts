import { extname, join, resolve } from 'node:path';
import { SetupError } from '../model/errors.js';
import { escapeControls } from '../model/wording.js';
import { disk } from './disk.js';
import { git, workTreeOf } from './git.js';
import { GitBlobs } from './git-blobs.js';
import { folderOf, joinPath, nameOf, pathWithin } from './paths.js';
import type { EntryKind, FileSource, SourceEntry } from './source.js';

const LINK_MODE = '120000';
const SUBMODULE_MODE = '160000';
const MAX_LINKS = 40;
const NAMES_ONLY = ['--name-only', '-z', '--no-renames', '--no-ext-diff'];

/** The files in git's index, which `GIT_INDEX_FILE` may name. Paths outside the work tree are read from the disk. */
export class GitIndex implements FileSource {
  readonly top: string;
  private readonly folders = new Map<string, Map<string, EntryKind>>([['', new Map([['.git', 'special']])]]);
  private readonly files: { readonly path: string; readonly id: string }[] = [];
  private readonly positions = new Map<string, number>();
  private readonly blobs: GitBlobs;

  constructor(cwd: string) {
    this.top = workTreeOf(cwd);
    this.blobs = new GitBlobs(this.top);
    // `git add -N` puts a name in the index that the commit will not have.
    const onlyIntended = new Set(
      this.names(['diff-files', '--diff-filter=A', '--ita-invisible-in-index', ...NAMES_ONLY]),
    );
    for (const line of this.names(['ls-files', '--stage', '-z'])) {
      const path = line.slice(line.indexOf('\t') + 1);
      const [mode = '', id = '', stage] = line.split(/[ \t]/);
      if (stage !== '0') throw new SetupError(`${escapeControls(path)} has a merge conflict; resolve it first`);
      if (!onlyIntended.has(path)) this.add(path, mode, id);
    }
  }

  /** The absolute paths that differ from HEAD, deleted ones included. Before the first commit, all of them. */
  stagedPaths(): string[] {
    return this.names(['diff', '--cached', ...NAMES_ONLY]).map((path) => join(this.top, path));
  }

  /** Whether any file in it has one of the names. */
  hasFileNamed(names: readonly string[]): boolean {
    return this.files.some(({ path }) => names.includes(nameOf(path)));
  }

  kindOf(absolute: string): EntryKind | undefined {
    const path = pathWithin(this.top, absolute);
    if (path === undefined) return disk.kindOf(absolute);
    const folder = this.follow(folderOf(path));
    return path === '' ? 'folder' : folder === undefined ? undefined : this.folders.get(folder)?.get(nameOf(path));
  }

  list(absolute: string): SourceEntry[] {
    const path = pathWithin(this.top, absolute);
    if (path === undefined) return disk.list(absolute);
    return Array.from(this.folders.get(this.follow(path) ?? '\0') ?? [], ([name, kind]) => ({ name, kind }));
  }

  read(absolute: string, maxBytes: number): Buffer | number {
    const path = pathWithin(this.top, absolute);
    return path === undefined ? disk.read(absolute, maxBytes) : this.readBlob(this.follow(path) ?? path, maxBytes);
  }

  realPath(absolute: string): string | undefined {
    const path = pathWithin(this.top, absolute);
    if (path === undefined) return disk.realPath(absolute);
    const real = this.follow(path);
    return real === undefined ? undefined : join(this.top, real);
  }

  private names(args: readonly string[]): string[] {
    return git(this.top, args).toString().split('\0').slice(0, -1);
  }

  private add(path: string, mode: string, id: string): void {
    if (mode === SUBMODULE_MODE) {
      this.enter(joinPath(path, '.git'), 'special');
      return;
    }
    this.enter(path, mode === LINK_MODE ? 'link' : 'file');
    this.positions.set(path, this.files.push({ path, id }) - 1);
  }

  private enter(path: string, kind: EntryKind): void {
    const folder = folderOf(path);
    if (!this.folders.has(folder)) this.enter(folder, 'folder');
    this.folders.set(folder, (this.folders.get(folder) ?? new Map()).set(nameOf(path), kind));
  }

  private readBlob(path: string, maxBytes: number): Buffer | number {
    const position = this.positions.get(path) ?? -1;
    const file = this.files[position];
    if (!file) throw new SetupError('it is not in the index');
    const upcoming = (count: number): string[] => {
      const near = this.files.slice(position + 1, position + 1 + count);
      return near.filter((other) => extname(other.path) === extname(path)).map(({ id }) => id);
    };
    return this.blobs.read(file.id, maxBytes, upcoming);
  }

  /** The path with its links followed. Undefined if it is not in the index, or a link loops or leads out of it. */
  private follow(path: string, budget = { links: MAX_LINKS }): string | undefined {
    if (this.folders.has(path)) return path;
    const folder = this.follow(folderOf(path), budget);
    const kind = folder === undefined ? undefined : this.folders.get(folder)?.get(nameOf(path));
    if (folder === undefined || kind === undefined) return undefined;
    const own = joinPath(folder, nameOf(path));
    if (kind !== 'link') return own;
    const target = pathWithin(this.top, resolve(this.top, folder, this.readBlob(own, 4096).toString()));
    return target === undefined || --budget.links < 0 ? undefined : this.follow(target, budget);
  }
}
