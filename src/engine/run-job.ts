import { NO_LABELS } from '../contract/contract.js';
import { Document } from '../documents/document.js';
import { textFormat } from '../documents/text.js';
import { LimitError } from '../model/errors.js';
import { plural } from '../model/wording.js';
import { mergeFindings } from './merge.js';
import type { Job } from './plan.js';
import { type RawFinding, toRawFinding } from './raw-finding.js';
import { runEntry } from './run-entry.js';
import type { Target } from './targets.js';
import { runWithTimeLimit } from './time-limit.js';
import { type RunOptions, Workspace } from './workspace.js';

export interface JobResult {
  readonly rawFindings: readonly RawFinding[];
  readonly unmerged: readonly RawFinding[];
  /** The files that rules ran on, from the root. */
  readonly files: ReadonlySet<string>;
  /** How many rules needed a transcript, and had none. */
  readonly skipped: number;
}

/** The findings of some targets, before merging. */
export interface Batch {
  readonly rawFindings: readonly RawFinding[];
  /** The other files that an `each` ran rules on. */
  readonly walkedFiles: readonly string[];
  readonly skipped: readonly string[];
}

export type JobRunner = (job: Job, options: RunOptions, progress?: (done: number) => void) => JobResult;

/** Checks every target of one contract. */
export const runJob: JobRunner = (job, options, progress) =>
  resultOf(job, [new JobRun(job, options).check([...job.targets.values()], progress)]);

/** The batches must be in the order of the targets. */
export function resultOf({ targets }: Job, batches: readonly Batch[]): JobResult {
  const files = new Set(batches.flatMap(({ walkedFiles }) => walkedFiles));
  for (const { treeEntry: entry } of targets.values()) if (entry.kind !== 'folder') files.add(entry.path);
  const unmerged = batches.flatMap(({ rawFindings }) => rawFindings);
  return {
    rawFindings: mergeFindings(unmerged),
    unmerged,
    files,
    skipped: new Set(batches.flatMap(({ skipped }) => skipped)).size,
  };
}

/** Checks the targets of one job, in as many batches as its caller likes. */
export class JobRun {
  private readonly workspace: Workspace;
  private readonly reported = new WeakSet<Document>();

  constructor(
    private readonly job: Pick<Job, 'contractRoot' | 'isRelevant'>,
    options: RunOptions,
  ) {
    this.workspace = new Workspace(job.contractRoot, options);
  }

  check(targets: readonly Target[], progress?: (done: number) => void): Batch {
    const { seconds } = this.workspace.limits;
    const found: RawFinding[][] = [];
    const walkedFiles = new Set<string>();
    runWithTimeLimit(targets, seconds, {
      run: (target) => {
        try {
          found.push(this.toKeep(target, this.runEntries(target, walkedFiles)));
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
    return { rawFindings: found.flat(), walkedFiles: [...walkedFiles], skipped: [...this.workspace.skipped] };
  }

  private runEntries({ treeEntry: entry, entries }: Target, walkedFiles: Set<string>): RawFinding[] {
    const { workspace } = this;
    if (entries.length === 0) workspace.open(entry, textFormat);
    const found: RawFinding[] = [];
    for (const { block, format } of entries) {
      const document = workspace.openTarget(entry, format);
      if (!document.isReadable) continue;
      const result = runEntry(block, document, workspace);
      for (const file of result.walkedFiles) walkedFiles.add(file);
      for (const rawFinding of result.rawFindings) found.push(rawFinding);
    }
    return found;
  }

  /** Adds the problems of the files that the target opened. */
  private toKeep({ treeEntry: entry }: Target, rawFindings: RawFinding[]): RawFinding[] {
    const { workspace, reported } = this;
    const { isRelevant } = this.job;
    if (rawFindings.length + workspace.withProblems.size === 0) return rawFindings;
    const problems = [...workspace.withProblems]
      .filter((document) => isRelevant || !reported.has(document))
      .flatMap((document) => {
        reported.add(document);
        return document.problems.map((problem) => toRawFinding(problem, NO_LABELS, workspace.keepsSource));
      });
    workspace.withProblems.clear();
    return [...problems, ...rawFindings].filter((rawFinding) => isRelevant?.(rawFinding, entry.path) ?? true);
  }

  private giveUp(target: Target, message: string): RawFinding[] {
    this.workspace.forget();
    const { place } = Document.folder(target.treeEntry.path, this.workspace.limits);
    return this.toKeep(target, [toRawFinding({ code: 'limit', place, message }, NO_LABELS, false)]);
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
