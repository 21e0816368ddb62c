import type { Target } from '../../contract/targets.js';
import type { Skip } from '../../model/skip.js';
import { plural } from '../../model/wording.js';
import { elapsedMs } from '../../util/clock.js';
import { LimitError, SetupError } from '../../util/errors.js';
import { runWithTimeLimit } from '../../util/time-limit.js';
import { FindingList, maxListed, totalUnlisted, type Unlisted } from '../findings/list.js';
import { mergeFindings } from '../findings/merge.js';
import type { RawFinding } from '../findings/raw-finding.js';
import type { Job } from '../plan/plan.js';
import { type RawSkip, SkipList } from './skip-list.js';
import type { KeysSeen } from './spelling.js';
import { type JobState, TargetRun } from './target.js';
import { type RunOptions, Workspace } from './workspace.js';

const SHARE_OF_TIME_LEFT = 2 / 3;
/** With less time than this before the deadline, a file would be called slow unfairly. */
const MIN_MS_LEFT = 500;
const OUT_OF_TIME =
  'checking took longer than the hook can wait; look for a runaway regex or expression, or run check on it';

export interface JobResult {
  readonly rawFindings: readonly RawFinding[];
  readonly unmerged: readonly RawFinding[];
  /** The files that rules ran on, from the root. */
  readonly files: ReadonlySet<string>;
  readonly skips: readonly RawSkip[];
  readonly keysSeen: readonly KeysSeen[];
  readonly unlisted: Unlisted;
}

/** The findings of some targets, before merging. */
export interface Batch {
  readonly rawFindings: readonly RawFinding[];
  /** The other files that an `each` ran rules on. */
  readonly walkedFiles: readonly string[];
  readonly skips: readonly RawSkip[];
  readonly keysSeen: KeysSeen | undefined;
  readonly unlisted: Unlisted;
}

export type JobRunner = (job: Job, options: RunOptions, progress?: (done: number) => void) => JobResult;

/** Checks every target of one contract. */
export const runJob: JobRunner = (job, options, progress) =>
  combineBatches(job, [new JobRun(job, options).check([...job.targets.values()], progress)]);

/** The batches must be in the order of the targets. */
export function combineBatches({ targets }: Job, batches: readonly Batch[]): JobResult {
  const files = new Set(batches.flatMap(({ walkedFiles }) => walkedFiles));
  for (const { treeEntry } of targets.values()) if (treeEntry.kind !== 'folder') files.add(treeEntry.path);
  const unmerged = batches.flatMap(({ rawFindings }) => rawFindings);
  return {
    rawFindings: mergeFindings(unmerged),
    unmerged,
    files,
    skips: batches.flatMap(({ skips }) => skips),
    keysSeen: [...new Set(batches.flatMap(({ keysSeen }) => keysSeen ?? []))],
    unlisted: totalUnlisted(batches.map(({ unlisted }) => unlisted)),
  };
}

/** `shown` are the findings that the baseline leaves. Files are named from the root. */
export function skipsOf({ skips, rawFindings }: JobResult, shown = rawFindings): Skip[] {
  if (skips.length === 0) return [];
  const isShown = new Set(shown);
  const showsAll = new Map<string, boolean>();
  for (const each of rawFindings)
    showsAll.set(each.finding.file, isShown.has(each) && (showsAll.get(each.finding.file) ?? true));
  return skips.map(({ file, code, rule, reason, kind, faultyFile }) => ({
    ...{ file, code, rule, reason, kind },
    isExplained: faultyFile === file && showsAll.get(file) === true,
  }));
}

/** For a caller that cannot work with a part of the findings. Throws a SetupError if any finding is unlisted. */
export function requireAllListed(result: JobResult): JobResult {
  const { errors, warnings } = result.unlisted;
  if (errors + warnings === 0) return result;
  const count = result.rawFindings.length + errors + warnings;
  throw new SetupError(
    `there are ${count} findings, too many to list; fix the most common one, or make its rule narrower`,
  );
}

/** Checks the targets of one job, in any number of batches. */
export class JobRun {
  private readonly state: JobState;
  private listed = 0;

  constructor(
    { contractRoot, isRelevant, isAffected }: Omit<Job, 'targets' | 'coversRoot'>,
    private readonly options: RunOptions,
  ) {
    this.state = { workspace: new Workspace(contractRoot, options), isRelevant, isAffected, reported: new WeakSet() };
  }

  check(targets: readonly Target[], progress?: (done: number) => void): Batch {
    const { limits, spelling } = this.state.workspace;
    const { deadline = Number.POSITIVE_INFINITY } = this.options;
    const skips = new SkipList();
    const findings = new FindingList(this.listed, maxListed(this.options));
    const walkedFiles = new Set<string>();
    let current: TargetRun | undefined;
    const runOf = (target: Target): TargetRun => {
      if (current?.target !== target) current = new TargetRun(target, this.state, findings, skips, walkedFiles);
      return current;
    };
    // One slow file must leave time for the files after it.
    const secondsFor = (target: Target): number =>
      Math.min(
        limits.seconds,
        ((deadline - elapsedMs()) / 1000) * (target === targets.at(-1) ? 1 : SHARE_OF_TIME_LEFT),
      );
    runWithTimeLimit(targets, secondsFor, {
      run(target) {
        if (deadline - elapsedMs() < MIN_MS_LEFT)
          return current?.target === target
            ? current.giveUp(OUT_OF_TIME)
            : runOf(target).skipAll({ kind: 'deadline', reason: 'the hook ran out of time' });
        try {
          return runOf(target).step() ? 'unfinished' : undefined;
        } catch (error) {
          return runOf(target).giveUp(limitMessage(error));
        }
      },
      timedOut(target, seconds) {
        if (seconds < limits.seconds) return runOf(target).giveUp(OUT_OF_TIME);
        const advice = 'look for a runaway regex or expression, or raise limits.seconds';
        runOf(target).giveUp(`checking took more than ${plural(limits.seconds, 'second')}; ${advice}`);
      },
      progress,
    });
    this.listed += findings.listed.length;
    return {
      rawFindings: findings.listed,
      unlisted: findings.unlisted,
      walkedFiles: [...walkedFiles],
      skips: skips.all,
      keysSeen: spelling?.seen,
    };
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
