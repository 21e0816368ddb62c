import type { Entry } from '../contract/contract.js';
import type { ContractRoot } from '../contract/root.js';
import { displayPath } from '../files/paths.js';
import { type Edit, type Finding, isError, type Report, type Summary, sortedFindings } from '../model/finding.js';
import { type Skip, toPublicSkips } from '../model/skip.js';
import { onNewerTwin } from './earlier/ages.js';
import { withoutOldErrors } from './earlier/blame.js';
import { withChangesOfMerge } from './earlier/merge.js';
import { versionsOf } from './earlier/versions.js';
import { Baseline } from './findings/baseline.js';
import { totalUnlisted, type Unlisted } from './findings/list.js';
import { toFinding } from './findings/merge.js';
import type { RawFinding } from './findings/raw-finding.js';
import type { ProposedFix } from './fix/proposed.js';
import { safeFixes } from './fix/settle.js';
import type { Job, Plan } from './plan/plan.js';
import { type JobRunner, runJob, skipsOf } from './run/job.js';
import { describeMisspelt } from './run/spelling.js';
import type { RunOptions } from './run/workspace.js';

export interface CheckOptions extends RunOptions {
  /** Findings name their files from this folder. */
  readonly cwd: string;
  /** Replaces `runJob`, for example to spread the work over threads. */
  readonly runner?: JobRunner;
  /** Leaves out the findings that are in each contract's baseline. */
  readonly usesBaseline?: boolean;
  /** Errors that the earlier version had too do not count. See `withoutOldErrors`. */
  readonly forgivesOldErrors?: boolean;
  /** Findings about the run as a whole, which the report includes. */
  readonly extraFindings?: readonly Finding[];
  /** With `findsFixes`, whether a finding may be fixed. If unset, all may. `file` is absolute. */
  mayFix?(file: string, finding: Finding, readsOtherFiles: boolean): boolean;
  progress?(done: number, total: number): void;
}

export interface FileEdit extends Edit {
  /** Absolute. */
  readonly file: string;
  readonly contractRoot: ContractRoot;
}

export interface Outcome {
  readonly report: Report;
  /** The report's skips, with each reason listed separately. */
  readonly skips: readonly Skip[];
  /** How many folders had rules of their own. */
  readonly folders: number;
  /** The globs of the entries that matched nothing, where a whole root was checked. */
  readonly unmatched: readonly string[];
  /** With `findsMisspelt`, a sentence for each path that looks misspelt. */
  readonly misspelt: readonly string[];
  readonly sourceLines: ReadonlyMap<Finding, string>;
  /** For the findings that have a `fix`. */
  readonly edits: ReadonlyMap<Finding, FileEdit>;
  /** The paths are named as in findings. */
  checkedFiles(): string[];
}

