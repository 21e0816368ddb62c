import { targetAt } from '../../contract/targets.js';
import { addTo, groupBy } from '../../util/collections.js';
import { findingIdentity } from '../findings/merge.js';
import type { RawFinding } from '../findings/raw-finding.js';
import { type Job, jobOf } from '../plan/plan.js';
import { type JobResult, runJob } from '../run/job.js';
import type { RunOptions } from '../run/workspace.js';
import { keysOfFinding, type ProposedFix } from './proposed.js';

/**
 * A fix is unsafe if any of its inputs has a finding that stays, since the new value would be computed from a wrong
 * value. `candidates` are the findings that may be fixed.
 */
export function safeFixes(
  job: Job,
  options: RunOptions,
  { rawFindings, unmerged, unlisted }: JobResult,
  candidates: readonly RawFinding[],
  mayFix: (candidate: RawFinding, fix: ProposedFix) => boolean,
): Map<RawFinding, ProposedFix> {
  const fixes = new Map<RawFinding, ProposedFix>();
  // An unlisted finding may be about an input.
  if (unlisted.errors + unlisted.warnings > 0) return fixes;
  const byPlace = groupBy(
    unmerged.filter(({ fix }) => fix),
    ({ placeIds }) => placeIds[0],
  );
  const withOwnFix = new Set(rawFindings.flatMap(({ fix, placeIds }) => (fix ? [placeIds[0]] : [])));
  // Looks fixes up by place, since a finding such as a total out of range may hide the finding that has the fix.
  for (const candidate of byPlace.size > 0 ? candidates : []) {
    const proposed = byPlace.get(candidate.placeIds[0])?.map(({ fix }) => fix as ProposedFix) ?? [];
    if (
      proposed[0] &&
      (candidate.fix || !withOwnFix.has(candidate.placeIds[0])) &&
      proposed.every((fix) => fix.text === proposed[0]?.text && mayFix(candidate, fix))
    )
      fixes.set(candidate, proposed[0]);
  }
  if (fixes.size === 0) return fixes;
  const dependents = new Map<string, RawFinding[]>();
  for (const [rawFinding, { inputKeys }] of fixes) for (const key of inputKeys) addTo(dependents, key, rawFinding);
  const staying = [
    ...rawFindings.filter((each) => !fixes.has(each)),
    ...findingsOfInputs(job, options, rawFindings, fixes),
  ];
  for (const { finding, placeIds } of staying) {
    for (const key of keysOfFinding(finding, placeIds)) {
      for (const dependent of dependents.get(key) ?? []) if (fixes.delete(dependent)) staying.push(dependent);
      dependents.delete(key);
    }
  }
  return fixes;
}

/** The findings in files that the fixes read, where the job did not report them. */
function findingsOfInputs(
  { contractRoot, targets, isRelevant }: Job,
  options: RunOptions,
  reported: readonly RawFinding[],
  fixes: ReadonlyMap<RawFinding, ProposedFix>,
): RawFinding[] {
  const paths = new Set(
    [...fixes].flatMap(([{ finding }, { inputFiles }]) => inputFiles.filter((path) => path !== finding.file)),
  );
  const unchecked = [...paths].flatMap((path) => {
    const entry = isRelevant || !targets.has(path) ? contractRoot.tree.find(path) : undefined;
    return (entry && targetAt(contractRoot, entry)) ?? [];
  });
  if (unchecked.length === 0) return [];
  const known = new Set(reported.map(findingIdentity));
  const job = jobOf(contractRoot, unchecked);
  return runJob(job, { ...options, findsFixes: false }).rawFindings.filter((each) => !known.has(findingIdentity(each)));
}
