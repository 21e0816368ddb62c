import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Option } from 'commander';
import { isRefusedChange } from '../../directives/index.js';
import type { Outcome } from '../../engine/check.js';
import type { Plan } from '../../engine/plan/plan.js';
import type { Shard } from '../../engine/plan/shard.js';
import type { CheckSettings } from '../../engine/project.js';
import { displayPath } from '../../files/paths.js';
import { cannotWrite } from '../../files/save.js';
import { HELPER_ARGUMENT } from '../../launch/helper-argument.js';
import { isError, type Stage } from '../../model/finding.js';
import { escapeControls, listed } from '../../model/wording.js';
import { jobSummary } from '../../report/github.js';
import { FORMATTERS, type FormatterName } from '../../report/index.js';
import { SetupError } from '../../util/errors.js';
import { withCalls } from '../calls.js';
import {
  CALLS_OPTION,
  CHECK_EXIT_CODES,
  CONTRACT_OPTIONS,
  type CommandDefinition,
  type Invocation,
  refuseArgument,
  TODAY_OPTION,
  VAR_OPTION,
} from '../define.js';
import { EXIT_FAILED, EXIT_OK } from '../exit.js';
import { Progress } from '../progress.js';
import { type Host, isTerminal, styleOf } from '../terminal.js';
import { fixAndCheck } from './fix.js';
import { type FileSelection, selectFiles } from './select.js';

interface CheckFlags extends FileSelection {
  readonly format?: FormatterName;
  readonly failOn: 'error' | 'warning' | 'skipped' | 'never';
  readonly stage: Stage;
  readonly shard?: Shard;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  readonly calls?: string;
  readonly baseline: boolean;
  readonly quiet?: boolean;
  readonly allowEmpty?: boolean;
}

export const checkCommand: CommandDefinition<CheckFlags> = {
  name: 'check',
  description: 'check files and folders against the nearest contract',
  argument: new Argument('[paths...]', 'files or folders (default: this folder)'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--format <name>', 'pretty on a terminal, plain otherwise').choices(Object.keys(FORMATTERS)),
    new Option('--fail-on <what>', 'what makes the exit code 1')
      .choices(['error', 'warning', 'skipped', 'never'])
      .default('error'),
    new Option('--stage <stage>', '"write" leaves out the rules for finished work')
      .choices(['finish', 'write'])
      .default('finish'),
    new Option('--staged', "check what is staged in git's index, and the rules that read it").conflicts('stdinPath'),
    new Option(
      '--since <ref>',
      'check what differs from the merge base with this ref, and the rules that read it',
    ).conflicts(['staged', 'stdinPath']),
    new Option(
      '--pre-commit',
      'for the pre-commit framework: --staged in a commit, and else the paths as changes',
    ).conflicts(['staged', 'since', 'stdinPath', 'fix']),
    new Option('--before <dir>', 'take the earlier version from this folder (default: HEAD)').conflicts([
      'staged',
      'since',
      'preCommit',
    ]),
    new Option('--allow-changes', 'skip keep, frozen, editable, transitions and append_only'),
    new Option('--fix', 'write the right value wherever it is certain').conflicts(['staged', 'stdinPath']),
    new Option('--shard <k/n>', 'check only part k of n, as in 2/4').argParser(parseShard).conflicts('fix'),
    new Option('--dry-run', 'with --fix: print a diff, and write nothing'),
    CALLS_OPTION,
    new Option('--no-baseline', 'also report the findings that are in the baseline'),
    new Option('--stdin-path <path>', 'check standard input as if it were this file'),
    TODAY_OPTION,
    VAR_OPTION,
    new Option('-q, --quiet', 'print only the findings that fail the run'),
    new Option('--allow-empty', 'pass even if no rule applied to anything'),
  ],
  exitCodes: CHECK_EXIT_CODES,
  run: runCheck,
};

