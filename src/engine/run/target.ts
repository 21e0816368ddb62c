import { type Entry, NO_LABELS } from '../../contract/contract.js';
import type { Target } from '../../contract/targets.js';
import { Document } from '../../documents/document.js';
import type { LargeFile } from '../../documents/load.js';
import { textFormat } from '../../formats/text.js';
import { MEGABYTE } from '../../model/limits.js';
import type { Reads } from '../../model/reads.js';
import type { SkipCause } from '../../model/skip.js';
import { NeedsWholeFile } from '../../util/errors.js';
import type { FindingList, Mark } from '../findings/list.js';
import { type RawFinding, toRawFinding } from '../findings/raw-finding.js';
import type { Job } from '../plan/plan.js';
import { EarlierParts, type PartRun } from './earlier-parts.js';
import { type EntryOutput, runEntry, runOnGone } from './entry.js';
import { type RuleName, rulesOf, type SkipList } from './skip-list.js';
import type { Workspace } from './workspace.js';

/** The time limit restarts after this much text, or this many rows, since each short row may have findings. */
const STEP_LENGTH = 4 * MEGABYTE;
const STEP_ROWS = 10_000;
const PROBLEM_BATCH_SIZE = 5000;

/** What the targets of one job share. */
export interface JobState extends Pick<Job, 'isRelevant' | 'isAffected'> {
  readonly workspace: Workspace;
  /** The documents whose problems have been reported. */
  readonly reported: WeakSet<Document>;
}

/** Runs the entries of one file or folder. */
export class TargetRun implements EntryOutput {
  private readonly start: Mark;
  private steps: Iterator<undefined> | undefined;

  constructor(
    readonly target: Target,
    private readonly job: JobState,
    private readonly findings: FindingList,
    private readonly skips: SkipList,
    readonly walkedFiles: Set<string>,
  ) {
    this.start = findings.mark();
  }

  /** Does the next part of the work, which for all but a large file is all of it. False once the target is done. */
  step(): boolean {
    this.steps ??= this.run();
    return !this.steps.next().done;
  }

  /** Replaces the target's findings with a `limit` finding that says why the target could not be checked. */
  giveUp(message: string): void {
    const { workspace } = this.job;
    workspace.forget();
    this.findings.backTo(this.start);
    const { place } = Document.folder(this.target.treeEntry.path, workspace.limits);
    this.addProblems();
    this.add([{ ...toRawFinding({ code: 'limit', place, message }, NO_LABELS, false), disablesFile: true }]);
    this.skipAll({ kind: 'limit', reason: 'checking it exceeds a limit', faultyFile: place.origin.path });
  }

  /** Ignores `isAffected`, since nothing tells what the rules would have read. */
  skipAll(cause: SkipCause): void {
    const { treeEntry, entries } = this.target;
    for (const { block } of entries) this.skips.add(rulesOf(block), cause, treeEntry.path, treeEntry.path);
  }

  skip(rules: readonly RuleName[], cause: SkipCause, file: string, reads: Reads = []): void {
    if (rules.length > 0 && (this.job.isAffected?.(file, reads) ?? true))
      this.skips.add(rules, cause, file, this.target.treeEntry.path);
  }

  private *run(): Generator<undefined> {
    const { workspace } = this.job;
    const { treeEntry, entries } = this.target;
    if (entries.length === 0) workspace.open(treeEntry, textFormat);
    if (this.target.isGone) for (const entry of entries) runOnGone(entry, treeEntry, workspace, this);
    const streamed: Entry[] = [];
    for (const entry of this.target.isGone ? [] : entries) {
      if (streamed.includes(entry)) continue;
      const opened = workspace.openTarget(treeEntry, entry.format);
      if (opened instanceof Document) this.runOn(opened, entry);
      else {
        const withSameFormat = entries.filter(
          ({ format }) => workspace.formatFor(treeEntry, format) === workspace.formatFor(treeEntry, entry.format),
        );
        streamed.push(...withSameFormat);
        yield* this.runOnLargeFile(opened, withSameFormat);
      }
    }
    this.addProblems();
  }

  private *runOnLargeFile(file: LargeFile, entries: readonly Entry[]): Generator<undefined> {
    const before = this.findings.mark();
    try {
      const failure = yield* this.runOnParts(file.parts, entries);
      if (!failure) return;
      this.findings.backTo(before);
      this.job.workspace.withProblems.add(failure);
      for (const entry of entries) this.runOn(failure, entry);
    } catch (error) {
      if (!(error instanceof NeedsWholeFile)) throw error;
      this.findings.backTo(before);
      this.job.workspace.forget();
      yield;
      const whole = file.whole(error.message);
      for (const entry of entries) this.runOn(whole, entry);
    }
  }

  /** Returns the first unreadable part, if any. That part's problem becomes the finding of the whole file. */
  private *runOnParts(
    parts: Iterator<Document, undefined>,
    entries: readonly Entry[],
  ): Generator<undefined, Document | undefined> {
    const earlier = entries.map(() => new EarlierParts());
    let shareOfStep = 0;
    for (let part = parts.next().value; part; ) {
      const next = parts.next().value;
      const failure = [part, next].find((each) => each?.isReadable === false);
      if (failure) return failure;
      const mark = this.findings.mark();
      this.addProblemsOf(part);
      for (const [index, entry] of entries.entries())
        this.runOn(part, entry, { earlier: earlier[index] as EarlierParts, nextRow: next?.rows?.[0] });
      this.findings.detachSince(mark, part.text.length);
      shareOfStep += Math.max(part.text.length / STEP_LENGTH, (part.rows?.length ?? 0) / STEP_ROWS);
      part = next;
      if (shareOfStep < 1) continue;
      shareOfStep = 0;
      yield;
    }
    return undefined;
  }

  private runOn(document: Document, entry: Entry, part?: PartRun): void {
    runEntry(entry, document, this.job.workspace, this, part);
  }

  /** Reports the problems of the files that the target opened. */
  private addProblems(): void {
    const { workspace, reported, isRelevant } = this.job;
    if (workspace.withProblems.size === 0) return;
    for (const document of workspace.withProblems) {
      if (isRelevant || !reported.has(document)) this.addProblemsOf(document);
      reported.add(document);
    }
    workspace.withProblems.clear();
  }

  private addProblemsOf({ problems, isReadable }: Document): void {
    const { keepsSource } = this.job.workspace;
    for (let start = 0; start < problems.length; start += PROBLEM_BATCH_SIZE) {
      const batch = problems.slice(start, start + PROBLEM_BATCH_SIZE);
      this.add(
        batch.map((problem) =>
          Object.assign(toRawFinding(problem, NO_LABELS, keepsSource), { disablesFile: !isReadable }),
        ),
      );
    }
  }

  add(rawFindings: readonly RawFinding[]): void {
    const { isRelevant } = this.job;
    if (rawFindings.length > 0)
      this.findings.add(
        isRelevant ? rawFindings.filter((each) => isRelevant(each, this.target.treeEntry.path)) : rawFindings,
      );
  }
}
