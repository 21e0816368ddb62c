import { compareText } from '../model/data.js';
import type { Edit, Finding, Report, Summary } from '../model/finding.js';
import { isError } from '../model/finding.js';
import { displayPath } from '../sources/paths.js';
import { Baseline } from './baseline.js';
import { newByteCounter, sumOf, type Unlisted } from './finding-list.js';
import { hiddenFindings, toFinding } from './merge.js';
import type { Job, Plan } from './plan.js';
import type { RawFinding } from './raw-finding.js';
import { type JobResult, type JobRunner, runJob } from './run-job.js';
import { settleFixes } from './settle-fixes.js';
import type { RunOptions } from './workspace.js';

export interface CheckOptions extends RunOptions {
  /** Findings name their files from here. */
  readonly cwd: string;
  /** Replaces `runJob`, for example to spread the work over threads. */
  readonly runner?: JobRunner;
  /** Leaves out the findings that are in each contract's baseline. */
  readonly usesBaseline?: boolean;
  /** With `findsFixes`, whether a finding may be fixed. All may unless this is given. `file` is absolute. */
  mayFix?(file: string, finding: Finding): boolean;
  progress?(done: number, total: number): void;
}

export interface FileEdit extends Edit {
  /** Absolute. */
  readonly file: string;
}

export interface Outcome {
  readonly report: Report;
  /** How many folders had rules of their own. */
  readonly folders: number;
  /** The globs of the entries that matched nothing, where a whole root was checked. */
  readonly unmatched: readonly string[];
  readonly sourceLines: ReadonlyMap<Finding, string>;
  /** For the findings that have a `fix`. */
  readonly edits: ReadonlyMap<Finding, FileEdit>;
  /** Named as in findings. */
  checkedFiles(): string[];
}

/** Runs a plan and gives its findings. Every command checks through here. It prints nothing. */
export function check(plan: Plan, options: CheckOptions): Outcome {
  const { jobs } = plan;
  const { cwd, progress, runner = runJob } = options;
  const total = jobs.reduce((sum, { targets }) => sum + targets.size, 0);
  const findings: Finding[] = [];
  const sourceLines = new Map<Finding, string>();
  const checked: (() => string[])[] = [];
  let [done, files] = [0, 0];
  const tally: { known?: number; stale?: number; skipped?: number; fixable?: number; unreadable?: number } = {};
  const edits = new Map<Finding, FileEdit>();
  const findingBytes = newByteCounter();
  const unlisted: Unlisted[] = [];
  for (const job of jobs) {
    const { contract, tree, options: root } = job.contractRoot;
    const baseline = options.usesBaseline && !root.isFixture ? Baseline.load(contract, tree.source, cwd) : undefined;
    const result = runner(job, { ...options, findingBytes }, (count) => progress?.(done + count, total));
    unlisted.push(result.unlisted);
    let { rawFindings } = result;
    if (baseline) {
      const isWhole = job.coversRoot && options.stage === 'finish';
      const fresh = new Set(
        baseline.newAmong(
          rawFindings.map(({ finding }) => finding),
          isWhole,
        ),
      );
      tally.known = (tally.known ?? 0) + rawFindings.length - fresh.size;
      if (isWhole && !job.isShard && result.unlisted.errors + result.unlisted.warnings === 0)
        tally.stale = (tally.stale ?? 0) + baseline.size - baseline.within(baselineOf(result)).size;
      rawFindings = rawFindings.filter(({ finding }) => fresh.has(finding));
    }
    if (result.skipped > 0) tally.skipped = (tally.skipped ?? 0) + result.skipped;
    const mayFix = ({ finding }: RawFinding): boolean => options.mayFix?.(tree.absolute(finding.file), finding) ?? true;
    const fixes = options.findsFixes ? settleFixes(job, options, result, rawFindings.filter(mayFix)) : undefined;
    const names = new Map<string, string>();
    for (const rawFinding of rawFindings) {
      const path = rawFinding.finding.file;
      const name = names.get(path) ?? displayPath(cwd, job.contractRoot.tree.absolute(path));
      const fix = fixes?.get(rawFinding);
      const finding = { ...toFinding(rawFinding, name), ...(fix && { fix: { text: fix.text } }) };
      if (fix) edits.set(finding, { ...fix, file: tree.absolute(path) });
      names.set(path, name);
      findings.push(finding);
      if (rawFinding.sourceLine !== undefined) sourceLines.set(finding, rawFinding.sourceLine);
    }
    checked.push(() => Array.from(result.files, (path) => displayPath(cwd, job.contractRoot.tree.absolute(path))));
    done += job.targets.size;
    files += result.files.size;
  }
  if (plan.unreadable?.size) tally.unreadable = plan.unreadable.size;
  if (edits.size > 0) tally.fixable = edits.size;
  const folders = jobs.flatMap(({ targets }) =>
    [...targets.values()].filter(({ treeEntry: entry }) => entry.kind === 'folder'),
  ).length;
  return {
    report: withUnlisted(reportOf(findings, files, tally), sumOf(unlisted)),
    folders,
    unmatched: unmatchedEntries(plan, cwd),
    sourceLines,
    edits,
    checkedFiles: () => checked.flatMap((list) => list()),
  };
}

function withUnlisted(report: Report, { errors, warnings }: Unlisted): Report {
  const { summary } = report;
  if (errors + warnings === 0) return report;
  const counts = {
    errors: summary.errors + errors,
    warnings: summary.warnings + warnings,
    unlisted: errors + warnings,
  };
  return { ...report, summary: { ...summary, ...counts } };
}

/** The baseline that would hold all of a job's findings. */
export function baselineOf({ rawFindings, unmerged }: JobResult): Baseline {
  const findingsOf = (all: readonly RawFinding[]): Finding[] => all.map(({ finding }) => finding);
  return Baseline.of(findingsOf(rawFindings), findingsOf(hiddenFindings(unmerged, rawFindings)));
}

export function reportOf(findings: readonly Finding[], files: number, more?: Partial<Summary>): Report {
  const errors = findings.filter(isError).length;
  return {
    version: 1,
    summary: { files, errors, warnings: findings.length - errors, ...more },
    findings: findings.toSorted(
      (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.code, b.code),
    ),
  };
}

export function unmatchedEntries({ jobs }: Plan, cwd: string): string[] {
  return jobs.flatMap((job) => unmatchedIn(job, cwd, jobs.length > 1));
}

function unmatchedIn({ contractRoot, targets, coversRoot, isShard }: Job, cwd: string, namesRoot: boolean): string[] {
  if (!coversRoot || isShard) return [];
  const matched = new Set([...targets.values()].flatMap(({ entries }) => entries));
  const { files, folders } = contractRoot.contract;
  const suffix = namesRoot ? ` (in ${displayPath(cwd, contractRoot.tree.root)})` : '';
  return [...files, ...folders].filter((entry) => !matched.has(entry)).map(({ glob }) => glob.text + suffix);
}
