import { resolve } from 'node:path';
import type { LocatingFlags } from '../../contract/resolve.js';
import { planChecks } from '../../engine/plan/plan.js';
import { utcToday } from '../../expressions/functions/dates.js';
import { disk } from '../../files/disk.js';
import { saveFile } from '../../files/save.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import { HOLDS } from '../exit.js';
import { refuseToOverwrite } from '../page.js';
import { Progress } from '../progress.js';
import { STDOUT, usesColour, write } from '../terminal.js';
import { collect, formatStatsHtml, formatStatsJson, formatStatsText, summarize } from './index.js';

export interface StatsFlags extends LocatingFlags {
  readonly today?: string;
  readonly by?: string;
  readonly format: 'pretty' | 'plain' | 'json';
  readonly html?: string;
  readonly all?: boolean;
}

export function runStats(paths: readonly string[], flags: StatsFlags): number {
  const cwd = process.cwd();
  const { by, format, html, root, all = false } = flags;
  refuseToOverwrite(html);
  const plan = planChecks({ source: disk, cwd, paths, contract: flags.contract, root });
  const progress = new Progress('Reading');
  const collection = collect(plan, {
    cwd,
    by,
    today: flags.today ?? utcToday(),
    paths: (paths.length > 0 ? paths : [root ?? '.']).map((path) => resolve(cwd, path)),
    progress: (done, total) => progress.update(done, total),
  });
  progress.clear();
  const { cohorts, skipped } = collection;
  const example = (what: string): string =>
    skipped
      .filter((each) => each.what === what)
      .map(({ file, reason }) => escapeControls(`; in ${file}, ${reason}`))[0] ?? '';
  if (cohorts.length === 0)
    throw new SetupError(`no entry or measure matches a file that can be read${example('the file')}`);
  if (by !== undefined && cohorts.every(({ entrants }) => entrants.every(({ when }) => !when)))
    throw new SetupError(`--by gives no date in any file${example('--by')}`);
  const stats = summarize(collection, by);
  write(
    STDOUT,
    format === 'json' ? formatStatsJson(stats) : formatStatsText(stats, format === 'pretty' && usesColour(), all),
  );
  if (html !== undefined) saveFile(resolve(cwd, html), formatStatsHtml(stats, all));
  return HOLDS;
}
