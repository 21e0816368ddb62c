// The real process as a `Host`. Uses plain descriptors, since process.stdout loads Node's network code for a pipe.

import { readSync, writeSync } from 'node:fs';
import type * as Tty from 'node:tty';
import { cannotWrite } from '../files/save.js';
import { errorCode } from '../util/errors.js';
import { pause } from '../util/pause.js';

interface Stream {
  /** Synchronous. A closed pipe is not an error. */
  write(text: string | Buffer): void;
  /** Undefined if the stream is not a terminal, and 0 if the terminal's width is unknown. */
  columns(): number | undefined;
}

/** A command's access to its process. Tests pass their own. */
export interface Host {
  readonly cwd: string;
  readonly stdout: Stream;
  readonly stderr: Stream;
  stdin(): Buffer;
}

export interface TextStyle {
  readonly colour: boolean;
  readonly width: number;
}

const DEFAULT_WIDTH = 100;
const MAX_WIDTH = 120;
const RETRY_MS = 2;

export const processHost: Host = {
  get cwd() {
    return process.cwd();
  },
  stdout: streamOf(1, () => process.stdout),
  stderr: streamOf(2, () => process.stderr),
  stdin: readStdin,
};

function streamOf(descriptor: number, nodeStream: () => NodeJS.WriteStream): Stream {
  const isTerminal = (): boolean => (require('node:tty') as typeof Tty).isatty(descriptor);
  return {
    columns: () => (isTerminal() ? nodeStream().columns : undefined),
    // A Windows console shows UTF-8 only through the stream.
    write: (text) =>
      process.platform === 'win32' && isTerminal() ? nodeStream().write(text) : writeAll(descriptor, text),
  };
}

function writeAll(descriptor: number, text: string | Buffer): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (['EPIPE', 'ECONNRESET', 'EOF'].includes(errorCode(error) ?? '')) return;
      if (errorCode(error) !== 'EAGAIN') throw cannotWrite('the output', error);
      pause(RETRY_MS);
    }
  }
}

function readStdin(): Buffer {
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
      pause(RETRY_MS);
    }
  }
}

export function isTerminal(stream: Stream): boolean {
  return stream.columns() !== undefined;
}

/** The style for standard output. Only the format `pretty` has colour. */
export function styleOf({ stdout }: Host, format = 'pretty'): TextStyle {
  const { FORCE_COLOR, NO_COLOR, TERM } = process.env;
  const hasColour = FORCE_COLOR
    ? !['0', 'false'].includes(FORCE_COLOR)
    : !NO_COLOR && TERM !== 'dumb' && isTerminal(stdout);
  return { colour: format === 'pretty' && hasColour, width: Math.min(MAX_WIDTH, stdout.columns() || DEFAULT_WIDTH) };
}
