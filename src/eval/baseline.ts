import { type Data, isObject, memberAt } from '../model/data.js';
import { escapeControls, listed } from '../model/wording.js';
import { displayPath } from '../sources/paths.js';
import { saveFile } from '../sources/save.js';
import { InfraError } from './finding.js';
import { changedSince, type Lineage, readLineage } from './lineage.js';
import { chanceOfDrop, type Tally } from './rates.js';
import { readStored } from './stored.js';
import { baselineFile, type Suite } from './suite/suite.js';

export interface Promoted extends Tally {
  readonly lineage: Lineage;
}

/** By the name of the case. */
export type Baseline = ReadonlyMap<string, Promoted>;

export interface Comparison {
  readonly promoted: Promoted;
  readonly chance: number;
  readonly isDrop: boolean;
  /** How that was decided, as a sentence. */
  readonly account: string;
}

const VERSION = 1;
const MIN_CHANCE = 0.05;
/** A chance of exactly 1 in 20 is not below it, however the logarithms round. */
const ROUNDING = 1e-9;

/** Throws a SetupError if it is damaged, since a run without it would pass for no reason. */
export function loadBaseline(suite: Suite, cwd: string): Baseline {
  const file = baselineFile(suite);
  const what = `the baseline ${escapeControls(displayPath(cwd, file))}`;
  const damaged = (): never => {
    throw new InfraError(`${what} is damaged; restore it, or delete it and run --promote again`);
  };
  const stored = readStored(file, what, VERSION, damaged);
  if (stored === undefined) return new Map();
  const cases = memberAt(stored, 'cases');
  const read = (data: Data): Promoted => {
    const [runs, passed, lineage] = [
      memberAt(data, 'runs'),
      memberAt(data, 'passed'),
      readLineage(memberAt(data, 'lineage')),
    ];
    const isTally = isCount(runs) && isCount(passed) && runs > 0 && passed <= runs;
    return isTally && lineage ? { runs, passed, lineage } : damaged();
  };
  return isObject(cases) ? new Map(Object.entries(cases).map(([name, data]) => [name, read(data)])) : damaged();
}

function isCount(data: Data): data is number {
  return typeof data === 'number' && Number.isInteger(data) && data >= 0 && data < 2 ** 24;
}

export function saveBaseline(suite: Suite, baseline: Baseline): void {
  saveFile(
    baselineFile(suite),
    `${JSON.stringify({ version: VERSION, cases: Object.fromEntries(baseline) }, null, 2)}\n`,
  );
}

export function compareToBaseline(promoted: Promoted, now: Tally, lineage: Lineage): Comparison {
  const chance = chanceOfDrop(promoted, now);
  const isDrop = chance < MIN_CHANCE - ROUNDING;
  const { date, commit } = promoted.lineage;
  const changes = changedSince(promoted.lineage, lineage);
  const account = [
    `the baseline of ${date.slice(0, 10)}${commit ? ` (commit ${commit.slice(0, 7)})` : ''} is ${promoted.passed} of ${promoted.runs}`,
    isDrop
      ? `${now.passed} of ${now.runs} is too large a drop to be chance`
      : `${now.passed} of ${now.runs} is no drop beyond chance`,
  ].join(', and ');
  const test = `Fisher's exact test, one-sided: p = ${Number(chance.toPrecision(2))}, and below ${MIN_CHANCE} fails`;
  return {
    promoted,
    chance,
    isDrop,
    account: `${account} (${test})${changes.length > 0 ? `; ${listed(changes)} changed since` : ''}`,
  };
}
