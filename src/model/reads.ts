import { Glob } from '../util/glob.js';

/** What a rule read besides its record: a path from the root, or a glob from the folder at that path. */
export interface FileRead {
  readonly path: string;
  readonly glob?: string;
}

/** A nested list, so that a cached result can pass on its reads without copying them. */
export type Reads = (FileRead | Reads)[];

/** Stands among the reads of a rule that looked at the earlier version. No file has this path. */
export const EARLIER_VERSION: FileRead = { path: '\0' };

/** Paths from the root that were written or deleted. */
export class Changes {
  private readonly paths: ReadonlySet<string>;
  private readonly parentFolders = new Set<string>();
  private readonly globVerdicts = new Map<string, boolean>();
  private readonly verdicts = new WeakMap<FileRead | Reads, boolean>();

  constructor(paths: Iterable<string>) {
    this.paths = new Set(Array.from(paths, (path) => path.normalize('NFC')));
    for (const path of this.paths) {
      const names = path.split('/');
      for (const depth of names.keys()) this.parentFolders.add(names.slice(0, depth).join('/'));
    }
  }

  has(path: string): boolean {
    return this.paths.has(path.normalize('NFC'));
  }

  /** Whether the path changed, or is a folder that holds a change. */
  touches(path: string): boolean {
    return this.has(path) || this.parentFolders.has(path.normalize('NFC'));
  }

  affects(read: FileRead | Reads): boolean {
    const verdict =
      this.verdicts.get(read) ?? (Array.isArray(read) ? read.some((each) => this.affects(each)) : this.match(read));
    this.verdicts.set(read, verdict);
    return verdict;
  }

  /** Whether any of an entry's `reads` globs, taken from `folder`, matches a change. */
  mayBeReadBy(reads: readonly string[], folder: string): boolean {
    // A computed path ends its glob in `**`, and may hold a `..` that leads anywhere.
    const mayLeadAnywhere = this.paths.size > 0 && reads.some((glob) => /\*\*\/?$/.test(glob));
    return mayLeadAnywhere || reads.some((glob) => this.matchGlob(glob.startsWith('/') ? '' : folder, glob, true));
  }

  private match({ path, glob }: FileRead): boolean {
    return glob === undefined ? this.touches(path) : this.matchGlob(path, glob, false);
  }

  private matchGlob(folder: string, text: string, dot: boolean): boolean {
    if (!this.touches(folder)) return false;
    const key = `${folder}\0${text}\0${dot}`;
    if (!this.globVerdicts.has(key)) {
      const [glob, prefix] = [new Glob(text, { anyDepth: false, dot }), folder && `${folder.normalize('NFC')}/`];
      const matches = (changed: string): boolean =>
        changed.startsWith(prefix) && glob.matches(changed.slice(prefix.length));
      this.globVerdicts.set(key, glob.pattern === '' || [...this.paths, ...this.parentFolders].some(matches));
    }
    return this.globVerdicts.get(key) === true;
  }
}

/** Drops the globs: adding a file to a list, or removing one, causes no findings on the other files in the list. */
export function withoutGlobs(reads: Reads): Reads {
  return reads.flatMap(
    (read): Reads => (Array.isArray(read) ? withoutGlobs(read) : read.glob === undefined ? [read] : []),
  );
}
