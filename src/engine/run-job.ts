import { Document } from '../documents/document.js';
import { LimitError } from '../model/errors.js';
import { plural } from '../model/wording.js';
import { mergeObservations } from './merge.js';
import { type Observation, observe, UNLABELLED } from './observation.js';
import type { Job, Target } from './plan.js';
import { runEntry } from './run-entry.js';
import { runWithTimeLimit } from './time-limit.js';
import { type RunOptions, Workspace } from './workspace.js';

export interface JobResult {
  readonly observations: readonly Observation[];
  /** The files that rules ran on, from the root. */
  readonly files: ReadonlySet<string>;
}

/** Checks every target of one contract. */
export function runJob({ territory, targets }: Job, options: RunOptions, progress?: (done: number) => void): JobResult {
  const workspace = new Workspace(territory, options);
  const { limits } = workspace;
  const found: Observation[][] = [];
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

  function giveUp({ entry }: Target, message: string): void {
    workspace.forget();
    found.push([
      observe({ code: 'limit', place: Document.folder(entry.path, limits).place, message }, UNLABELLED, false),
    ]);
  }

  runWithTimeLimit([...targets.values()], limits.seconds, {
    run(target) {
      try {
        const observations = check(target);
        if (observations.length > 0) found.push(observations);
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
  return { observations: mergeObservations([workspace.problems, ...found].flat()), files };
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
