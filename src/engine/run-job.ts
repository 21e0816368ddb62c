import { NO_LABELS } from '../contract/contract.js';
import { Document } from '../documents/document.js';
import { LimitError } from '../model/errors.js';
import { plural } from '../model/wording.js';
import { mergeObservations } from './merge.js';
import { type Observation, observe } from './observation.js';
import type { Job } from './plan.js';
import { runEntry } from './run-entry.js';
import type { Target } from './targets.js';
import { runWithTimeLimit } from './time-limit.js';
import { type RunOptions, Workspace } from './workspace.js';

export interface JobResult {
  readonly observations: readonly Observation[];
  /** The files that rules ran on, from the root. */
  readonly files: ReadonlySet<string>;
}

/** What some targets gave, before it is weighed against the rest. */
export interface Batch {
  readonly observations: readonly Observation[];
  /** The other files that an `each` ran rules on. */
  readonly walkedFiles: readonly string[];
}

export type JobRunner = (job: Job, options: RunOptions, progress?: (done: number) => void) => JobResult;

/** Checks every target of one contract. */
export const runJob: JobRunner = (job, options, progress) =>
  resultOf(job, [new JobRun(job, options).check([...job.targets.values()], progress)]);

/** The batches must be in the order of the targets. */
export function resultOf({ targets }: Job, batches: readonly Batch[]): JobResult {
  const files = new Set(batches.flatMap(({ walkedFiles }) => walkedFiles));
  for (const { entry } of targets.values()) if (entry.kind !== 'folder') files.add(entry.path);
  return { observations: mergeObservations(batches.flatMap(({ observations }) => observations)), files };
}

/** Checks the targets of one job, in as many batches as its caller likes. */
export class JobRun {
  private readonly workspace: Workspace;
  private readonly told = new WeakSet<Document>();

  constructor(
    private readonly job: Pick<Job, 'territory' | 'isRelevant'>,
    options: RunOptions,
  ) {
    this.workspace = new Workspace(job.territory, options);
  }

  check(targets: readonly Target[], progress?: (done: number) => void): Batch {
    const { seconds } = this.workspace.limits;
    const found: Observation[][] = [];
    const walkedFiles = new Set<string>();
    runWithTimeLimit(targets, seconds, {
      run: (target) => {
        try {
          found.push(this.toKeep(target, this.observe(target, walkedFiles)));
        } catch (error) {
          found.push(this.giveUp(target, limitMessage(error)));
        }
      },
      timedOut: (target) => {
        const advice = 'look for a runaway regex or expression, or raise limits.seconds';
        found.push(this.giveUp(target, `checking took more than ${plural(seconds, 'second')}; ${advice}`));
      },
      progress,
    });
    return { observations: found.flat(), walkedFiles: [...walkedFiles] };
  }

  private observe({ entry, entries }: Target, walkedFiles: Set<string>): Observation[] {
    const { workspace } = this;
    if (entries.length === 0) workspace.open(entry, 'text');
    const found: Observation[] = [];
    for (const { block, format } of entries) {
      const document = workspace.openTarget(entry, format);
      if (!document.isReadable) continue;
      const result = runEntry(block, document, workspace);
      for (const file of result.walkedFiles) walkedFiles.add(file);
      for (const observation of result.observations) found.push(observation);
    }
    return found;
  }

  /** Adds the problems of the files that the target opened. */
  private toKeep({ entry }: Target, observations: Observation[]): Observation[] {
    const { workspace, told } = this;
    const { isRelevant } = this.job;
    if (observations.length + workspace.troubled.size === 0) return observations;
    const problems = [...workspace.troubled]
      .filter((document) => isRelevant || !told.has(document))
      .flatMap((document) => {
        told.add(document);
        return document.problems.map((problem) => observe(problem, NO_LABELS, workspace.keepsSource));
      });
    workspace.troubled.clear();
    return [...problems, ...observations].filter((observation) => isRelevant?.(observation, entry.path) ?? true);
  }

  private giveUp(target: Target, message: string): Observation[] {
    this.workspace.forget();
    const { place } = Document.folder(target.entry.path, this.workspace.limits);
    return this.toKeep(target, [observe({ code: 'limit', place, message }, NO_LABELS, false)]);
  }
}

/** Rethrows an error that is not about size. */
function limitMessage(error: unknown): string {
  if (error instanceof LimitError) return error.message;
  if (!(error instanceof RangeError)) throw error;
  if (/call stack/.test(error.message)) return 'nested too deeply to check; flatten it, or lower limits.depth';
  if (/Invalid (?:string|array) length|too big|maximum size/i.test(error.message))
    return 'a rule built a value too large to hold';
  throw error;
}
