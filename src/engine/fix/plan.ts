// `check --fix`. All rounds run in memory, so each file is written once, and never with a value that is still changing.

import type { Document } from '../../documents/document.js';
import { type LargeFile, loadOrStream } from '../../documents/load.js';
import { differsOnlyBy } from '../../documents/verify-edits.js';
import { spliceBytes } from '../../documents/write.js';
import { disk } from '../../files/disk.js';
import { overlay } from '../../files/overlay.js';
import { decode } from '../../formats/decode.js';
import type { Finding } from '../../model/finding.js';
import { MAX_WHOLE_MB, MEGABYTE } from '../../model/limits.js';
import { distinctBy, groupBy } from '../../util/collections.js';
import { Lines } from '../../util/lines.js';
import { type CheckOptions, check, type FileEdit, type Outcome } from '../check.js';
import type { Plan } from '../plan/plan.js';

export interface FixedValue {
  readonly finding: Finding;
  readonly was: string;
  readonly text: string;
  /** The line that holds the value, after all fixes. */
  readonly line: string;
}

export interface FixedFile {
  /** Absolute. */
  readonly file: string;
  /** The file's name in findings. */
  readonly name: string;
  readonly before: Buffer;
  readonly after: Buffer;
  readonly encoding: string | undefined;
  readonly values: readonly FixedValue[];
}

export interface Fixes {
  /** The check of the files before any fix. */
  readonly outcome: Outcome;
  readonly files: readonly FixedFile[];
  /** Whether some values were left alone, since fixing each value made another wrong. */
  readonly hasCycle: boolean;
  /** The files that were left alone for their size, named as in findings. */
  readonly tooLarge: readonly string[];
  /** The findings whose fix would have changed more than its value. */
  readonly unsafe: readonly Finding[];
}

interface Fix {
  readonly finding: Finding;
  readonly edit: FileEdit;
}

/** With more fixes than this in one file, finding the fix that fails is not worth the time. */
const MAX_FIXES_TRIED_ALONE = 50;

/** A fix changes no line breaks, so the key names the same value in every round. */
function keyOf(file: string, { line, path, code }: Finding): string {
  return `${file}\0${line}\0${path}\0${code}`;
}

/** Works out the fixes in memory. `saveFixes` writes them. */
export function planFixes(plan: Plan, options: CheckOptions): Fixes {
  const source = plan.jobs[0]?.contractRoot.tree.source ?? disk;
  const originals = new Map<string, Buffer>();
  const inCycle = new Set<string>();
  const tooLarge = new Map<string, string>();
  const unsafe = new Map<string, Finding>();
  const mayFix: CheckOptions['mayFix'] = (file, finding, readsOtherFiles) =>
    !tooLarge.has(file) &&
    ![inCycle, unsafe].some((keys) => keys.has(keyOf(file, finding))) &&
    (options.mayFix?.(file, finding, readsOtherFiles) ?? true);
  let first: Outcome | undefined;
  let fixed = new Map<string, Buffer>();
  let history: Fix[][] = [];
  const keysOf = (round: readonly Fix[]): string[] =>
    round.map(({ finding, edit }) => keyOf(edit.file, finding)).sort();
  for (;;) {
    const current = withOverlay(plan, new Map([...originals, ...fixed]));
    const outcome = check(current, { ...options, findsFixes: true, needsAll: true, mayFix });
    first ??= outcome;
    const round = Array.from(outcome.edits, ([finding, edit]) => ({ finding, edit }));
    if (round.length === 0) break;
    // Edits count only if they were worked out from the very bytes that they are applied to.
    const unread = round.filter(({ edit }) => !originals.has(edit.file));
    for (const [file, [{ finding }]] of groupBy(unread, ({ edit }) => edit.file)) {
      const bytes = source.read(file, MAX_WHOLE_MB * MEGABYTE);
      if (typeof bytes === 'number') tooLarge.set(file, finding.file);
      else originals.set(file, bytes);
    }
    if (unread.length > 0) continue;
    const keys = keysOf(round).join();
    const repeated = history.findIndex((earlier) => keysOf(earlier).join() === keys);
    if (repeated >= 0) {
      for (const key of history.slice(repeated).flatMap(keysOf)) inCycle.add(key);
      [fixed, history] = [new Map(), []];
      continue;
    }
    const next = new Map(fixed);
    const unsafeBefore = unsafe.size;
    for (const [file, fixes] of groupBy(round, ({ edit }) => edit.file)) {
      const before = fixed.get(file) ?? (originals.get(file) as Buffer);
      const after = applyFixes(before, fixes);
      if (after) next.set(file, after);
      else for (const { finding } of unsafeAmong(before, fixes)) unsafe.set(keyOf(file, finding), finding);
    }
    // Other fixes of the round may build on an unsafe fix, so the round is worked out again.
    if (unsafe.size > unsafeBefore) continue;
    history.push(round);
    fixed = next;
  }
  const files = Array.from(
    groupBy(history.flat(), ({ edit }) => edit.file),
    ([file, edits]): FixedFile => {
      const after = fixed.get(file) as Buffer;
      const encoding = encodingFor(edits[0].edit);
      const lines = new Lines(decode(after, encoding));
      return {
        file,
        name: edits[0].finding.file,
        before: originals.get(file) as Buffer,
        after,
        encoding,
        values: valuesOf(edits, lines),
      };
    },
  );
  return {
    outcome: first,
    files: files.filter(({ before, after }) => !before.equals(after)),
    hasCycle: inCycle.size > 0,
    tooLarge: [...tooLarge.values()],
    unsafe: [...unsafe.values()],
  };
}

