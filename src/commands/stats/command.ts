import { resolve } from 'node:path';
import { Argument, Option } from 'commander';
import { saveFile } from '../../files/save.js';
import { escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import { CONTRACT_OPTIONS, type CommandDefinition, FORMAT_OPTION, type Invocation, TODAY_OPTION } from '../define.js';
import { EXIT_OK } from '../exit.js';
import { assertSafeHtmlPath } from '../page.js';
import { Progress } from '../progress.js';
import { styleOf } from '../terminal.js';
import { collect } from './collect.js';
import { formatStatsHtml } from './html.js';
import { summarize } from './summarize.js';
import { formatStatsJson, formatStatsText } from './text.js';

interface StatsFlags {
  readonly by?: string;
  readonly format: 'pretty' | 'plain' | 'json';
  readonly html?: string;
  readonly all?: boolean;
}

export const statsCommand: CommandDefinition<StatsFlags> = {
  name: 'stats',
  description: 'look across many outputs for drift and bias',
  argument: new Argument('[paths...]', 'files or folders (default: this folder)'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option(
      '--by <expression>',
      'the date of each file, such as a field; adds trends, and what stopped being written',
    ),
    new Option('--all', 'show every field, even if it never varies or does not fit the screen'),
    new Option('--html <file>', 'also write a page with plots'),
    FORMAT_OPTION,
    TODAY_OPTION,
  ],
  run: runStats,
};

function runStats({ args: paths, flags, project, host }: Invocation<StatsFlags>): number {
  const { cwd } = host;
  const { by, format, html, all = false } = flags;
  assertSafeHtmlPath(html, cwd);
  const plan = project.plan(paths);
  const progress = new Progress(host, 'Reading');
  const collection = collect(project, plan, {
    by,
    paths: (paths.length > 0 ? paths : [project.start]).map((path) => resolve(cwd, path)),
    progress: progress.update,
  });
  progress.clear();
  const { entries, skipped } = collection;
  const example = (what: string): string =>
    skipped
      .filter((each) => each.what === what)
      .map(({ file, reason }) => escapeControls(`; in ${file}, ${reason}`))[0] ?? '';
  if (entries.length === 0)
    throw new SetupError(`no entry or measure matches a file that can be read${example('the file')}`);
  if (by !== undefined && entries.every(({ records }) => records.every(({ when }) => !when)))
    throw new SetupError(`--by gives no date in any file${example('--by')}`);
  const stats = summarize(collection, by);
  host.stdout.write(
    format === 'json' ? formatStatsJson(stats) : formatStatsText(stats, styleOf(host, format).colour, all),
  );
  if (html !== undefined) saveFile(resolve(cwd, html), formatStatsHtml(stats, all));
  return EXIT_OK;
}
