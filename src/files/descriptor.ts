import { closeSync, constants, openSync, readSync } from 'node:fs';

export function readOpened<Result>(file: string, read: (descriptor: number) => Result): Result {
  // Non-blocking, in case a pipe has replaced the file since the folder was listed.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return read(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Reads into `bytes` from `start` on. The result is shorter than `bytes` only at the end of the file. */
export function fill(bytes: Buffer, descriptor: number, start = 0): Buffer {
  for (let filled = 0; filled < bytes.length; ) {
    const count = readSync(descriptor, bytes, filled, bytes.length - filled, start + filled);
    if (count === 0) return bytes.subarray(0, filled);
    filled += count;
  }
  return bytes;
}
