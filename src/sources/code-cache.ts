import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quietly } from '../model/errors.js';
import { writeAtomically } from './atomic-write.js';
import { privateFolder, removeOld } from './cache-folder.js';

/** The build puts a hash of all its code here. */
const BUILD = '<build id>';
/** The bytes that give the length of the source. */
const HEADER = 4;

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
    const bytes = quietly(() => this.folder && readFileSync(join(this.folder, fileName(name))));
    const start = HEADER + source.length;
    if (
      !bytes ||
      bytes.length < start ||
      bytes.readUInt32LE() !== source.length ||
      !source.equals(bytes.subarray(HEADER, start))
    )
      return undefined;
    const middle = (bytes.length + start) >> 1;
    const code = bytes.subarray(start, middle);
    return code.length > 0 && code.equals(bytes.subarray(middle)) ? code : undefined;
  }

  write(name: string, source: Buffer, code: Buffer): void {
    const { folder } = this;
    if (folder === undefined) return;
    const header = Buffer.alloc(HEADER);
    header.writeUInt32LE(source.length);
    quietly(() => writeAtomically(join(folder, fileName(name)), Buffer.concat([header, source, code, code])));
  }

  prune(): void {
    if (this.folder !== undefined) removeOld(this.folder);
  }
}

function fileName(name: string): string {
  return `${BUILD}-${process.version}-${process.arch}-${name}`;
}