function encodingFor({ file, contractRoot }: FileEdit): string | undefined {
  return contractRoot.formatFor(contractRoot.tree.pathOf(file))?.encoding;
}

/** One file's bytes after the fixes. Undefined if anything but the fixed values would parse differently. */
function applyFixes(before: Buffer, fixes: readonly Fix[]): Buffer | undefined {
  const edits = fixes.map(({ edit }) => edit);
  const [first] = edits as [FileEdit];
  const { file, contractRoot } = first;
  const splices = distinctBy(edits, ({ splice }) => splice.start).map(({ splice }) => splice);
  const after = spliceBytes(before, splices, encodingFor(first));
  const open = (bytes: Buffer): Document | LargeFile => {
    const { tree, contract } = contractRoot.withSource(overlay(contractRoot.tree.source, new Map([[file, bytes]])));
    const path = tree.pathOf(file);
    return loadOrStream(tree, { path, kind: 'file' }, contract.limits, contractRoot.formatFor(path));
  };
  return differsOnlyBy(edits, open(before), open(after)) ? after : undefined;
}

/** The fixes to blame, among fixes that fail together. */
function unsafeAmong(before: Buffer, fixes: readonly Fix[]): readonly Fix[] {
  const failing = fixes.length > MAX_FIXES_TRIED_ALONE ? [] : fixes.filter((fix) => !applyFixes(before, [fix]));
  return failing.length > 0 ? failing : fixes;
}

/** A value that was fixed in several rounds is listed once. */
function valuesOf(edits: readonly Fix[], lines: Lines): FixedValue[] {
  const byValue = groupBy(edits, ({ finding: { line, path, column } }) => `${line} ${path || column}`);
  return Array.from(byValue.values(), (all) => {
    const { finding, edit } = all.at(-1) ?? all[0];
    return { finding, was: all[0].edit.was, text: edit.text, line: lines.textOf(finding.line) };
  }).sort((a, b) => a.finding.line - b.finding.line);
}

function withOverlay(plan: Plan, files: ReadonlyMap<string, Buffer>): Plan {
  if (files.size === 0) return plan;
  const jobs = plan.jobs.map((job) => ({
    ...job,
    contractRoot: job.contractRoot.withSource(overlay(job.contractRoot.tree.source, files)),
  }));
  return { ...plan, jobs };
}
