// `check --fix`. All rounds run in memory, so each file is written once, and never with a value that is still changing.

import { decode } from '../documents/decode.js';
import { spliceBytes } from '../documents/write.js';
import { SetupError } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { MAX_WHOLE_MB, MEGABYTE } from '../model/limits.js';
import { Lines } from '../model/lines.js';
import { distinctBy, groupBy } from '../model/sequence.js';
import { escapeControls } from '../model/wording.js';
import { disk } from '../sources/disk.js';
import { overlay } from '../sources/overlay.js';
import { readBytes, saveFile } from '../sources/save.js';
import { type CheckOptions, check, type FileEdit, type Outcome } from './check.js';
import type { Plan } from './plan.js';

export interface FixedValue {
  readonly finding: Finding;
  readonly was: string;
  readonly text: string;
  /** The line that holds it, after all fixes. */
  readonly line: string;
}

export interface FixedFile {
  /** Absolute. */
  readonly file: string;
  /** As in findings. */
  readonly name: string;
  readonly before: Buffer;
  readonly after: Buffer;
  readonly values: readonly FixedValue[];
}

export interface Fixes {
  /** Of the files as they were. */
  readonly outcome: Outcome;
  readonly files: readonly FixedFile[];
  /** Whether some values were left alone, since fixing each one made another wrong. */
  readonly hasCycle: boolean;
  /** The files that were left alone for their size, named as in findings. */
  readonly tooLarge: readonly string[];
}

/** A fix changes no line breaks, so this names the same value in every round. */
function keyOf(file: string, { line, path, code }: Finding): string {
  return `${file}\0${line}\0${path}\0${code}`;
}

/** Works out the fixes, and writes nothing. */
export function planFixes(plan: Plan, options: CheckOptions): Fixes {
  const source = plan.jobs[0]?.contractRoot.tree.source ?? disk;
  const originals = new Map<string, Buffer>();
  const inCycle = new Set<string>();
  const tooLarge = new Map<string, string>();
  const mayFix = (file: string, finding: Finding): boolean =>
    !tooLarge.has(file) && !inCycle.has(keyOf(file, finding)) && (options.mayFix?.(file, finding) ?? true);
  let first: Outcome | undefined;
  let fixed = new Map<string, Buffer>();
  let history: { finding: Finding; edit: FileEdit }[][] = [];
  const keysOf = (round: (typeof history)[number]): string[] =>
    round.map(({ finding, edit }) => keyOf(edit.file, finding)).sort();
  for (;;) {
    const outcome = check(over(plan, new Map([...originals, ...fixed])), { ...options, findsFixes: true, mayFix });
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
    history.push(round);
    for (const [file, edits] of groupBy(round, ({ edit }) => edit.file)) {
      const splices = distinctBy(
        edits.map(({ edit }) => edit.splice),
        ({ start }) => start,
      );
      fixed.set(file, spliceBytes(fixed.get(file) ?? (originals.get(file) as Buffer), splices));
    }
  }
  const files = Array.from(
    groupBy(history.flat(), ({ edit }) => edit.file),
    ([file, edits]): FixedFile => {
      const after = fixed.get(file) as Buffer;
      const lines = new Lines(decode(after));
      return {
        file,
        name: edits[0].finding.file,
        before: originals.get(file) as Buffer,
        after,
        values: valuesOf(edits, lines),
      };
    },
  );
  return {
    outcome: first,
    files: files.filter(({ before, after }) => !before.equals(after)),
    hasCycle: inCycle.size > 0,
    tooLarge: [...tooLarge.values()],
  };
}

/** A value that was fixed in several rounds is listed once. */
function valuesOf(edits: readonly { finding: Finding; edit: FileEdit }[], lines: Lines): FixedValue[] {
  const byValue = groupBy(edits, ({ finding: { line, path, column } }) => `${line} ${path || column}`);
  return Array.from(byValue.values(), (all) => {
    const { finding, edit } = all.at(-1) ?? all[0];
    return { finding, was: all[0].edit.was, text: edit.text, line: lines.textOf(finding.line) };
  }).sort((a, b) => a.finding.line - b.finding.line);
}

function over(plan: Plan, files: ReadonlyMap<string, Buffer>): Plan {
  if (files.size === 0) return plan;
  const jobs = plan.jobs.map((job) => ({
    ...job,
    contractRoot: job.contractRoot.over(overlay(job.contractRoot.tree.source, files)),
  }));
  return { ...plan, jobs };
}

/** Writes the files. `failures` says why any of them was left as it is. */
export function saveFixes(files: readonly FixedFile[]): { saved: FixedFile[]; failures: string[] } {
  const failures: string[] = [];
  const saved = files.filter(({ file, name, before, after }) => {
    try {
      if (!readBytes(file)?.equals(before))
        throw new SetupError(`${escapeControls(name)} has changed since it was read`);
      saveFile(file, after);
      return true;
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      failures.push(`not fixed: ${error.message}`);
      return false;
    }
  });
  return { saved, failures };
}
