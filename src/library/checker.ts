import { resolve } from 'node:path';
import type * as Api from '../api.js';
import { MemoryStore } from '../cache/store.js';
import type { RootedContract } from '../contract/locator.js';
import { assertMatchesEntry, entryTestFor, formatBrief } from '../describe/brief.js';
import { Project } from '../engine/project.js';
import { parseDate } from '../expressions/functions/dates.js';
import { disk } from '../files/disk.js';
import { overlay } from '../files/overlay.js';
import { pathWithin } from '../files/paths.js';
import { type FileSource, targetKind } from '../files/source.js';
import type { Report } from '../model/finding.js';
import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';

/** Runs checks against one loaded contract. Each call reads the disk again. */
export class Checker {
  /** What the guards of this contract know of each other's changes. */
  readonly sharedByGuards = new MemoryStore();

  constructor(readonly rooted: RootedContract) {}

  /** Where `paths` start: at the working directory, or at the root if they would otherwise fall outside the root. */
  baseFor(paths: readonly string[]): string {
    const [cwd, { root }] = [process.cwd(), this.rooted];
    const isUnderRoot = (path: string): boolean => pathWithin(root, resolve(cwd, path)) !== undefined;
    const isRelated = isUnderRoot('.') || pathWithin(cwd, root) !== undefined;
    return isRelated && paths.every(isUnderRoot) ? cwd : root;
  }

  check(paths: readonly string[], options: Api.CheckOptions): Report {
    const project = this.projectFor(paths, options);
    const plan = project.plan(paths.length > 0 ? paths : [this.rooted.root]);
    if (plan.isEmpty && !options.allowEmpty)
      throw new SetupError('no rule applied to anything; if that is fine, set allowEmpty');
    return project.check(plan, { stage: options.stage, usesBaseline: true, findsFixes: true }).report;
  }

  checkText(path: string, text: string | Uint8Array, options: Api.CheckOptions): Report {
    const report = this.check([path], withFile(options, path, text));
    if (report.summary.files === 0 && !options.allowEmpty)
      throw new SetupError(`no entry of the contract matches ${escapeControls(path)}`);
    return report;
  }

  fixText(path: string, text: string, options: Api.CheckOptions): { text: string; report: Report } {
    if (typeof text !== 'string') throw new TypeError('fixText takes text');
    const project = this.projectFor([path], withFile(options, path, text));
    const mayFix = (file: string): boolean => file === resolve(project.cwd, path);
    const { files } = project.planFixes(project.plan([path]), { stage: options.stage, usesBaseline: true, mayFix });
    const fixed = files[0]?.after.toString() ?? text;
    return { text: fixed, report: this.checkText(path, fixed, options) };
  }

  brief(paths: readonly string[]): string {
    if (!Array.isArray(paths)) throw new TypeError('paths must be a list');
    const { contract, root } = this.rooted;
    const tests = paths.map((path) => {
      const absolute = resolve(this.baseFor(paths), path);
      const [within, kind] = [pathWithin(root, absolute), targetKind(disk, absolute)];
      const test = within === undefined ? () => false : entryTestFor(within, kind);
      if (!kind) assertMatchesEntry(contract, test, path);
      return test;
    });
    return formatBrief([
      { contract, includes: (entry, isFolder) => tests.length === 0 || tests.some((test) => test(entry, isFolder)) },
    ]);
  }

  /** Throws a TypeError for a wrong argument. */
  projectFor(paths: readonly string[], { stage = 'finish', today, files = {}, before }: Api.CheckOptions): Project {
    if (!Array.isArray(paths)) throw new TypeError('paths must be a list');
    if (today !== undefined && !parseDate(today)) throw new TypeError('today must be a real date, written YYYY-MM-DD');
    if (stage !== 'finish' && stage !== 'write') throw new TypeError('stage must be "finish" or "write"');
    const cwd = this.baseFor(paths);
    const earlier = before && { source: diskWith(before, cwd, true) };
    const inputs = { today, before: earlier && (() => earlier) };
    return new Project({ cwd, source: diskWith(files, cwd, false), loaded: this.rooted, inputs });
  }
}

function diskWith(files: NonNullable<Api.CheckOptions['before']>, cwd: string, mayHide: boolean): FileSource {
  const entries = Object.entries(files).map(([path, text]) => {
    if (typeof text !== 'string' && !ArrayBuffer.isView(text) && !(mayHide && text === null))
      throw new TypeError(`the content of ${path} must be text or bytes`);
    return [resolve(cwd, path), text === null ? undefined : Buffer.from(text as string)] as const;
  });
  return entries.length > 0 ? overlay(disk, new Map(entries)) : disk;
}

/** Unless the caller says otherwise, the file on disk is the earlier version of the text. */
function withFile(options: Api.CheckOptions, path: string, text: string | Uint8Array): Api.CheckOptions {
  return { ...options, files: { ...options.files, [path]: text }, before: options.before ?? {} };
}
