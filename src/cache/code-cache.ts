import { fstatSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../files/atomic-write.js';
import { fill, readOpened } from '../files/descriptor.js';
import { orUndefined } from '../util/errors.js';
import { OWNER_ONLY, privateFolder, removeOld } from './folder.js';

/** The build puts a hash of all its code here. */
const BUILD = '<build id>';
/** The bytes that give the length of the source. */
const HEADER = 4;
const PIECE = Buffer.allocUnsafeSlow(128 * 1024);

/**
 * Compiled code, kept between runs. A failure here only makes the run slower.
 * Each file holds the source, and then the code twice. V8 would run damaged code, and comparing the two copies
 * detects damage much faster than a hash would.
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
        const header = fill(Buffer.allocUnsafe(HEADER), descriptor);
        const start = HEADER + source.length;
        const length = (fstatSync(descriptor).size - start) / 2;
        if (header.readUInt32LE() !== source.length || !Number.isInteger(length) || length <= 0) return undefined;
        const code = fill(Buffer.allocUnsafe(length), descriptor, start);
        return holdsAt(descriptor, HEADER, source) && holdsAt(descriptor, start + length, code) ? code : undefined;
      }),
    );
  }

  write(name: string, source: Buffer, code: Buffer): void {
    const { folder } = this;
    if (folder === undefined) return;
    const header = Buffer.alloc(HEADER);
    header.writeUInt32LE(source.length);
    orUndefined(() =>
      writeAtomically(join(folder, fileName(name)), Buffer.concat([header, source, code, code]), OWNER_ONLY),
    );
  }

  prune(): void {
    if (this.folder !== undefined) removeOld(this.folder);
  }
}

/** Compares piece by piece, since touching fresh memory for whole copies would cost a hook 2 ms. */
function holdsAt(descriptor: number, start: number, bytes: Buffer): boolean {
  for (let done = 0; done < bytes.length; done += PIECE.length) {
    const expected = bytes.subarray(done, done + PIECE.length);
    if (readSync(descriptor, PIECE, 0, expected.length, start + done) < expected.length) return false;
    if (PIECE.compare(expected, 0, expected.length, 0, expected.length) !== 0) return false;
  }
  return true;
}

function fileName(name: string): string {
  return `${BUILD}-${process.version}-${process.arch}-${name}`;
}
