import { displayPath } from '../../files/paths.js';
import { saveFile } from '../../files/save.js';
import { type Data, isObject, memberAt, textAt } from '../../model/data.js';
import { cut, escapeControls, listed, show } from '../../model/wording.js';
import { InfraError } from './finding.js';
import { type CaseLineage, changedSince, readLineage } from './lineage.js';
import { chanceOfDrop, type Tally } from './rates.js';
import { readStored } from './stored.js';
import { baselineFile, type Suite } from './suite/suite.js';

export interface PromptTally extends Tally {
  /** Masked. A tally is found by this text, so a suite may reorder its prompts. */
  readonly prompt: string;
  /** The prompt's `vars` as JSON, if there are any. */
  readonly vars?: string | undefined;
}

export interface CaseBaseline extends Tally {
  readonly prompts: readonly PromptTally[];
  readonly lineage: CaseLineage;
}

/** By the name of the case. */
type SuiteBaseline = ReadonlyMap<string, CaseBaseline>;

export interface Comparison {
  readonly baseline: CaseBaseline;
  readonly chance: number;
  readonly isDrop: boolean;
  /** How `isDrop` was decided, as a sentence. */
  readonly explanation: string;
}

const VERSION = 1;
const MIN_CHANCE = 0.05;
/** Fewer passes in a row could be luck. */
const MIN_STEADY_RUNS = 3;
/** Keeps a chance of exactly MIN_CHANCE from failing through rounding. */
const EPSILON = 1e-9;

/** Throws an InfraError if the baseline is damaged, since a run without one could pass wrongly. */
export function loadBaseline(suite: Suite, cwd: string): SuiteBaseline {
  const file = baselineFile(suite);
  const what = `the baseline ${escapeControls(displayPath(cwd, file))}`;
  const damaged = (): never => {
    throw new InfraError(`${what} is damaged; restore it, or delete it and run --promote again`);
  };
  const stored = readStored(file, what, VERSION, damaged);
  if (stored === undefined) return new Map();
  const cases = memberAt(stored, 'cases');
  const readTally = (data: Data): Tally => {
    const [runs, passed] = [memberAt(data, 'runs'), memberAt(data, 'passed')];
    return isCount(runs) && isCount(passed) && runs > 0 && passed <= runs ? { runs, passed } : damaged();
  };
  const readPrompt = (data: Data): PromptTally => ({
    prompt: textAt(data, 'prompt') ?? '',
    vars: textAt(data, 'vars'),
    ...readTally(data),
  });
  const readCase = (data: Data): CaseBaseline => {
    const [lineage, prompts] = [readLineage(memberAt(data, 'lineage')), memberAt(data, 'prompts')];
    if (!lineage || !Array.isArray(prompts)) return damaged();
    return { ...readTally(data), lineage, prompts: prompts.map(readPrompt) };
  };
  if (!isObject(cases)) return damaged();
  return new Map(Object.entries(cases).map(([name, data]) => [name, readCase(migrateCase(data))]));
}

/** A baseline from version 0.1.0 has no tallies per prompt. */
function migrateCase(data: Data): Data {
  return isObject(data) ? { ...data, prompts: data.prompts ?? [] } : data;
}

function isCount(data: Data): data is number {
  return typeof data === 'number' && Number.isInteger(data) && data >= 0 && data < 2 ** 24;
}

export function saveBaseline(suite: Suite, baseline: SuiteBaseline): void {
  saveFile(
    baselineFile(suite),
    `${JSON.stringify({ version: VERSION, cases: Object.fromEntries(baseline) }, null, 2)}\n`,
  );
}

export function compareToBaseline(baseline: CaseBaseline, now: Tally, lineage: CaseLineage): Comparison {
  const chance = chanceOfDrop(baseline, now);
  const isDrop = chance < MIN_CHANCE - EPSILON;
  const { date, commit } = baseline.lineage;
  const changes = changedSince(baseline.lineage, lineage);
  const verdict = [
    `the baseline of ${date.slice(0, 10)}${commit ? ` (commit ${commit.slice(0, 7)})` : ''} is ${baseline.passed} of ${baseline.runs}`,
    isDrop
      ? `${now.passed} of ${now.runs} is too large a drop to be chance`
      : `${now.passed} of ${now.runs} is not a drop beyond chance`,
  ].join(', and ');
  const test = `Fisher's exact test, one-sided: p = ${Number(chance.toPrecision(2))}, and below ${MIN_CHANCE} fails`;
  return {
    baseline,
    chance,
    isDrop,
    explanation: `${verdict} (${test})${changes.length > 0 ? `; ${listed(changes)} changed since` : ''}`,
  };
}

/** One sentence for each prompt that always passed, and now never does. */
export function brokenPrompts(baseline: CaseBaseline, now: readonly PromptTally[]): string[] {
  return now.flatMap((tally, index) => {
    const old = baseline.prompts.find(({ prompt, vars }) => prompt === tally.prompt && vars === tally.vars);
    const isBroken =
      old && old.runs >= MIN_STEADY_RUNS && old.passed === old.runs && tally.runs > 0 && tally.passed === 0;
    return isBroken
      ? `${labelOf(tally, index)} passed ${old.passed} of ${old.runs} in the baseline, and now passes 0 of ${tally.runs}`
      : [];
  });
}

/** Prompts with `vars` often start alike, so the label shows the `vars` too. */
export function labelOf({ prompt, vars }: PromptTally, index: number): string {
  return `prompt ${index + 1} (${show(prompt, 60)}${vars ? ` with ${cut(vars, 60)}` : ''})`;
}
