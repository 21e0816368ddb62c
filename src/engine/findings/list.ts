import { isError } from '../../model/finding.js';
import { fitsInHeap } from '../../util/memory.js';
import { mergeFindings } from './merge.js';
import type { RawFinding } from './raw-finding.js';

/** About what a finding takes by the time it is printed, in the most wasteful format, beside its texts. */
const BYTES_PER_FINDING = 2500;
const BYTES_PER_CHARACTER = 8;
/** The findings on a longer line are likely to share it. */
const MAX_SOURCE_BYTES = 4096;
const SHARE_OF_HEAP = 0.5;
/** A report is printed as one text, and Node holds none over 512 MB. */
const MAX_BYTES = 1.2e9;

/** Findings that were counted and dropped. */
export interface Unlisted {
  readonly errors: number;
  readonly warnings: number;
}

/** How far a list had grown. */
export interface Mark extends Unlisted {
  readonly listed: number;
  readonly bytes: number;
}

export function sumOf(counts: readonly Unlisted[]): Unlisted {
  return {
    errors: counts.reduce((sum, { errors }) => sum + errors, 0),
    warnings: counts.reduce((sum, { warnings }) => sum + warnings, 0),
  };
}

/** Counts the bytes of all the findings that a run holds. Its threads share it. */
export function newByteCounter(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** The findings of some targets. Past what fits in memory, they are only counted. */
export class FindingList {
  readonly listed: RawFinding[] = [];
  readonly unlisted = { errors: 0, warnings: 0 };
  private bytes = 0;

  constructor(private readonly counter: Int32Array) {}

  /** The findings on one record must be added together, so that those of one fault count once. */
  add(rawFindings: readonly RawFinding[]): void {
    const bytes = rawFindings.reduce((sum, rawFinding) => sum + sizeOf(rawFinding), 0);
    if (this.take(bytes, 0.5)) {
      for (const rawFinding of rawFindings) this.listed.push(rawFinding);
      return;
    }
    for (const rawFinding of mergeFindings(rawFindings)) {
      const severity = isError(rawFinding.finding) ? 'errors' : 'warnings';
      // Warnings leave half the room to errors.
      if (this.take(sizeOf(rawFinding), severity === 'errors' ? 1 : 0.5)) this.listed.push(rawFinding);
      else this.unlisted[severity]++;
    }
  }

  mark(): Mark {
    const { errors, warnings } = this.unlisted;
    return { errors, warnings, listed: this.listed.length, bytes: this.bytes };
  }

  /** Drops what was added since. */
  backTo({ errors, warnings, listed, bytes }: Mark): void {
    Atomics.sub(this.counter, 0, this.bytes - bytes);
    this.bytes = bytes;
    this.listed.length = listed;
    Object.assign(this.unlisted, { errors, warnings });
  }

  /**
   * A finding's texts may be slices that keep the whole part alive, so this copies those added since the mark.
   * It does not where they take far more memory than the part, whose text has the given length.
   */
  detachSince({ listed, bytes }: Mark, length: number): void {
    if (listed === this.listed.length || this.bytes - bytes > 8 * length) return;
    for (const rawFinding of structuredClone(this.listed.splice(listed))) this.listed.push(rawFinding);
  }

  private take(bytes: number, shareOfRoom: number): boolean {
    const needed = (Atomics.load(this.counter, 0) + bytes) / shareOfRoom;
    if (needed > MAX_BYTES || !fitsInHeap(needed, SHARE_OF_HEAP)) return false;
    Atomics.add(this.counter, 0, bytes);
    this.bytes += bytes;
    return true;
  }
}

function sizeOf({ finding: { file, path, message, hint }, sourceLine = '' }: RawFinding): number {
  const characters = file.length + path.length + message.length + (hint?.length ?? 0);
  return BYTES_PER_FINDING + BYTES_PER_CHARACTER * characters + Math.min(sourceLine.length, MAX_SOURCE_BYTES);
}
