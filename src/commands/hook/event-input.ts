// Reads the hook's event. A client may never close the pipe, and a blocking read cannot be given up.

import { fstatSync, readSync } from 'node:fs';
import { DEADLINE_SECONDS } from '../../agent/hook/deadline.js';
import { errorCode, SetupError } from '../../util/errors.js';

/** Gathers stdin without ever waiting for it. */
interface Receiver {
  /** Throws if stdin cannot be read. */
  hasEnded(): boolean;
  close(): void;
}

interface PipeBinding {
  readonly Pipe: new (type: number) => { open(descriptor: number): number };
  readonly constants: { readonly SOCKET: number };
}

/** A client that sends its event and leaves the pipe open should not cost the whole deadline. */
const PATIENCE_MS = 200;
const CHUNK_SIZE = 65_536;

/** All of stdin; or, if it is still open at the deadline, a whole event or else an error. */
export async function readInput(): Promise<string | Error> {
  const chunks: Buffer[] = [];
  const text = (): string => Buffer.concat(chunks).toString();
  const receiver = stopBlocking() ? fromDescriptor(chunks) : fromStream(chunks);
  const start = Date.now();
  try {
    for (let tried = 0; !receiver.hasEnded(); ) {
      const waited = Date.now() - start;
      if (waited >= PATIENCE_MS && tried < chunks.length) {
        if (isWholeJson(text())) break;
        tried = chunks.length;
      }
      if (waited >= DEADLINE_SECONDS * 1000) return new SetupError('stdin never closed');
      await new Promise((resume) => setTimeout(resume, waited < PATIENCE_MS ? 1 : 10));
    }
    return text();
  } catch (error) {
    return error as Error;
  } finally {
    receiver.close();
  }
}

function isWholeJson(text: string): boolean {
  try {
    return /\}\s*$/.test(text.slice(-100)) && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/**
 * Makes stdin non-blocking. `process.stdin` does so too, but costs 9 ms, as it loads Node's network code.
 * The binding is undocumented, so on anything unexpected this returns false and the stream is used.
 */
function stopBlocking(): boolean {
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

function fromDescriptor(chunks: Buffer[]): Receiver {
  return {
    hasEnded() {
      try {
        // Bounded, in case the writer never stops.
        for (let turn = 0; turn < 64; turn++) {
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

function fromStream(chunks: Buffer[]): Receiver {
  const stdin = process.stdin.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', () => {});
  return {
    hasEnded() {
      if (stdin.errored) throw stdin.errored;
      return stdin.readableEnded;
    },
    close: () => void stdin.destroy(),
  };
}
