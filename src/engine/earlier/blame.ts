// An agent answers only for the errors that the earlier version did not have.

import { targetAt } from '../../contract/targets.js';
import { isError } from '../../model/finding.js';
import { Changes } from '../../model/reads.js';
import { Baseline } from '../findings/baseline.js';
import type { RawFinding } from '../findings/raw-finding.js';
import { type Job, jobOf } from '../plan/plan.js';
import { runJob } from '../run/job.js';
import type { RunOptions } from '../run/workspace.js';
import type { Versions } from './versions.js';

const OLD_NOTE = 'it was like this before your work';

/**
 * Of `shown`, an old error in a file that the job is about becomes a warning, and any other old error is dropped. `all` are
 * the job's findings before the baseline left some out.
 */
export function withoutOldErrors(
  shown: readonly RawFinding[],
  all: readonly RawFinding[],
  job: Job,
  options: RunOptions,
  versions: Versions,
): RawFinding[] {
  const changes = new Changes(job.paths ?? []);
  const isInChanged = ({ finding }: RawFinding): boolean => changes.touches(finding.file);
  const mayBeOld = ({ finding }: RawFinding): boolean =>
    isError(finding) && finding.code !== 'limit' && !finding.changeIds;
  const oldAmong = (isChanged: boolean, earlierOptions: RunOptions): RawFinding[] => {
    const isAsked = (each: RawFinding): boolean => mayBeOld(each) && isInChanged(each) === isChanged;
    const baseline = shown.some(isAsked) && earlierFindings(job, earlierOptions, versions);
    if (!baseline) return [];
    const fresh = new Set(baseline.newAmong(all.filter(isAsked), versions, false));
    return shown.filter((each) => isAsked(each) && !fresh.has(each));
  };
  const { stage, deadline, inputs } = options;
  const old = new Set([
    // What the agent changed must be finished and grounded in this turn, whatever was there before.
    ...oldAmong(true, { deadline, stage: 'write', inputs: { today: inputs.today } }),
    ...oldAmong(false, { deadline, stage, inputs: { ...inputs, before: undefined } }),
  ]);
  return shown.flatMap((each): RawFinding | [] => {
    if (!old.has(each)) return each;
    const message = `${each.finding.message} (${OLD_NOTE})`;
    return job.isAffected?.(each.finding.file, [])
      ? { ...each, finding: { ...each.finding, severity: 'warning', message } }
      : [];
  });
}

/** What today's rules find in the earlier version of the job's targets, and of the changed files that are gone. */
function earlierFindings({ targets, paths = [] }: Job, options: RunOptions, versions: Versions): Baseline | undefined {
  const root = versions.earlier()?.root;
  const entries = [...new Set([...targets.keys(), ...paths])].flatMap((path) => root?.tree.find(path) ?? []);
  if (!root || entries.length === 0) return undefined;
  const job = jobOf(
    root,
    entries.flatMap((entry) => targetAt(root, entry) ?? []),
  );
  return Baseline.of(runJob(job, { ...options, needsAll: true }), root.tree);
}
