// Shares a large job on disk among threads. The main thread never waits for a helper: what has not come back when
// its own work runs out, it does itself. So a helper that is slow, or dies, costs only time.

import type * as Threads from 'node:worker_threads';
import { CodeCache } from '../../cache/code-cache.js';
import type { Contract, Entry } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { disk } from '../../files/disk.js';
import { Tree, type TreeEntry } from '../../files/tree.js';
import { quietly } from '../../util/errors.js';
import { ContractRoot } from '../plan/contract-root.js';
import type { Job } from '../plan/plan.js';
import { type Batch, JobRun, type JobRunner, resultOf, runJob } from './job.js';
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
  /** The number of the next batch that nobody has taken. */
  readonly next: Int32Array;
  readonly port: Threads.MessagePort;
}

/** An entry of the tree, and the positions of its entries among those of the contract. */
type PackedTarget = readonly [TreeEntry, readonly number[]];

const BATCH_SIZE = 50;

function threads(): typeof Threads {
  return require('node:worker_threads') as typeof Threads;
}

function entriesOf({ files, folders }: Contract): Entry[] {
  return [...files, ...folders];
}

function batchOf<Item>(items: readonly Item[], number: number): Item[] {
  return items.slice(number * BATCH_SIZE, (number + 1) * BATCH_SIZE);
}

/** `helpersFor` says how many threads are worth starting, and `script` must call `help`. */
export function threadedRunner(helpersFor: (targets: number) => number, script: string, argument: string): JobRunner {
  return (job, options, progress) => {
    const helpers =
      job.contractRoot.tree.source === disk && !job.isRelevant && !options.transcript
        ? helpersFor(job.targets.size)
        : 0;
    if (helpers < 1) return runJob(job, options, progress);
    const targets = [...job.targets.values()];
    const next = new Int32Array(new SharedArrayBuffer(4));
    const assignment = assignmentFor(job, options, next);
    const started = Array.from(
      { length: helpers },
      () => quietly(() => startHelper(script, argument, assignment)) ?? [],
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
    return resultOf(
      job,
      numbers.map((number) => batches.get(number) as Batch),
    );
  };
}

function assignmentFor(
  { contractRoot, targets }: Job,
  { stage, today, keepsSource, findsFixes, findsMisspelt, findingBytes }: RunOptions,
  next: Int32Array,
): Omit<Assignment, 'port'> {
  const { contract, tree, options } = contractRoot;
  const all = entriesOf(contract);
  const packed = Array.from(
    targets.values(),
    ({ treeEntry: entry, entries }): PackedTarget => [entry, entries.map((each) => all.indexOf(each))],
  );
  return {
    contractFile: contract.file,
    root: tree.root,
    isFixture: options.isFixture === true,
    findsNested: options.nested !== undefined,
    options: { stage, today, keepsSource, findsFixes, findsMisspelt, findingBytes },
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
export function help(): void {
  const { contractFile, root, isFixture, findsNested, options, targets, next, port } = threads()
    .workerData as Assignment;
  const contracts = new Contracts(disk, root, new CodeCache());
  const contract = contracts.named(contractFile);
  const contractRoot = new ContractRoot(contract, new Tree(root, disk), {
    nested: findsNested ? contracts : undefined,
    isFixture,
  });
  const [run, all, packed] = [
    new JobRun({ contractRoot }, options),
    entriesOf(contract),
    JSON.parse(targets) as PackedTarget[],
  ];
  for (let number = Atomics.add(next, 0, 1); number * BATCH_SIZE < packed.length; number = Atomics.add(next, 0, 1)) {
    const batch = batchOf(packed, number).map(([entry, positions]) => ({
      treeEntry: entry,
      entries: positions.map((position) => all[position] as Entry),
    }));
    port.postMessage([number, run.check(batch)]);
  }
}
