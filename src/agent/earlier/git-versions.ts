import { GitBlobs, MAX_HELD_BYTES } from '../../files/git/blobs.js';
import { askGit, repositoryAbove, spooled } from '../../files/git/run.js';
import { pathFrom } from '../../files/paths.js';
import { contentOfBytes, type FileContent } from '../../files/source.js';
import { statsOf } from '../signature.js';
import { ABSENT, UNKNOWN, type Version } from './version.js';

// Versions that git holds, and that so need no copy.

const REGULAR_FILE = /^100\d{3}$/;

/** `size` is that of the file on disk, which tells whether git converts the blob on its way there. */
export function gitVersion(mode: string, blob: string, file: string): Version {
  if (REGULAR_FILE.test(mode)) return `git ${blob} ${statsOf(file)?.size ?? ''}`;
  return Number(mode) === 0 ? ABSENT : UNKNOWN;
}

export function blobOf(version: Version): string | undefined {
  return version.startsWith('git ') ? version.split(' ')[1] : undefined;
}

/** By its absolute path, the version of a file that is as git's index has it. */
export function unmodifiedInGit(root: string): (file: string) => Version | undefined {
  const listing = repositoryAbove(root) && askGit(root, ['ls-files', '-z', '-v', '--stage', '--modified']);
  const blobs = new Map<string, string[] | undefined>();
  // A file that is modified or in conflict is listed more than once, and H marks the files that git looks at.
  for (const line of listing?.split('\0') ?? []) {
    const path = line.slice(line.indexOf('\t') + 1);
    blobs.set(path, line.startsWith('H 100') && !blobs.has(path) ? line.split(' ') : undefined);
  }
  return (file) => {
    const [, mode = '', blob] = blobs.get(pathFrom(root, file)) ?? [];
    return blob && gitVersion(mode, blob, file);
  };
}

/** Reads versions from one repository. */
export class GitVersions {
  private readonly blobs: GitBlobs;
  /** The blobs that have not been read yet. Those that are likely to be read are fetched together. */
  private readonly upcoming = new Set<string>();

  /** The size on disk is near enough to tell whether a blob can be held, and saves a call of git. */
  private readonly sizes = new Map<string, number>();

  constructor(private readonly top: string) {
    this.blobs = new GitBlobs(top, this.sizes);
  }

  expect(version: Version): void {
    const [blob, size] = [blobOf(version), version.split(' ')[2]];
    if (blob) this.upcoming.add(blob);
    if (blob && size) this.sizes.set(blob, Number(size));
  }

  /** The content as a checkout would write it. Throws if git no longer has it. */
  open(version: Version, file: string): FileContent {
    const [, blob = '', size] = version.split(' ');
    this.expect(version);
    this.upcoming.delete(blob);
    const bytes = this.blobs.read(blob, MAX_HELD_BYTES, (count) => firstOf(this.upcoming, count));
    if (typeof bytes !== 'number') {
      if (bytes.length === Number(size)) return contentOfBytes(bytes);
      const withCrlf = Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1');
      if (withCrlf.length === Number(size)) return contentOfBytes(withCrlf);
    }
    return spooled(this.top, ['cat-file', '--filters', `--path=${pathFrom(this.top, file)}`, blob]);
  }
}

function firstOf(items: Iterable<string>, count: number): string[] {
  const first: string[] = [];
  for (const item of items) if (first.push(item) >= count) break;
  return first;
}
