import { fstatSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../files/atomic-write.js';
import { fill, readOpened } from '../files/descriptor.js';
import { orUndefined } from '../util/errors.js';
import { OWNER_ONLY, privateFolder, removeExpired } from './folder.js';

/** The build replaces this placeholder with a hash of all its code. */
const BUILD_ID = '<build id>';
/** A file starts with the length of its source. */
const HEADER_BYTES = 4;
const SCRATCH = Buffer.allocUnsafeSlow(128 * 1024);

/**
 * Compiled code, kept between runs. A cache failure only slows the run. Each file holds the source, then the code
 * twice: V8 would run damaged code, and comparing two copies detects damage much faster than a hash would.
 */
export class CodeCache {
  private knownFolder: string | undefined | null = null;

  private get folder(): string | undefined {
    if (this.knownFolder === null) this.knownFolder = privateFolder('code');
    return this.knownFolder;
  }

  get isUsable(): boolean {
    return this.folder !== undefined;
  }

  /** The code that was compiled from exactly this source, by this build and this Node. */
  read(name: string, source: Buffer): Buffer | undefined {
    const { folder } = this;
    if (folder === undefined) return undefined;
    return orUndefined(() =>
      readOpened(join(folder, fileName(name)), (descriptor) => {
        const header = fill(Buffer.allocUnsafe(HEADER_BYTES), descriptor);
        const start = HEADER_BYTES + source.length;
        const length = (fstatSync(descriptor).size - start) / 2;
        if (header.readUInt32LE() !== source.length || !Number.isInteger(length) || length <= 0) return undefined;
        const code = fill(Buffer.allocUnsafe(length), descriptor, start);
        const isIntact = matchesAt(descriptor, HEADER_BYTES, source) && matchesAt(descriptor, start + length, code);
        return isIntact ? code : undefined;
      }),
    );
  }

  write(name: string, source: Buffer, code: Buffer): void {
    const { folder } = this;
    if (folder === undefined) return;
    const header = Buffer.alloc(HEADER_BYTES);
    header.writeUInt32LE(source.length);
    orUndefined(() =>
      writeAtomically(join(folder, fileName(name)), Buffer.concat([header, source, code, code]), OWNER_ONLY),
    );
  }

  prune(): void {
    if (this.folder !== undefined) removeExpired(this.folder);
  }
}

/** Compares piece by piece, since touching fresh memory for whole copies would cost a hook 2 ms. */
function matchesAt(descriptor: number, start: number, bytes: Buffer): boolean {
  for (let done = 0; done < bytes.length; done += SCRATCH.length) {
    const expected = bytes.subarray(done, done + SCRATCH.length);
    if (readSync(descriptor, SCRATCH, 0, expected.length, start + done) < expected.length) return false;
    if (SCRATCH.compare(expected, 0, expected.length, 0, expected.length) !== 0) return false;
  }
  return true;
}

function fileName(name: string): string {
  return `${BUILD_ID}-${process.version}-${process.arch}-${name}`;
}
