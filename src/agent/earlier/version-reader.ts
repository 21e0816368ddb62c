import type { Store } from '../../cache/store.js';
import { compareContent } from '../../files/compare.js';
import { disk } from '../../files/disk.js';
import { repositoryAbove } from '../../files/git/run.js';
import { type FileContent, sizeOf, slicesOf } from '../../files/source.js';
import { MEGABYTE } from '../../model/limits.js';
import { orUndefined } from '../../util/errors.js';
import { mergeLines } from '../../util/merge-lines.js';
import { Copies, isCopy } from './copies.js';
import { blobOf, GitVersions } from './git-versions.js';
import { A_FOLDER, ABSENT, hasContent, ON_DISK, UNKNOWN, type Version } from './version.js';

/** Larger files are not merged line by line. */
const MAX_MERGED_BYTES = 8 * MEGABYTE;

/** Opens, compares and merges the versions of one root's files, wherever they are held. */
export class VersionReader {
  readonly copies: Copies;
  readonly git: GitVersions;
  private readonly opened = new Map<string, FileContent | undefined>();

  constructor(root: string, store: Store) {
    this.copies = new Copies(store);
    this.git = new GitVersions(repositoryAbove(root) ?? root);
  }

  /** Undefined if the version is no file, or is lost. */
  open(version: Version, file: string): FileContent | undefined {
    const open = (): FileContent | undefined => {
      if (version === ON_DISK) return { size: sizeOf(disk, file), slices: slicesOf(disk, file) };
      return isCopy(version) ? this.copies.open(version) : this.git.open(version, file);
    };
    const key = `${version}\0${file}`;
    if (hasContent(version) && !this.opened.has(key)) this.opened.set(key, orUndefined(open));
    return this.opened.get(key);
  }

  areSame(one: Version, other: Version, file: string): boolean {
    if (!hasContent(one) || !hasContent(other)) return one === other && one !== UNKNOWN;
    if ((blobOf(one) ?? one) === (blobOf(other) ?? other)) return true;
    const [first, second] = [this.open(one, file), this.open(other, file)];
    return !!first && first.size === second?.size && orUndefined(() => compareContent(first, second)) === 'same';
  }

  /** The earlier version, once someone else's change from `base` to `theirs` is a part of it. */
  rebased(earlier: Version, base: Version, theirs: Version, file: string): Version {
    if (earlier === base || this.areSame(earlier, base, file) || theirs === ABSENT || theirs === A_FOLDER)
      return theirs;
    if (this.areSame(base, theirs, file)) return earlier;
    // The file is the agent's work, whatever others have done to it since.
    if (earlier === ABSENT) return earlier;
    if (base === ABSENT || base === A_FOLDER) return theirs;
    const [baseText, ours, theirText, today] = [base, earlier, theirs, ON_DISK].map((version) => {
      const content = this.open(version, file);
      return content && content.size <= MAX_MERGED_BYTES
        ? content.slices(0, content.size).toString('latin1')
        : undefined;
    });
    if (baseText === undefined || ours === undefined || theirText === undefined) return UNKNOWN;
    const merged = mergeLines(baseText, ours, theirText, today);
    return merged === undefined ? UNKNOWN : this.copies.keepBytes(Buffer.from(merged, 'latin1'));
  }
}
