import { MEGABYTE } from '../../model/limits.js';
import { SetupError } from '../../util/errors.js';
import type { Slices } from '../source.js';
import { git, spooled } from './run.js';

const FIRST_BATCH_SIZE = 16;
const MAX_BATCH_SIZE = 2048;
const MAX_PREFETCHED_BYTES = 64 * 1024;
/** A larger blob is read through `slices`. */
export const MAX_HELD_BYTES = 16 * MEGABYTE;

/** Reads blobs from a repository. Starting git costs more than reading most files, so neighbours are prefetched. */
export class GitBlobs {
  private readonly spools = new Map<string, Slices>();
  private fetched = new Map<string, Buffer>();
  private batchSize = FIRST_BATCH_SIZE;

  /** Each size that is known already saves a call of git. */
  constructor(
    private readonly top: string,
    private readonly sizes = new Map<string, number>(),
  ) {}

  /** The bytes, or only the size if that is over `maxBytes`. `upcoming` gives the ids likely to be read next. */
  read(id: string, maxBytes: number, upcoming: (count: number) => string[]): Buffer | number {
    if (!this.fetched.has(id)) {
      const others = upcoming(this.batchSize);
      if (!this.sizes.has(id)) this.fetchSizes([id, ...others]);
      if (this.sizeOf(id) > maxBytes) return this.sizeOf(id);
      this.fetch([
        id,
        ...others.filter((other) => this.sizes.has(other) && this.sizeOf(other) <= MAX_PREFETCHED_BYTES),
      ]);
      this.batchSize = Math.min(MAX_BATCH_SIZE, this.batchSize * 2);
    }
    const bytes = this.fetched.get(id);
    if (!bytes) throw new SetupError(`git has no object ${id}`);
    return bytes.length > maxBytes ? bytes.length : bytes;
  }

  /** For a blob that is too large to hold. */
  slices(id: string): Slices {
    const slices = this.spools.get(id) ?? spooled(this.top, ['cat-file', 'blob', id]).slices;
    this.spools.set(id, slices);
    return slices;
  }

  private sizeOf(id: string): number {
    return this.sizes.get(id) ?? 0;
  }

  private fetchSizes(ids: readonly string[]): void {
    for (const line of git(this.top, ['cat-file', '--batch-check'], { input: ids.join('\n') })
      .toString()
      .split('\n')) {
      const [id = '', , size] = line.split(' ');
      this.sizes.set(id, Number(size ?? 0));
    }
  }

  private fetch(ids: readonly string[]): void {
    const output = git(this.top, ['cat-file', '--batch'], { input: ids.join('\n') });
    if (this.fetched.size > 2 * MAX_BATCH_SIZE) this.fetched = new Map();
    for (let start = 0; start < output.length; ) {
      const headerEnd = output.indexOf('\n', start);
      const [id = '', , size] = output.toString('latin1', start, headerEnd).split(' ');
      start = headerEnd + 1;
      if (size === undefined) continue;
      this.fetched.set(id, output.subarray(start, start + Number(size)));
      start += Number(size) + 1;
    }
  }
}
