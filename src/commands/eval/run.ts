import { setMaxListeners } from 'node:events';
import { displayPath } from '../../files/paths.js';
import { escapeControls, show } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import { SetupError } from '../../util/errors.js';
import { suggestName } from '../../util/nearest.js';
import { suiteFolder } from './artifacts.js';
import { loadBaseline, saveBaseline } from './baseline.js';
import { allOrAbort, Pool } from './pool.js';
import type { CaseResult } from './result.js';
import { bandFor, type EvalOptions, type RunState, runCase } from './run-case.js';
import type { Case } from './suite/case.js';
import { baselineFile, type Suite, titleOf } from './suite/suite.js';

interface RunListener {
  /** Aborting ends every program, removes every workspace, and makes the run throw the abort reason. */
  readonly stop: AbortController;
  progress(done: number, total: number): void;
  /** Called in the order of the cases. */
  caseEnded(result: CaseResult): void;
}

/** The cases to run. An empty list does not filter. */
interface CaseFilter {
  readonly names: readonly string[];
  readonly tags: readonly string[];
}

export async function runSuites(
  suites: readonly Suite[],
  filter: CaseFilter,
  options: EvalOptions,
  listener: RunListener,
): Promise<CaseResult[]> {
  const isChosen = compileFilter(suites, filter);
  const { stop } = listener;
  const { cwd, jobs, out } = options;
  const chosen = suites.flatMap((suite) => {
    const suiteBaseline = loadBaseline(suite, cwd);
    const pairings = suite.cases
      .filter(isChosen)
      .flatMap((testCase) => suite.agents.map((agent) => ({ suite, testCase, agent })));
    return pairings.map((pairing) => ({ pairing, baseline: suiteBaseline.get(titleOf(pairing)) }));
  });
  let [done, total] = [0, chosen.reduce((sum, { pairing }) => sum + bandFor(pairing.testCase, options).runs, 0)];
  const state: RunState = {
    options,
    stop,
    programs: new Pool(jobs),
    outputs: out === undefined ? [] : [out, ...suites.map((suite) => suiteFolder(out, suite))],
    kept: [],
    trialEnded: () => listener.progress(++done, total),
  };
  setMaxListeners(0, stop.signal);
  listener.progress(done, total);
  // Each running case holds a copy of its inputs, so only `jobs` cases start at once.
  const casePool = new Pool(jobs);
  let reported: Promise<unknown> = Promise.resolve();
  const tasks = chosen.map(({ pairing, baseline }) => {
    const task = casePool.run(() => runCase(pairing, baseline, state));
    reported = reported
      .then(() => task)
      .then(
        (result) => {
          total -= result.band.runs - result.trials.length;
          listener.caseEnded(result);
        },
        () => {},
      );
    return task;
  });
  try {
    const results = await allOrAbort(tasks, stop);
    await reported;
    return results;
  } catch (error) {
    for (const scratch of state.kept) scratch.remove();
    throw error;
  }
}

function compileFilter(suites: readonly Suite[], { names, tags }: CaseFilter): (testCase: Case) => boolean {
  const cases = suites.flatMap((suite) => suite.cases);
  refuseUnknown(
    'case',
    names,
    cases.map(({ name }) => name),
  );
  refuseUnknown(
    'tag',
    tags,
    cases.flatMap((each) => each.tags),
  );
  const isChosen = (each: Case): boolean =>
    (names.length === 0 || names.includes(each.name)) &&
    (tags.length === 0 || tags.some((tag) => each.tags.includes(tag)));
  if (!cases.some(isChosen)) throw new SetupError('none of the named cases has such a tag');
  return isChosen;
}

function refuseUnknown(what: string, wanted: readonly string[], known: readonly string[]): void {
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new SetupError(
      escapeControls(`there is no ${what} ${show(unknown)}; ${suggestName(unknown, [...new Set(known)])}`),
    );
}

/** Stores the rates of the cases that passed, and keeps the other cases' old rates. Returns the files written. */
export function promote(results: readonly CaseResult[], cwd: string): string[] {
  return Array.from(
    groupBy(results, ({ suite }) => suite),
    ([suite, own]) => {
      const baseline = new Map(loadBaseline(suite, cwd));
      for (const result of own) {
        const { verdict, runs, passed, lineage, prompts } = result;
        if (lineage && verdict === 'pass') baseline.set(titleOf(result), { runs, passed, lineage, prompts });
      }
      saveBaseline(suite, baseline);
      return displayPath(cwd, baselineFile(suite));
    },
  );
}
