import { mkdirSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, resolve } from 'node:path';
import { type LocatingFlags, Locator } from '../../contract/locator.js';
import { cannotWrite } from '../../files/save.js';
import { escapeControls, listed } from '../../model/wording.js';
import { orUndefined } from '../../util/errors.js';
import { EXIT_ERROR, EXIT_FAILED, EXIT_OK, reportFailure } from '../exit.js';
import { Progress } from '../progress.js';
import { type Host, styleOf } from '../terminal.js';
import { formatEvalJson } from './report/json.js';
import { formatEvalJunit } from './report/junit.js';
import { formatCase, formatEvalSummary } from './report/text.js';
import { type CaseResult, failsRun } from './result.js';
import { promote, runSuites } from './run.js';
import type { EvalOptions } from './run-case.js';
import { findSuites } from './suite/find.js';
import { loadSuite } from './suite/load.js';

export interface EvalFlags extends LocatingFlags {
  readonly format: 'pretty' | 'json' | 'junit';
  readonly case?: readonly string[];
  readonly tag?: readonly string[];
  readonly jobs: number;
  readonly runs?: number;
  readonly keep?: boolean;
  readonly out?: string;
  readonly record?: boolean;
  readonly replay?: boolean;
  readonly promote?: boolean;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const REDRAW_MS = 500;

export async function runEval(paths: readonly string[], flags: EvalFlags, host: Host): Promise<number> {
  const stop = new AbortController();
  let interruptedBy: (typeof SIGNALS)[number] | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      interruptedBy ??= signal;
      stop.abort();
    });
  }
  try {
    return await runAndReport(paths, flags, host, stop);
  } catch (error) {
    if (!interruptedBy) return reportFailure(error, host);
    orUndefined(() => host.stderr.write('Interrupted. The agents were ended, and their workspaces removed.\n'));
    return 128 + constants.signals[interruptedBy];
  }
}

async function runAndReport(
  paths: readonly string[],
  flags: EvalFlags,
  host: Host,
  stop: AbortController,
): Promise<number> {
  const { cwd } = host;
  const locator = new Locator({ cwd, contract: flags.contract, root: flags.root });
  const suites = findSuites(paths, cwd, () => locator.contractFor().root).map((file) =>
    loadSuite(file, locator.contractFor(dirname(file)), cwd),
  );
  const options = optionsOf(flags, cwd);
  const isPretty = flags.format === 'pretty';
  const style = styleOf(host);
  const progress = new Progress(host, 'Trials done:');
  let counts: [number, number] = [0, 0];
  let lastSuite: string | undefined;
  const ticker = setInterval(() => progress.update(...counts), REDRAW_MS);
  const results = await runSuites(suites, { names: flags.case ?? [], tags: flags.tag ?? [] }, options, {
    stop,
    progress(...now) {
      counts = now;
    },
    caseEnded(result) {
      if (!isPretty) return;
      const { name } = result.suite;
      progress.clear();
      host.stdout.write(
        (name === lastSuite ? '' : `${lastSuite ? '\n' : ''}${escapeControls(name)}\n\n`) + formatCase(result, style),
      );
      lastSuite = name;
    },
  }).finally(() => {
    clearInterval(ticker);
    progress.clear();
  });
  host.stdout.write(
    { pretty: formatEvalSummary, json: formatEvalJson, junit: formatEvalJunit }[flags.format](results, style),
  );
  const exitCode = exitCodeOf(results);
  if (flags.promote) {
    const note =
      exitCode === EXIT_OK
        ? `Promoted to ${listed(promote(results, cwd))}`
        : 'Nothing was promoted, since the run did not pass';
    (isPretty ? host.stdout : host.stderr).write(`${escapeControls(note)}\n`);
  }
  return exitCode;
}

function optionsOf(
  { contract, root, record, replay, jobs, runs, keep = false, out }: EvalFlags,
  cwd: string,
): EvalOptions {
  const folder = out === undefined ? undefined : resolve(cwd, out);
  try {
    // Fail now, before any trial has cost money.
    if (folder !== undefined) mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw cannotWrite(out as string, error);
  }
  const locatingFlags = Object.entries({ contract, root }).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}`, value],
  );
  return {
    cwd,
    mode: record ? 'record' : replay ? 'replay' : 'live',
    jobs,
    runs,
    keepsWorkspaces: keep,
    out: folder,
    locatingFlags,
  };
}

function exitCodeOf(results: readonly CaseResult[]): number {
  const failing = results.filter(failsRun);
  if (failing.some(({ verdict }) => verdict === 'infra')) return EXIT_ERROR;
  return failing.length === 0 ? EXIT_OK : EXIT_FAILED;
}
