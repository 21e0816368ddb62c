// Splits a run over several machines. A finding belongs to the shard of the first target that gives it.

import type { Target } from '../../contract/targets.js';
import { Changes } from '../../model/reads.js';
import { mergeFindings } from '../findings/merge.js';
import type { RawFinding } from '../findings/raw-finding.js';
import type { JobRunner } from '../run/job.js';
import { readsChanges } from './changes.js';
import { type Job, jobOf, type Plan } from './plan.js';

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

/** A plan of the shard's targets, and a runner that returns only the shard's findings. */
export function shardOf(plan: Plan, { index, count }: Shard, runner: JobRunner): { plan: Plan; runner: JobRunner } {
  const total = plan.jobs.reduce((sum, { targets }) => sum + targets.size, 0);
  let [start, end] = [index - 1, index].map((number) => Math.ceil((total * number) / count)) as [number, number];
  const otherTargets = new Map<Job, readonly [Target[], Target[]]>();
  for (const job of plan.jobs) {
    const all = [...job.targets.values()];
    const [from, to] = [Math.max(0, start), Math.max(0, end)];
    otherTargets.set({ ...withTargets(job, all.slice(from, to)), isShard: true }, [all.slice(0, from), all.slice(to)]);
    [start, end] = [start - all.length, end - all.length];
  }
  return {
    plan: { ...plan, jobs: [...otherTargets.keys()] },
    runner(job, options, progress) {
      const own = runner(job, options, progress);
      // Another shard's rules may give the same finding, or a finding that hides it. A clean run reruns nothing.
      const involved = new Changes(involvedPaths(own.unmerged));
      const [before = [], after = []] = (otherTargets.get(job) ?? []).map(
        (targets) =>
          runner(
            withTargets(
              job,
              targets.filter((target) => maySee(target, involved)),
            ),
            options,
          ).unmerged,
      );
      const isOwn = new Set(own.unmerged);
      return {
        ...own,
        rawFindings: mergeFindings([...before, ...own.unmerged, ...after]).filter((each) => isOwn.has(each)),
      };
    },
  };
}

function withTargets(job: Job, targets: readonly Target[]): Job {
  return { ...job, targets: jobOf(job.contractRoot, targets).targets };
}

/** The files that the findings are in or about. */
function involvedPaths(rawFindings: readonly RawFinding[]): Set<string> {
  const paths = new Set<string>();
  for (const { finding, placeIds, causes, missingFile } of rawFindings) {
    paths.add(finding.file).add(missingFile ?? finding.file);
    // The id of a place starts with its file.
    for (const [id = ''] of [placeIds, ...causes]) paths.add(id.split('\0')[0] as string);
  }
  return paths;
}

function maySee(target: Target, involved: Changes): boolean {
  return involved.touches(target.treeEntry.path) || readsChanges(target, involved);
}
