// Reads the hook's event. A client may never close the pipe, and a blocking read cannot be cancelled.

import { fstatSync, readSync } from 'node:fs';
import { DEADLINE_SECONDS } from '../../agent/hook/deadline.js';
import { errorCode, SetupError } from '../../util/errors.js';

/** Reads stdin without blocking. */
interface StdinReader {
  /** Collects the available bytes, and returns true once stdin has ended. Throws if stdin cannot be read. */
  poll(): boolean;
  close(): void;
}

interface PipeBinding {
  readonly Pipe: new (type: number) => { open(descriptor: number): number };
  readonly constants: { readonly SOCKET: number };
}

/** After this long, a complete event is accepted even if the client leaves the pipe open. */
const OPEN_PIPE_WAIT_MS = 200;
const CHUNK_SIZE = 65_536;

/** Reads until stdin ends or holds a complete event. Returns an error at the deadline, or if a read fails. */
export async function readInput(): Promise<string | Error> {
  const chunks: Buffer[] = [];
  const text = (): string => Buffer.concat(chunks).toString();
  const reader = makeStdinNonBlocking() ? descriptorReader(chunks) : streamReader(chunks);
  const start = Date.now();
  try {
    for (let chunksTried = 0; !reader.poll(); ) {
      const waited = Date.now() - start;
      if (waited >= OPEN_PIPE_WAIT_MS && chunksTried < chunks.length) {
        if (isCompleteJson(text())) break;
        chunksTried = chunks.length;
      }
      if (waited >= DEADLINE_SECONDS * 1000) return new SetupError('stdin never closed');
      await new Promise((resume) => setTimeout(resume, waited < OPEN_PIPE_WAIT_MS ? 1 : 10));
    }
    return text();
  } catch (error) {
    return error as Error;
  } finally {
    reader.close();
  }
}

function isCompleteJson(text: string): boolean {
  try {
    return /\}\s*$/.test(text.slice(-100)) && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/**
 * Makes stdin non-blocking. `process.stdin` does so too, but takes 9 ms to load Node's network code. The binding is
 * undocumented, so anything unexpected returns false, and the caller uses the stream.
 */
function makeStdinNonBlocking(): boolean {
  try {
    const stats = fstatSync(0);
    if (process.platform === 'win32' || !(stats.isFIFO() || stats.isSocket())) return stats.isFile();
    process.noDeprecation ||= true;
    const { Pipe, constants } = (process as unknown as { binding(name: string): PipeBinding }).binding('pipe_wrap');
    return new Pipe(constants.SOCKET).open(0) === 0;
  } catch {
    return false;
  }
}

function descriptorReader(chunks: Buffer[]): StdinReader {
  return {
    poll() {
      try {
        // Bounded, in case the writer never stops.
        for (let reads = 0; reads < 64; reads++) {
          const chunk = Buffer.allocUnsafe(CHUNK_SIZE);
          const count = readSync(0, chunk);
          if (count === 0) return true;
          chunks.push(chunk.subarray(0, count));
        }
      } catch (error) {
        if (errorCode(error) !== 'EAGAIN') throw error;
      }
      return false;
    },
    close() {},
  };
}

function streamReader(chunks: Buffer[]): StdinReader {
  const stdin = process.stdin.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', () => {});
  return {
    poll() {
      if (stdin.errored) throw stdin.errored;
      return stdin.readableEnded;
    },
    close: () => void stdin.destroy(),
  };
}
