import { appendFileSync } from 'node:fs';
import type * as Os from 'node:os';
import { join, resolve } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import type { LocatingFlags } from '../../contract/resolve.js';
import type { CheckOptions } from '../../engine/check.js';
import { check, type Outcome } from '../../engine/check.js';
import { isEmpty, type Plan, planChecks } from '../../engine/plan/plan.js';
import { type Shard, shardOf } from '../../engine/plan/shard.js';
import { threadedRunner } from '../../engine/run/threads.js';
import { utcToday } from '../../expressions/functions/dates.js';
import { disk } from '../../files/disk.js';
import { overlay } from '../../files/overlay.js';
import { displayPath } from '../../files/paths.js';
import { cannotWrite } from '../../files/save.js';
import { targetKind } from '../../files/source.js';
import { HELPER_ARGUMENT } from '../../launch/helper-argument.js';
import type { Stage } from '../../model/finding.js';
import { isError } from '../../model/finding.js';
import { escapeControls, listed } from '../../model/wording.js';
import { jobSummary } from '../../report/github.js';
import { FORMATTERS, type FormatterName } from '../../report/index.js';
import { SetupError } from '../../util/errors.js';
import { transcriptFrom } from '../calls.js';
import { DOES_NOT_HOLD, HOLDS } from '../exit.js';
import { Progress } from '../progress.js';
import { isTerminal, outputWidth, readStdin, STDERR, STDOUT, usesColour, write } from '../terminal.js';
import { fixAndCheck } from './fix.js';
import { planPreCommit, planSince, planStaged } from './git-changes.js';

export interface CheckFlags extends LocatingFlags {
  readonly format?: FormatterName;
  readonly failOn: 'error' | 'warning' | 'skipped' | 'never';
  readonly stage: Stage;
  readonly staged?: boolean;
  readonly preCommit?: boolean;
  readonly since?: string;
  readonly shard?: Shard;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  readonly calls?: string;
  readonly baseline: boolean;
  readonly stdinPath?: string;
  readonly today?: string;
  readonly quiet?: boolean;
  readonly allowEmpty?: boolean;
}

export function runCheck(paths: readonly string[], flags: CheckFlags): number {
  const cwd = process.cwd();
  const format = flags.format ?? (isTerminal(STDOUT) ? 'pretty' : 'plain');
  const progress = new Progress('Checking');
  if (flags.dryRun && !flags.fix)
    throw new SetupError('--dry-run belongs to --fix; without that, check writes nothing');
  const whole = planFor(paths, flags, cwd);
  for (const [folder, reason] of whole.unreadable ?? [])
    write(
      STDERR,
      `${escapeControls(`notice: the folder ${displayPath(cwd, folder)} is skipped, since it cannot be read: ${reason}`)}\n`,
    );
  if (!flags.allowEmpty && isEmpty(whole)) throw nothingToCheck(whole, cwd);
  const threaded = threadedRunner(helpersFor, join(__dirname, 'contract.cjs'), HELPER_ARGUMENT);
  const { plan, runner } = flags.shard ? shardOf(whole, flags.shard, threaded) : { plan: whole, runner: threaded };

  const options: CheckOptions = {
    cwd,
    stage: flags.stage,
    today: flags.today ?? utcToday(),
    runner,
    usesBaseline: flags.baseline,
    keepsSource: format === 'pretty',
    transcript: transcriptFrom(flags.calls, plan, cwd),
    findsFixes: true,
    findsMisspelt: true,
    progress: (done, total) => progress.update(done, total),
  };
  const { outcome, lines } = flags.fix
    ? fixAndCheck(plan, options, flags.dryRun === true)
    : { outcome: check(plan, options), lines: [] };
  progress.clear();
  // A program reads the other formats, and expects nothing else on standard output.
  write(format === 'pretty' || format === 'plain' ? STDOUT : STDERR, lines.map((line) => `${line}\n`).join(''));
  const isPretty = format === 'pretty';
  // Only the summary says why a run fails on skips.
  const quiet = flags.quiet === true && !(flags.failOn === 'skipped' && outcome.skips.length > 0);
  const style = { colour: isPretty && usesColour(), width: isPretty ? outputWidth() : 0, quiet };
  const shown = flags.quiet && flags.failOn !== 'warning' ? withoutWarnings(outcome) : outcome;
  write(STDOUT, FORMATTERS[format](shown, style));
  if (format === 'github' && process.env.GITHUB_STEP_SUMMARY) addJobSummary(process.env.GITHUB_STEP_SUMMARY, shown);

  const { errors, warnings, skipped = 0 } = outcome.report.summary;
  const failures = { error: errors, warning: errors + warnings, skipped: errors + skipped, never: 0 };
  return failures[flags.failOn] > 0 ? DOES_NOT_HOLD : HOLDS;
}

/** A container may have the variable and not the file, which must not hide the verdict. */
function addJobSummary(file: string, outcome: Outcome): void {
  try {
    appendFileSync(file, jobSummary(outcome));
  } catch (error) {
    write(STDERR, `notice: ${cannotWrite('the job summary', error).message}\n`);
  }
}

const TARGETS_PER_HELPER = 2500;
const MAX_HELPERS = 3;
/**
 * V8 compiles on a second core during each thread's first seconds. Only a longer run gains from a thread on every
 * core.
 */
const LONG_RUN = 40_000;

function helpersFor(targets: number): number {
  const asked = Number(process.env.CONTRACT_THREADS);
  if (asked >= 1) return Math.min(asked, 64) - 1;
  if (targets < TARGETS_PER_HELPER) return 0;
  const cores = (require('node:os') as typeof Os).availableParallelism();
  const threads = targets < LONG_RUN ? Math.floor(cores / 2) : cores;
  return Math.min(threads - 1, MAX_HELPERS, Math.floor(targets / TARGETS_PER_HELPER));
}

function planFor(paths: readonly string[], flags: CheckFlags, cwd: string): Plan {
  const { contract, root, staged, since, stdinPath } = flags;
  if (flags.preCommit) return planPreCommit(paths, flags, cwd);
  if (staged) return planStaged(paths, flags, cwd);
  if (since !== undefined) return planSince(since, paths, flags, cwd);
  const request = { source: disk, cwd, paths, contract, root, cache: new CodeCache() };
  if (stdinPath === undefined) return planChecks(request);
  if (paths.length > 0) throw new SetupError('--stdin-path checks one file; leave out the other paths');
  const file = resolve(cwd, stdinPath);
  if (targetKind(disk, file) === 'folder')
    throw new SetupError(`--stdin-path names a file, and ${escapeControls(stdinPath)} is a folder`);
  return planChecks({ ...request, source: overlay(disk, new Map([[file, readStdin()]])), paths: [stdinPath] });
}

function nothingToCheck({ jobs }: Plan, cwd: string): SetupError {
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
  return {
    ...outcome,
    report: { ...report, findings: report.findings.filter(isError) },
  };
}
