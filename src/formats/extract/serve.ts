import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type Extracted, type ExtractRequest, Refusal } from './extracted.js';

/** Answers the requests of `extractInThread`. `kind` is what messages call a file, such as "a PDF". */
export function serve(kind: string, extract: (request: ExtractRequest) => Promise<string>): void {
  const { port, isDone } = workerData as { port: MessagePort; isDone: Int32Array };
  const answer = (result: Extracted): void => {
    port.postMessage(result);
    Atomics.store(isDone, 0, 1);
    Atomics.notify(isDone, 0);
  };
  const fail = (error: unknown): void => {
    const cause = String(error instanceof Error ? error.message : error)
      .replace(/(?:\.?\n| : ).*|\.$/s, '')
      .slice(0, 100);
    answer(
      error instanceof Refusal
        ? { failure: error.message, isLimit: error.isLimit }
        : { failure: `the file is damaged, or is not ${kind} (${cause}); save or fetch it again` },
    );
  };
  // The libraries leave promises behind that reject when a file is closed.
  process.on('unhandledRejection', () => {});
  parentPort?.on('message', (request: ExtractRequest) => extract(request).then((text) => answer({ text }), fail));
}
