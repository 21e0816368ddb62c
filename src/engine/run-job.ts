import { Document } from '../documents/document.js';
import { LimitError } from '../model/errors.js';
import { plural } from '../model/wording.js';
import { mergeObservations } from './merge.js';
import { type Observation, observe, UNLABELLED } from './observation.js';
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

/** Checks every target of one contract. */
export function runJob(
  { territory, targets, isRelevant }: Job,
  options: RunOptions,
  progress?: (done: number) => void,
): JobResult {
  const workspace = new Workspace(territory, options);
  const { limits } = workspace;
  const found: Observation[][] = [];
  const told = new WeakSet<Document>();
  const files = new Set(
    [...targets.values()].filter(({ entry }) => entry.kind !== 'folder').map(({ entry }) => entry.path),
  );

  function check({ entry, entries }: Target): Observation[] {
    if (entries.length === 0) workspace.open(entry, 'text');
    return entries.flatMap(({ block, format }) => {
      const document = workspace.open(entry, format);
      if (!document.isReadable) return [];
      const { observations, walkedFiles } = runEntry(block, document, workspace);
      for (const file of walkedFiles) files.add(file);
      return observations;
    });
  }

  /** Adds the problems of the files that the target opened. */
  function keep({ entry }: Target, observations: readonly Observation[]): void {
    if (observations.length + workspace.troubled.size === 0) return;
    const problems = [...workspace.troubled]
      .filter((document) => isRelevant || !told.has(document))
      .flatMap((document) => {
        told.add(document);
        return document.problems.map((problem) => observe(problem, UNLABELLED, workspace.keepsSource));
      });
    workspace.troubled.clear();
    found.push([...problems, ...observations].filter((observation) => isRelevant?.(observation, entry.path) ?? true));
  }

  function giveUp(target: Target, message: string): void {
    workspace.forget();
    keep(target, [
      observe({ code: 'limit', place: Document.folder(target.entry.path, limits).place, message }, UNLABELLED, false),
    ]);
  }

  runWithTimeLimit([...targets.values()], limits.seconds, {
    run(target) {
      try {
        keep(target, check(target));
      } catch (error) {
        giveUp(target, limitMessage(error));
      }
    },
    timedOut: (target) =>
      giveUp(
        target,
        `checking took more than ${plural(limits.seconds, 'second')}; look for a runaway regex or expression, or raise limits.seconds`,
      ),
    progress,
  });
  return { observations: mergeObservations(found.flat()), files };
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
