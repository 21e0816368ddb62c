import { closeSync, constants, openSync, readSync } from 'node:fs';

export function readOpened<Result>(file: string, read: (descriptor: number) => Result): Result {
  // Non-blocking, in case a pipe has taken the file's place since it was listed.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return read(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Reads from `start` on. What it gives is shorter than `bytes` only at the end of the file. */
export function fill(bytes: Buffer, descriptor: number, start = 0): Buffer {
  for (let filled = 0; filled < bytes.length; ) {
    const count = readSync(descriptor, bytes, filled, bytes.length - filled, start + filled);
    if (count === 0) return bytes.subarray(0, filled);
    filled += count;
  }
  return bytes;
}
