import { readSync, writeSync } from 'node:fs';
import { cannotWrite } from '../files/save.js';
import { errorCode } from '../util/errors.js';

// Plain descriptors where possible: building process.stdout for a pipe loads Node's network code.

export const STDOUT = 1;
export const STDERR = 2;
type Output = typeof STDOUT | typeof STDERR;

const DEFAULT_WIDTH = 100;
const MAX_WIDTH = 120;

export function isTerminal(descriptor: number): boolean {
  return (require('node:tty') as typeof import('node:tty')).isatty(descriptor);
}

function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
}

/** Writes all of the text before it returns. A closed pipe is not an error. */
export function write(output: Output, text: string): void {
  // A Windows console shows UTF-8 only through the stream.
  if (process.platform === 'win32' && isTerminal(output)) {
    (output === STDOUT ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(output, bytes, written);
    } catch (error) {
      if (['EPIPE', 'ECONNRESET', 'EOF'].includes(errorCode(error) ?? '')) return;
      if (errorCode(error) !== 'EAGAIN') throw cannotWrite('the output', error);
      pause();
    }
  }
}

export function readStdin(): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    try {
      const count = readSync(0, chunk);
      if (count === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, count));
    } catch (error) {
      if (errorCode(error) === 'EOF') return Buffer.concat(chunks);
      if (errorCode(error) !== 'EAGAIN') throw error;
      pause();
    }
  }
}

export function usesColour(): boolean {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return !NO_COLOR && TERM !== 'dumb' && isTerminal(STDOUT);
}

export function outputWidth(): number {
  return Math.min(MAX_WIDTH, (isTerminal(STDOUT) && process.stdout.columns) || DEFAULT_WIDTH);
}
