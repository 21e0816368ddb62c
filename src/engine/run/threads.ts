// Shares a large job on disk among threads. The main thread never waits for a helper: once no batch is left to take,
// the main thread checks the batches that have not come back. So a helper that is slow, or dies, costs only time.

import type * as Threads from 'node:worker_threads';
import { CodeCache } from '../../cache/code-cache.js';
import type { Contract, Entry } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { ContractRoot } from '../../contract/root.js';
import { disk } from '../../files/disk.js';
import { Tree, type TreeEntry } from '../../files/tree.js';
import { orUndefined } from '../../util/errors.js';
import { maxListed } from '../findings/list.js';
import type { Job } from '../plan/plan.js';
import { type Batch, combineBatches, JobRun, type JobRunner, runJob } from './job.js';
import type { RunOptions } from './workspace.js';

/** The input of a helper thread. The helper loads the contract itself. */
interface Assignment {
  readonly contractFile: string;
  readonly root: string;
  readonly isFixture: boolean;
  readonly findsNested: boolean;
  readonly options: RunOptions;
  /** As JSON, which crosses to another thread faster than many small objects do. */
  readonly targets: string;
  /** The number of the next batch that no thread has taken. */
  readonly next: Int32Array;
  readonly port: Threads.MessagePort;
}

/** A tree entry, and the indexes of its contract entries in `entriesOf`. */
type PackedTarget = readonly [TreeEntry, readonly number[]];

const BATCH_SIZE = 50;
const TARGETS_PER_HELPER = 2500;
const MAX_HELPERS = 3;
/** V8 compiles on a second core in a thread's first seconds, so only a longer run gains from a thread on each core. */
const LONG_RUN_TARGETS = 40_000;

function threads(): typeof Threads {
  return require('node:worker_threads') as typeof Threads;
}

function entriesOf({ files, folders }: Contract): Entry[] {
  return [...files, ...folders];
}

function batchOf<Item>(items: readonly Item[], number: number): Item[] {
  return items.slice(number * BATCH_SIZE, (number + 1) * BATCH_SIZE);
}

function helperCountFor(targets: number): number {
  const asked = Number(process.env.CONTRACT_THREADS);
  if (asked >= 1) return Math.min(asked, 64) - 1;
  if (targets < TARGETS_PER_HELPER) return 0;
  const cores = (require('node:os') as typeof import('node:os')).availableParallelism();
  const all = targets < LONG_RUN_TARGETS ? Math.floor(cores / 2) : cores;
  return Math.min(all - 1, MAX_HELPERS, Math.floor(targets / TARGETS_PER_HELPER));
}

/** `script` must call `runHelperThread` when it is started with `argument`. */
export function threadedRunner(script: string, argument: string): JobRunner {
  return (job, options, progress) => {
    const isShareable = job.contractRoot.tree.source === disk && !job.isRelevant && !options.inputs.transcript;
    const helpers = isShareable ? helperCountFor(job.targets.size) : 0;
    // A helper has no earlier version.
    if (helpers < 1 || entriesOf(job.contractRoot.contract).some(({ block }) => block.pairsRecords))
      return runJob(job, options, progress);
    const targets = [...job.targets.values()];
    const next = new Int32Array(new SharedArrayBuffer(4));
    const assignment = assignmentFor(job, options, next);
    const started = Array.from(
      { length: helpers },
      () => orUndefined(() => startHelper(script, argument, assignment)) ?? [],
    ).flat();
    const batches = new Map<number, Batch>();
    const run = new JobRun(job, options);
    const checkBatch = (number: number): void => {
      for (const { port } of started) collect(port, batches);
      if (!batches.has(number)) batches.set(number, run.check(batchOf(targets, number)));
      progress?.(Math.min(targets.length, batches.size * BATCH_SIZE));
    };
    const numbers = Array.from({ length: Math.ceil(targets.length / BATCH_SIZE) }, (_, number) => number);
    try {
      for (let number = Atomics.add(next, 0, 1); number < numbers.length; number = Atomics.add(next, 0, 1))
        checkBatch(number);
      for (const number of numbers) if (!batches.has(number)) checkBatch(number);
    } finally {
      for (const { worker } of started) void worker.terminate();
    }
    const result = combineBatches(
      job,
      numbers.map((number) => batches.get(number) as Batch),
    );
    // Which findings fit under the cap must not depend on which thread was faster.
    const { errors, warnings } = result.unlisted;
    return errors + warnings > 0 || result.unmerged.length > maxListed(options) / 2
      ? runJob(job, options, progress)
      : result;
  };
}

function assignmentFor(
  { contractRoot, targets }: Job,
  { stage, inputs, keepsSource, findsFixes, findsMisspelt, needsAll }: RunOptions,
  next: Int32Array,
): Omit<Assignment, 'port'> {
  const { contract, tree, options } = contractRoot;
  const all = entriesOf(contract);
  const packed = Array.from(
    targets.values(),
    ({ treeEntry, entries }): PackedTarget => [treeEntry, entries.map((each) => all.indexOf(each))],
  );
  return {
    contractFile: contract.file,
    root: tree.root,
    isFixture: options.isFixture === true,
    findsNested: options.nested !== undefined,
    options: { stage, inputs: { ...inputs, before: undefined }, keepsSource, findsFixes, findsMisspelt, needsAll },
    targets: JSON.stringify(packed),
    next,
  };
}

function startHelper(
  script: string,
  argument: string,
  assignment: Omit<Assignment, 'port'>,
): { worker: Threads.Worker; port: Threads.MessagePort } {
  const { Worker, MessageChannel } = threads();
  const { port1, port2 } = new MessageChannel();
  // As deep a stack as the main thread has, so that the same files are too deep for both.
  const resourceLimits = { stackSizeMb: 1.15, maxYoungGenerationSizeMb: 48 };
  const worker = new Worker(script, {
    argv: [argument],
    workerData: { ...assignment, port: port2 },
    transferList: [port2],
    resourceLimits,
  });
  worker.on('error', () => {}).unref();
  return { worker, port: port1 };
}

function collect(port: Threads.MessagePort, batches: Map<number, Batch>): void {
  for (let received = threads().receiveMessageOnPort(port); received; received = threads().receiveMessageOnPort(port)) {
    const [number, batch] = received.message as [number, Batch];
    batches.set(number, batch);
  }
}

/** The work of a helper thread. */
export function runHelperThread(): void {
  const { contractFile, root, isFixture, findsNested, options, targets, next, port } = threads()
    .workerData as Assignment;
  const contracts = new Contracts(disk, root, new CodeCache());
  const contract = contracts.named(contractFile);
  const contractRoot = new ContractRoot(contract, new Tree(root, disk), {
    nested: findsNested ? contracts : undefined,
    isFixture,
  });
  const run = new JobRun({ contractRoot }, options);
  const all = entriesOf(contract);
  const packed = JSON.parse(targets) as PackedTarget[];
  for (let number = Atomics.add(next, 0, 1); number * BATCH_SIZE < packed.length; number = Atomics.add(next, 0, 1)) {
    const batch = batchOf(packed, number).map(([treeEntry, indexes]) => ({
      treeEntry,
      entries: indexes.map((index) => all[index] as Entry),
    }));
    port.postMessage([number, run.check(batch)]);
  }
}
