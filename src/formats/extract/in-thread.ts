// Runs an asynchronous reader in a thread, and waits for it, so that the engine stays synchronous.

import type * as Crypto from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type * as Threads from 'node:worker_threads';
import { CodeCache } from '../../cache/code-cache.js';
import { type Limits, MEGABYTE } from '../../model/limits.js';
import { errorCode, LimitError } from '../../util/errors.js';
import { emptyFile, NoTextError } from '../reader.js';
import { chunkOf, type Extracted, type ReaderName } from './extracted.js';

interface ReaderThread {
  readonly worker: Threads.Worker;
  readonly port: Threads.MessagePort;
  /** 0 while a file is being read. */
  readonly isDone: Int32Array;
}

/** What reading one file may add to the process. A limit on the heap would not cover what a PDF unpacks into buffers. */
const MAX_MEMORY_MB = 800;
const POLL_MS = 25;

const threads = new Map<ReaderName, ReaderThread>();

export function missingReader(reader: ReaderName): NoTextError {
  return new NoTextError(
    `this copy of the checker has no reader for .${reader} files; run contract install again to add it`,
  );
}

/** The text of a file, from the cache if these bytes were read before. Throws a `ReadFailure`. */
export function extractText(reader: ReaderName, bytes: Buffer, limits: Limits): string {
  if (bytes.length === 0) throw emptyFile();
  if (!existsSync(join(__dirname, chunkOf(reader)))) throw missingReader(reader);
  const hash = (require('node:crypto') as typeof Crypto).createHash('sha256').update(bytes).digest();
  const [cache, name] = [new CodeCache(), `${reader}-${limits.data_mb}-${hash.toString('hex', 0, 12)}`];
  const cached = cache.read(name, hash);
  const result = cached ? (JSON.parse(String(cached)) as Extracted) : extractInThread(reader, bytes, limits);
  if ('failure' in result && result.isLimit) throw new LimitError(result.failure);
  if (!cached) cache.write(name, hash, Buffer.from(JSON.stringify(result)));
  if ('failure' in result) throw new NoTextError(result.failure);
  return result.text;
}

function extractInThread(reader: ReaderName, bytes: Buffer, { data_mb, seconds }: Limits): Extracted {
  const { worker, port, isDone } = threadFor(reader);
  const [start, memory] = [performance.now(), process.memoryUsage.rss()];
  Atomics.store(isDone, 0, 0);
  const copy = new Uint8Array(bytes);
  worker.postMessage({ bytes: copy, maxBytes: data_mb * MEGABYTE }, [copy.buffer]);
  while (Atomics.wait(isDone, 0, 0, POLL_MS) === 'timed-out') {
    const isTooLarge = process.memoryUsage.rss() - memory > MAX_MEMORY_MB * MEGABYTE;
    // A little early, so that the finding names this file, and not the rule that read it.
    if (!isTooLarge && performance.now() - start < seconds * 950) continue;
    stop(reader);
    const failure = isTooLarge
      ? `reading the file takes over ${MAX_MEMORY_MB} MB of memory; split it`
      : `reading the file takes over ${seconds} s; split it, or raise limits.seconds`;
    return { failure, isLimit: true };
  }
  return (require('node:worker_threads') as typeof Threads).receiveMessageOnPort(port)?.message as Extracted;
}

function threadFor(reader: ReaderName): ReaderThread {
  // The time limit may have stopped the wait for an earlier file.
  if (threads.get(reader)?.isDone[0] === 0) stop(reader);
  const known = threads.get(reader);
  if (known) return known;
  const { Worker, MessageChannel } = require('node:worker_threads') as typeof Threads;
  const [{ port1, port2 }, isDone] = [new MessageChannel(), new Int32Array(new SharedArrayBuffer(4))];
  const worker = new Worker(join(__dirname, chunkOf(reader)), {
    workerData: { port: port2, isDone },
    transferList: [port2],
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 2 * MAX_MEMORY_MB, maxYoungGenerationSizeMb: 48 },
  });
  worker.on('error', () => {}).unref();
  const thread = { worker, port: port1, isDone };
  threads.set(reader, thread);
  return thread;
}

function stop(reader: ReaderName): void {
  void threads.get(reader)?.worker.terminate();
  threads.delete(reader);
}

/** Loads a synchronous reader, which a project's copy of the checker may lack. */
export function loadReader<Reader>(reader: ReaderName, load: () => Reader): Reader {
  try {
    return load();
  } catch (error) {
    throw errorCode(error) === 'ENOENT' ? missingReader(reader) : error;
  }
}