/** Runs a plan, and prints nothing. */
export function check(plan: Plan, options: CheckOptions): Outcome {
  const { jobs } = plan;
  const { cwd, progress, runner = runJob } = options;
  const total = jobs.reduce((sum, { targets }) => sum + targets.size, 0);
  const findings = [...(options.extraFindings ?? [])];
  const sourceLines = new Map<Finding, string>();
  const checked: (() => string[])[] = [];
  let [done, files] = [0, 0];
  const tally: { -readonly [Key in keyof Summary]?: number } = {};
  const edits = new Map<Finding, FileEdit>();
  const unlisted: Unlisted[] = [];
  const skips: Skip[] = [];
  const misspelt: string[] = [];
  for (const job of jobs) {
    const { contract, tree, options: rootOptions } = job.contractRoot;
    const baseline =
      options.usesBaseline && !rootOptions.isFixture ? Baseline.load(contract, tree.source, cwd) : undefined;
    const findsMisspelt = options.findsMisspelt && job.coversRoot && !job.isShard && !rootOptions.isFixture;
    const needsAll = options.needsAll || baseline !== undefined;
    const versions = versionsOf(job.contractRoot, options.inputs);
    const run = runner(job, { ...options, findsMisspelt, needsAll }, (count) => progress?.(done + count, total));
    const earlier = pairsRecords(job) ? versions.earlier() : undefined;
    const result = earlier?.merged?.length ? withChangesOfMerge(run, job, options, earlier) : run;
    unlisted.push(result.unlisted);
    if (findsMisspelt) misspelt.push(...describeMisspelt(contract, [...matchedEntries(job)], result.keysSeen, cwd));
    let { rawFindings } = result;
    if (baseline) {
      const isWhole = job.coversRoot && options.stage !== 'write';
      rawFindings = baseline.newAmong(rawFindings, versions, isWhole);
      tally.known = (tally.known ?? 0) + result.rawFindings.length - rawFindings.length;
      if (isWhole && !job.isShard && result.unlisted.errors + result.unlisted.warnings === 0)
        tally.stale = (tally.stale ?? 0) + baseline.size - baseline.pruned(result, versions).size;
    }
    for (const skip of skipsOf(result, rawFindings))
      skips.push({ ...skip, file: displayPath(cwd, tree.absolute(skip.file)) });
    if (options.forgivesOldErrors && rawFindings.some(({ finding }) => isError(finding)) && versions.earlier())
      rawFindings = withoutOldErrors(rawFindings, result.rawFindings, job, options, versions);
    const mayFix = ({ finding }: RawFinding, { readsOtherFiles }: ProposedFix): boolean =>
      options.mayFix?.(tree.absolute(finding.file), finding, readsOtherFiles) ?? true;
    const fixes = options.findsFixes ? safeFixes(job, options, result, rawFindings, mayFix) : undefined;
    const names = new Map<string, string>();
    for (const found of rawFindings) {
      const rawFinding = found.twin && versions.earlier() ? onNewerTwin(found, versions) : found;
      const path = rawFinding.finding.file;
      const name = names.get(path) ?? displayPath(cwd, tree.absolute(path));
      const fix = fixes?.get(found);
      const finding = { ...toFinding(rawFinding, name), ...(fix && { fix: { text: fix.text } }) };
      if (fix) edits.set(finding, { ...fix, file: tree.absolute(path), contractRoot: job.contractRoot });
      names.set(path, name);
      findings.push(finding);
      if (rawFinding.sourceLine !== undefined) sourceLines.set(finding, rawFinding.sourceLine);
    }
    checked.push(() => Array.from(result.files, (path) => displayPath(cwd, tree.absolute(path))));
    done += job.targets.size;
    files += result.files.size;
  }
  if (plan.unreadable?.size) tally.unreadable = plan.unreadable.size;
  if (edits.size > 0) tally.fixable = edits.size;
  const folders = jobs.flatMap(({ targets }) =>
    [...targets.values()].filter(({ treeEntry }) => treeEntry.kind === 'folder'),
  ).length;
  const [dropped, errors, skipped] = [totalUnlisted(unlisted), findings.filter(isError).length, toPublicSkips(skips)];
  const counts = { files, errors: errors + dropped.errors, warnings: findings.length - errors + dropped.warnings };
  if (dropped.errors + dropped.warnings > 0) tally.unlisted = dropped.errors + dropped.warnings;
  if (skipped.length > 0) tally.skipped = skipped.length;
  return {
    report: {
      version: 1,
      summary: { ...counts, ...tally },
      findings: sortedFindings(findings),
      ...(skipped.length > 0 && { skipped }),
    },
    skips,
    folders,
    unmatched: jobs.flatMap((job) => unmatchedIn(job, cwd, jobs.length > 1)),
    misspelt,
    sourceLines,
    edits,
    checkedFiles: () => checked.flatMap((list) => list()),
  };
}

/** Whether the job may need an earlier version. In a merge, even a job with no targets may. */
function pairsRecords(job: Job): boolean {
  const { files, folders } = job.contractRoot.contract;
  return [...(job.isMerge ? [...files, ...folders] : matchedEntries(job))].some(({ block }) => block.pairsRecords);
}

function matchedEntries({ targets }: Job): Set<Entry> {
  const matched = new Set<Entry>();
  for (const { entries } of targets.values()) for (const entry of entries) matched.add(entry);
  return matched;
}

function unmatchedIn(job: Job, cwd: string, namesRoot: boolean): string[] {
  const { contractRoot, coversRoot, isShard } = job;
  if (!coversRoot || isShard) return [];
  const matched = matchedEntries(job);
  const { file, files, folders } = contractRoot.contract;
  const suffix = namesRoot ? ` (in ${displayPath(cwd, contractRoot.tree.root)})` : '';
  // Shared rules cover files that only some projects have.
  return [...files, ...folders]
    .filter((entry) => !matched.has(entry) && (entry.block.file ?? file) === file)
    .map(({ glob }) => glob.text + suffix);
}
