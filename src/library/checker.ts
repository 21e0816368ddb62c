import { resolve } from 'node:path';
import type * as Api from '../api.js';
import { Contracts } from '../contract/discover.js';
import type { RootedContract } from '../contract/resolve.js';
import { assertMatchesEntry, entryTestFor, formatBrief } from '../describe/brief.js';
import type { CheckOptions } from '../engine/check.js';
import { check } from '../engine/check.js';
import { planFixes } from '../engine/fix/plan.js';
import { planChanges } from '../engine/plan/changes.js';
import type { Plan } from '../engine/plan/plan.js';
import { isEmpty, planChecks } from '../engine/plan/plan.js';
import { parseDate, utcToday } from '../expressions/functions/dates.js';
import { disk } from '../files/disk.js';
import { overlay } from '../files/overlay.js';
import { pathWithin } from '../files/paths.js';
import type { FileSource } from '../files/source.js';
import { targetKind } from '../files/source.js';
import type { Report } from '../model/finding.js';
import type { Transcript } from '../model/transcript.js';
import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';

/** Checks by one loaded contract. Each call looks at the disk anew. */
export class Checker {
  constructor(readonly rooted: RootedContract) {}

  /** Paths start at the working directory, as on the command line; or at the root, if they would miss it from there. */
  baseFor(paths: readonly string[]): string {
    const [cwd, { root }] = [process.cwd(), this.rooted];
    const isAtHome = (path: string): boolean => pathWithin(root, resolve(cwd, path)) !== undefined;
    const isRelated = isAtHome('.') || pathWithin(cwd, root) !== undefined;
    return isRelated && paths.every(isAtHome) ? cwd : root;
  }

  check(paths: readonly string[], options: Api.CheckOptions, transcript?: Transcript): Report {
    const [plan, checkOptions] = this.plan(paths, options);
    return check(plan, { ...checkOptions, transcript }).report;
  }

  checkText(path: string, text: string | Uint8Array, options: Api.CheckOptions): Report {
    const report = this.check([path], withFile(options, path, text));
    // Unless the caller says so, text that no rule applies to passes.
    if (options.allowEmpty === false && report.summary.files === 0)
      throw new SetupError(`no entry of the contract matches ${escapeControls(path)}`);
    return report;
  }

  fixText(path: string, text: string, options: Api.CheckOptions): { text: string; report: Report } {
    if (typeof text !== 'string') throw new TypeError('fixText takes text');
    const [plan, checkOptions] = this.plan([path], withFile(options, path, text));
    const file = resolve(checkOptions.cwd, path);
    const fixed =
      planFixes(plan, { ...checkOptions, mayFix: (each) => each === file }).files[0]?.after.toString() ?? text;
    return { text: fixed, report: this.checkText(path, fixed, options) };
  }

  /** As a hook does at a stop: the files at these absolute paths, their folders, and the rules that read them. */
  checkFinished(paths: readonly string[], source: FileSource, transcript: Transcript | undefined): Report {
    const cwd = this.baseFor([]);
    const plan = planChanges({
      source,
      contracts: new Contracts(source, cwd),
      paths,
      extent: 'turn',
      fixed: this.rooted,
    });
    return check(plan, { cwd, stage: 'finish', today: utcToday(), transcript, usesBaseline: true }).report;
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

  private plan(
    paths: readonly string[],
    { stage = 'finish', today = utcToday(), files = {}, allowEmpty }: Api.CheckOptions,
  ): [Plan, CheckOptions] {
    if (!Array.isArray(paths)) throw new TypeError('paths must be a list');
    if (!parseDate(today)) throw new TypeError('today must be a real date, written YYYY-MM-DD');
    if (stage !== 'finish' && stage !== 'write') throw new TypeError('stage must be "finish" or "write"');
    for (const [path, text] of Object.entries(files))
      if (typeof text !== 'string' && !ArrayBuffer.isView(text))
        throw new TypeError(`the content of ${path} must be text or bytes`);
    const cwd = this.baseFor(paths);
    const texts = new Map(
      Object.entries(files).map(([path, text]) => [resolve(cwd, path), Buffer.from(text as string)]),
    );
    const source = texts.size > 0 ? overlay(disk, texts) : disk;
    const plan = planChecks({
      source,
      cwd,
      paths: paths.length > 0 ? paths : [this.rooted.root],
      loaded: this.rooted,
    });
    if (!allowEmpty && isEmpty(plan))
      throw new SetupError('no rule applied to anything; if that is fine, set allowEmpty');
    return [plan, { cwd, stage, today, usesBaseline: true, findsFixes: true }];
  }
}

function withFile(options: Api.CheckOptions, path: string, text: string | Uint8Array): Api.CheckOptions {
  return { ...options, files: { ...options.files, [path]: text } };
}
