import type { ContractRoot } from '../../contract/root.js';
import { collectTargets, type Target } from '../../contract/targets.js';
import { traitsOf } from '../../directives/index.js';
import type { EarlierVersion, Inputs } from '../../expressions/inputs.js';
import type { FileSource } from '../../files/source.js';
import type { RawFinding } from '../findings/raw-finding.js';
import { goneTargets } from '../plan/gone.js';
import { type Job, jobOf } from '../plan/plan.js';
import { type JobResult, runJob } from '../run/job.js';
import type { RunOptions } from '../run/workspace.js';

/**
 * The job's result in a merge. The files are compared with each parent, and what a parent did since the merge base is
 * excused. `result` came from a run against the first parent alone.
 */
export function withChangesOfMerge(
  result: JobResult,
  job: Job,
  options: RunOptions,
  earlier: EarlierVersion,
): JobResult {
  const { source: first, merged = [] } = earlier;
  const excused = new Set<string>();
  /** Each change is excused in the later runs, so a loss from both parents is reported once. */
  const compare = (today: FileSource, source: FileSource): JobResult => {
    const inputs = { ...options.inputs, excused, before: () => ({ source, mayLack: earlier.mayLack }) };
    const root = job.contractRoot.withSource(today);
    const run = runJob(jobOf(root, pairedTargets(root, job.paths ?? [], inputs)), { ...options, inputs });
    const isNew = ({ finding }: RawFinding): boolean => finding.changeIds?.some((id) => !excused.has(id)) === true;
    const fresh = { ...run, rawFindings: run.rawFindings.filter(isNew), unmerged: run.unmerged.filter(isNew) };
    for (const { finding } of fresh.unmerged) for (const id of finding.changeIds ?? []) excused.add(id);
    return fresh;
  };
  for (const { parent, base } of merged) for (const side of [first, parent]) compare(side, base);
  const runs = [first, ...merged.map(({ parent }) => parent)].map((parent) =>
    compare(job.contractRoot.tree.source, parent),
  );
  const joined = (list: 'rawFindings' | 'unmerged'): RawFinding[] => [
    ...result[list].filter(({ finding }) => !finding.changeIds),
    ...runs.flatMap((run) => run[list]),
  ];
  const skips = runs.flatMap((run) => run.skips.filter(({ code }) => traitsOf({ code }).mayBeMeant));
  return {
    ...result,
    rawFindings: joined('rawFindings'),
    unmerged: joined('unmerged'),
    skips: [...result.skips, ...skips],
  };
}

function pairedTargets(root: ContractRoot, paths: readonly string[], inputs: Inputs): Target[] {
  const targets = goneTargets(root, paths, inputs);
  const target = ({ treeEntry, entries }: Target): void => {
    const paired = entries.filter(({ block }) => block.pairsRecords);
    if (paired.length > 0) targets.push({ treeEntry, entries: paired });
  };
  for (const entry of paths.flatMap((path) => root.tree.find(path) ?? [])) collectTargets(root, entry, { target });
  return targets;
}
