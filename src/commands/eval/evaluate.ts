import { mkdirSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, resolve } from 'node:path';
import { Contracts } from '../../contract/discover.js';
import type { LocatingFlags } from '../../contract/resolve.js';
import { requireContract } from '../../contract/resolve.js';
import { disk } from '../../files/disk.js';
import { cannotWrite } from '../../files/save.js';
import { escapeControls, listed } from '../../model/wording.js';
import { quietly } from '../../util/errors.js';
import { COULD_NOT_RUN, DOES_NOT_HOLD, HOLDS, reportFailure } from '../exit.js';
import { Progress } from '../progress.js';
import { outputWidth, STDERR, STDOUT, usesColour, write } from '../terminal.js';
import {
  type CaseResult,
  type EvalOptions,
  failsRun,
  findSuites,
  formatCase,
  formatEvalJson,
  formatEvalJunit,
  formatEvalSummary,
  loadSuite,
  promote,
  runSuites,
} from './index.js';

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

/** This is a separate chunk with its own copies of the error classes, so it must report its own failures. */
export async function runEval(paths: readonly string[], flags: EvalFlags): Promise<number> {
  const stop = new AbortController();
  let interruptedBy: (typeof SIGNALS)[number] | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      interruptedBy ??= signal;
      stop.abort();
    });
  }
  try {
    return await evaluate(paths, flags, stop);
  } catch (error) {
    if (!interruptedBy) return reportFailure(error);
    quietly(() => write(STDERR, 'Interrupted. The agents were ended, and their workspaces removed.\n'));
    return 128 + constants.signals[interruptedBy];
  }
}

async function evaluate(paths: readonly string[], flags: EvalFlags, stop: AbortController): Promise<number> {
  const cwd = process.cwd();
  const files = findSuites(
    paths,
    cwd,
    () => requireContract(new Contracts(disk, cwd), resolve(cwd, flags.root ?? '.'), flags).root,
  );
  const suites = files.map((file) =>
    loadSuite(file, requireContract(new Contracts(disk, cwd), resolve(cwd, flags.root ?? dirname(file)), flags), cwd),
  );
  const options = optionsOf(flags, cwd);
  const isPretty = flags.format === 'pretty';
  const style = { colour: usesColour(), width: outputWidth() };
  const progress = new Progress('Trials done:');
  let counts: [number, number] = [0, 0];
  let titled: string | undefined;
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
      write(
        STDOUT,
        (name === titled ? '' : `${titled ? '\n' : ''}${escapeControls(name)}\n\n`) + formatCase(result, style),
      );
      titled = name;
    },
  }).finally(() => {
    clearInterval(ticker);
    progress.clear();
  });
  write(
    STDOUT,
    { pretty: formatEvalSummary, json: formatEvalJson, junit: formatEvalJunit }[flags.format](results, style),
  );
  const exitCode = exitCodeOf(results);
  if (flags.promote) {
    const note =
      exitCode === HOLDS
        ? `Promoted to ${listed(promote(results, cwd))}`
        : 'Nothing was promoted, since the run did not pass';
    write(isPretty ? STDOUT : STDERR, `${escapeControls(note)}\n`);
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
    keeps: keep,
    out: folder,
    locatingFlags,
  };
}

function exitCodeOf(results: readonly CaseResult[]): number {
  const failing = results.filter(failsRun);
  if (failing.some(({ verdict }) => verdict === 'infra')) return COULD_NOT_RUN;
  return failing.length === 0 ? HOLDS : DOES_NOT_HOLD;
}
