import { join, sep } from 'node:path';
import { compareText } from '../model/data.js';
import { errorCode, messageOf } from '../util/errors.js';
import { composeAccents } from '../util/glob.js';
import { folderOf, joinPath, nameOf, pathWithin } from './paths.js';
import type { FileSource, SourceEntry } from './source.js';
import { walk } from './walk.js';

/** A file or folder under a root. A link that is safe to follow counts as its target. */
export interface TreeEntry {
  readonly path: string;
  readonly kind: 'file' | 'folder' | 'blocked';
  /** Why a blocked entry is not opened. */
  readonly reason?: string;
  readonly leavesRoot?: boolean;
}

interface Listing {
  /** Sorted, and keyed by name with composed accents. */
  readonly entries: ReadonlyMap<string, TreeEntry>;
  /** Why the folder could not be listed. */
  readonly failure?: string;
}

const ROOT: TreeEntry = { path: '', kind: 'folder' };
const READ_FAILURES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOENT: 'it was removed during the run, or its name is not valid UTF-8',
};

export function whyUnreadable(error: unknown): string {
  return READ_FAILURES[errorCode(error) ?? ''] ?? messageOf(error);
}

/**
 * A source confined to a root. Names are looked up in listings, so that on every file system letter case matters and
 * the encoding of accents does not.
 */
export class Tree {
  private readonly listings = new Map<string, Listing>();
  private readonly prefix: string;

  constructor(
    readonly root: string,
    readonly source: FileSource,
  ) {
    this.prefix = join(root, sep);
  }

  absolute(path: string): string {
    return path === '' ? this.root : this.prefix + (sep === '/' ? path : path.replaceAll('/', sep));
  }

  /** The inverse of `absolute`, for a path that is known to lie below the root. */
  pathOf(absolute: string): string {
    return absolute.slice(this.prefix.length).replaceAll(sep, '/');
  }

  list(folder: string): Listing {
    const listing = this.listings.get(folder) ?? this.readListing(folder);
    this.listings.set(folder, listing);
    return listing;
  }

  /** Every entry below the folder. A subfolder is entered only if `enters` accepts it. */
  below(folder: string, enters: (folder: TreeEntry) => boolean = () => true): TreeEntry[] {
    const found: TreeEntry[] = [];
    this.walk(folder, (entry) => found.push(entry) > 0 && entry.kind === 'folder' && enters(entry));
    return found;
  }

  walk(folder: string, visit: (entry: TreeEntry) => boolean): void {
    walk(folder, (path) => this.list(path).entries.values(), visit);
  }

  /** The entry at the path, or the blocked link on the way there. */
  find(path: string): TreeEntry | undefined {
    if (path === '') return ROOT;
    const folder = this.find(folderOf(path));
    if (folder?.kind !== 'folder') return folder?.kind === 'blocked' ? folder : undefined;
    const { entries, failure } = this.list(folder.path);
    if (failure) return { path, kind: 'blocked', reason: `its folder cannot be read: ${failure}` };
    return entries.get(composeAccents(nameOf(path)));
  }

  private readListing(folder: string): Listing {
    const entries = new Map<string, TreeEntry>();
    try {
      for (const entry of this.source.list(this.absolute(folder)).sort((a, b) => compareText(a.name, b.name))) {
        // Two names may differ only in how their accents are encoded. Both are listed.
        const key = composeAccents(entry.name);
        entries.set(entries.has(key) ? `${key}/${entries.size}` : key, this.classify(folder, entry));
      }
      return { entries };
    } catch (error) {
      return { entries, failure: whyUnreadable(error) };
    }
  }

  private classify(folder: string, { name, kind }: SourceEntry): TreeEntry {
    const path = joinPath(folder, name);
    if (kind === 'link') return this.followLink(path);
    if (kind !== 'special') return { path, kind };
    return { path, kind: 'blocked', reason: 'it is a pipe, socket or device, and those are never opened' };
  }

  private followLink(path: string): TreeEntry {
    const real = this.source.realPath(this.absolute(path));
    const kind = real === undefined ? undefined : this.source.kindOf(real);
    if (real === undefined || kind === undefined) {
      return { path, kind: 'blocked', reason: 'it is a link that loops or leads nowhere' };
    }
    if (pathWithin(this.source.realPath(this.root) ?? this.root, real) === undefined) {
      return { path, kind: 'blocked', reason: 'it is a link that leaves the root', leavesRoot: true };
    }
    if (kind === 'folder' && this.wouldLoop(real, folderOf(path))) {
      return { path, kind: 'blocked', reason: 'it is a link that loops' };
    }
    return this.classify(folderOf(path), { name: nameOf(path), kind: kind === 'link' ? 'special' : kind });
  }

  /** Whether the link target `real` contains `folder` or one of its ancestors. */
  private wouldLoop(real: string, folder: string): boolean {
    const here = this.source.realPath(this.absolute(folder));
    if (here !== undefined && pathWithin(real, here) !== undefined) return true;
    return folder !== '' && this.wouldLoop(real, folderOf(folder));
  }
}
