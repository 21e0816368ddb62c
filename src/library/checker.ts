import { resolve } from 'node:path';
import type * as Api from '../api.js';
import type { RootedContract } from '../contract/resolve.js';
import { check } from '../engine/check.js';
import { isEmpty, planChecks } from '../engine/plan.js';
import { parseDate, utcToday } from '../expressions/functions/dates.js';
import { SetupError } from '../model/errors.js';
import type { Report } from '../model/finding.js';
import type { Transcript } from '../model/transcript.js';
import { escapeControls } from '../model/wording.js';
import { disk } from '../sources/disk.js';
import { overlay } from '../sources/overlay.js';
import { pathWithin } from '../sources/paths.js';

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

  check(
    paths: readonly string[],
    { stage = 'finish', today = utcToday(), files = {}, allowEmpty }: Api.CheckOptions,
    transcript?: Transcript,
  ): Report {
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
    return check(plan, { cwd, stage, today, transcript, usesBaseline: true, findsFixes: true }).report;
  }

  checkText(path: string, text: string | Uint8Array, options: Api.CheckOptions): Report {
    return this.check([path], { ...options, files: { ...options.files, [path]: text } });
  }

  /** As `checkText`, for a caller whose text would pass unseen if the path had a typo. */
  checkGoverned(path: string, text: string, options: Api.CheckOptions): Report {
    const report = this.checkText(path, text, options);
    if (report.summary.files === 0) throw new SetupError(`no entry of the contract matches ${escapeControls(path)}`);
    return report;
  }
}