function runCheck({ args: paths, flags, project: onDisk, host }: Invocation<CheckFlags>): number {
  const { cwd } = host;
  const format = flags.format ?? (isTerminal(host.stdout) ? 'pretty' : 'plain');
  const progress = new Progress(host, 'Checking');
  if (flags.dryRun && !flags.fix)
    throw new SetupError('--dry-run belongs to --fix; without that, check writes nothing');
  const { plan, project: selected } = selectFiles(paths, flags, onDisk, host);
  for (const [folder, reason] of plan.unreadable ?? [])
    host.stderr.write(
      `${escapeControls(`notice: the folder ${displayPath(cwd, folder)} is skipped, since it cannot be read: ${reason}`)}\n`,
    );
  if (!flags.allowEmpty && plan.isEmpty) throw nothingToCheckError(plan, cwd);
  const project = withCalls(selected, plan, flags.calls);
  const settings: CheckSettings = {
    stage: flags.stage,
    shard: flags.shard,
    helper: { script: join(__dirname, 'contract.cjs'), argument: HELPER_ARGUMENT },
    usesBaseline: flags.baseline,
    keepsSource: format === 'pretty',
    findsFixes: true,
    findsMisspelt: true,
    progress: progress.update,
  };
  const { outcome, lines } = flags.fix
    ? fixAndCheck(project, plan, settings, flags.dryRun === true)
    : { outcome: project.check(plan, settings), lines: [] };
  progress.clear();
  // The other formats are for programs, which expect only the report on standard output.
  const isForPeople = format === 'pretty' || format === 'plain';
  (isForPeople ? host.stdout : host.stderr).write(lines.map((line) => `${line}\n`).join(''));
  // Only the summary says why a run fails on skips.
  const quiet = flags.quiet === true && !(flags.failOn === 'skipped' && outcome.skips.length > 0);
  const style = { ...(format === 'pretty' ? styleOf(host) : { colour: false, width: 0 }), quiet };
  const shown = flags.quiet && flags.failOn !== 'warning' ? withoutWarnings(outcome) : outcome;
  host.stdout.write(FORMATTERS[format](shown, style));
  if (isForPeople && (flags.staged || flags.preCommit) && outcome.report.findings.some(isRefusedChange))
    host.stdout.write('If you mean to change this, commit with CONTRACT_ALLOW_CHANGES=1 in the environment.\n');
  if (format === 'github' && process.env.GITHUB_STEP_SUMMARY)
    addJobSummary(process.env.GITHUB_STEP_SUMMARY, shown, host);

  const { errors, warnings, skipped = 0 } = outcome.report.summary;
  const failures = { error: errors, warning: errors + warnings, skipped: errors + skipped, never: 0 };
  return failures[flags.failOn] > 0 ? EXIT_FAILED : EXIT_OK;
}

/** A container may set the variable but lack the file. That failure must not hide the verdict. */
function addJobSummary(file: string, outcome: Outcome, host: Host): void {
  try {
    appendFileSync(file, jobSummary(outcome));
  } catch (error) {
    host.stderr.write(`notice: ${cannotWrite('the job summary', error).message}\n`);
  }
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : refuseArgument('like 2/4: part 2 of 4, counting from 1');
}

function nothingToCheckError({ jobs }: Plan, cwd: string): SetupError {
  const described = [...new Set(jobs.map(({ contractRoot }) => contractRoot.contract))].map(
    ({ file, files, folders }) => {
      const globs = [...files, ...folders].map(({ glob }) => glob.text);
      return escapeControls(
        `${displayPath(cwd, file)} ${globs.length > 0 ? `covers ${listed(globs, 'and', 8)}` : 'has no entries'}`,
      );
    },
  );
  const advice = 'Fixtures are checked only when one is named. If nothing to check is fine, pass --allow-empty.';
  return new SetupError(['no rule applied to anything', ...described, advice].join('\n'));
}

function withoutWarnings(outcome: Outcome): Outcome {
  const { report } = outcome;
  return { ...outcome, report: { ...report, findings: report.findings.filter(isError) } };
}
