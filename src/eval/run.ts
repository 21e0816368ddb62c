import { setMaxListeners } from 'node:events';
import { SetupError } from '../model/errors.js';
import { suggestName } from '../model/nearest.js';
import { groupBy } from '../model/sequence.js';
import { escapeControls, show } from '../model/wording.js';
import { displayPath } from '../sources/paths.js';
import { suiteFolder } from './artifacts.js';
import { loadBaseline, saveBaseline } from './baseline.js';
import { allOrNothing, Pool } from './pool.js';
import type { CaseResult } from './result.js';
import { bandFor, type EvalOptions, type RunState, runCase } from './run-case.js';
import { baselineFile, type Suite } from './suite/suite.js';

export interface Watcher {
  /** Ends every program, removes every workspace, and makes the run throw its reason. */
  readonly stop: AbortController;
  progress(done: number, total: number): void;
  /** Called in the order of the cases. */
  caseEnded(result: CaseResult): void;
}

/** Runs the named cases of the suites, or all of them. */
export async function runSuites(
  suites: readonly Suite[],
  names: readonly string[],
  options: EvalOptions,
  watcher: Watcher,
): Promise<CaseResult[]> {
  refuseUnknown(suites, names);
  const { stop } = watcher;
  const { cwd, jobs, out } = options;
  const chosen = suites.flatMap((suite) => {
    const baseline = loadBaseline(suite, cwd);
    const cases = suite.cases.filter(({ name }) => names.length === 0 || names.includes(name));
    return cases.map((testCase) => ({ suite, testCase, promoted: baseline.get(testCase.name) }));
  });
  let [done, total] = [0, chosen.reduce((sum, { testCase }) => sum + bandFor(testCase, options).runs, 0)];
  const shared: RunState = {
    options,
    stop,
    programs: new Pool(jobs),
    outputs: out === undefined ? [] : [out, ...suites.map((suite) => suiteFolder(out, suite))],
    kept: [],
    trialEnded: () => watcher.progress(++done, total),
  };
  setMaxListeners(0, stop.signal);
  watcher.progress(done, total);
  // Each running case holds a copy of its inputs, so only `jobs` cases start at once.
  const begun = new Pool(jobs);
  let reported: Promise<unknown> = Promise.resolve();
  const tasks = chosen.flatMap(({ suite, testCase, promoted }) => {
    const task = begun.run(() => runCase(suite, testCase, promoted, shared));
    reported = reported
      .then(() => task)
      .then(
        (result) => {
          total -= result.band.runs - result.trials.length;
          watcher.caseEnded(result);
        },
        () => {},
      );
    return task;
  });
  try {
    const results = await allOrNothing(tasks, stop);
    await reported;
    return results;
  } catch (error) {
    for (const scratch of shared.kept) scratch.remove();
    throw error;
  }
}

function refuseUnknown(suites: readonly Suite[], names: readonly string[]): void {
  const known = [...new Set(suites.flatMap(({ cases }) => cases.map(({ name }) => name)))];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new SetupError(escapeControls(`there is no case ${show(unknown)}; ${suggestName(unknown, known)}`));
}

/** Stores the rates of the cases that ran, and keeps those of the others. Gives the files that it wrote. */
export function promote(results: readonly CaseResult[], cwd: string): string[] {
  return Array.from(
    groupBy(results, ({ suite }) => suite),
    ([suite, own]) => {
      const baseline = new Map(loadBaseline(suite, cwd));
      for (const { name, runs, passed, lineage } of own) if (lineage) baseline.set(name, { runs, passed, lineage });
      saveBaseline(suite, baseline);
      return displayPath(cwd, baselineFile(suite));
    },
  );
}
