import { type Expression, type Node, unwrapped } from '../../expressions/syntax.js';
import { compareText } from '../../model/data.js';
import { toDouble } from '../../numbers/decimal.js';
import { isExact } from '../../numbers/exact.js';
import { groupBy } from '../../util/collections.js';
import { partitionPoint } from '../../util/lines.js';
import type { Cohort, Collection, Entrant, Observation, Source } from './collect.js';
import { outlierIn, type Point, type Spread, spreadOf, type Trend, trendOf } from './figures.js';

export interface NumberSeries extends Spread {
  readonly name: string;
  readonly source: Source;
  /** Of a measure. */
  readonly expression?: string | undefined;
  /** Set for a measure that is a difference, and always has this sign. */
  readonly sign?: 'above zero' | 'below zero' | undefined;
  readonly trend?: Trend | undefined;
  /** The value farthest from the rest, if it stands apart. */
  readonly outlier?: { readonly file: string; readonly value: number } | undefined;
  readonly points: readonly Point[];
  readonly values: readonly number[];
}

export interface ChoiceSeries {
  readonly name: string;
  readonly source: Source;
  readonly n: number;
  /** The commonest first. */
  readonly counts: readonly { readonly value: string; readonly count: number }[];
}

export interface Stopped {
  readonly name: string;
  readonly lastWritten: string;
  /** How many records had it, out of how many up to then. */
  readonly written: number;
  readonly outOf: number;
  readonly missingSince: number;
}

export interface CohortStats {
  readonly entry: string;
  readonly files: number;
  readonly records: number;
  readonly numbers: readonly NumberSeries[];
  readonly choices: readonly ChoiceSeries[];
  readonly stopped: readonly Stopped[];
}

export interface Stats {
  readonly by: string | null;
  readonly entries: readonly CohortStats[];
  readonly skipped: Collection['skipped'];
}

const MAX_LABELS = 8;

export function summarize({ cohorts, skipped }: Collection, by: string | undefined): Stats {
  return { by: by ?? null, entries: cohorts.map(statsOfCohort), skipped };
}

function statsOfCohort(cohort: Cohort): CohortStats {
  const { glob, entrants, measures } = cohort;
  const inOrder = entrants.toSorted((a, b) => (a.when?.time ?? 0) - (b.when?.time ?? 0));
  const readings = inOrder.flatMap(({ readings, when, file }) =>
    readings.map((reading) => ({ ...reading, when, file })),
  );
  const order = (source: Source): number => ['measure', 'prose', 'field'].indexOf(source);
  const series = [...groupBy(readings, ({ source, name }) => `${source} ${name}`).values()].sort(
    (a, b) => order(a[0].source) - order(b[0].source),
  );
  const numbers = series.flatMap((all): NumberSeries[] => {
    const [{ name, source }] = all;
    const found = all.flatMap(({ data, when, file }) => (isExact(data) ? { value: toDouble(data), when, file } : []));
    if (found.length === 0) return [];
    const values = found.map(({ value }) => value);
    const spread = spreadOf(values);
    const far = found[outlierIn(values) ?? -1];
    const points = found.flatMap(({ value, when }) => (when ? { ...when, value } : []));
    const expression = source === 'measure' ? measures.get(name)?.expression : undefined;
    return [
      {
        name,
        source,
        expression: expression?.text,
        ...spread,
        sign: expression && signOf(expression, spread),
        trend: trendOf(points),
        outlier: far && { file: far.file, value: far.value },
        points,
        values,
      },
    ];
  });
  const dated = inOrder.filter(({ when }) => when);
  return {
    entry: glob,
    files: new Set(entrants.map(({ file }) => file)).size,
    records: entrants.length,
    numbers,
    choices: series.flatMap((all) => choicesIn(all, cohort)),
    stopped: stoppedIn(dated),
  };
}

function signOf({ node }: Expression, { n, min, max }: Spread): NumberSeries['sign'] {
  const isDifference = (part: Node): boolean => {
    const inner = unwrapped(part);
    if (inner.kind === 'call')
      return inner.name === 'daysBetween' || (inner.name === 'round' && isDifference(inner.args[0] as Node));
    return (
      inner.kind === 'binary' && (inner.operator === '-' || ('*/'.includes(inner.operator) && isDifference(inner.left)))
    );
  };
  if (!isDifference(node) || n < 2) return undefined;
  return min > 0 ? 'above zero' : max < 0 ? 'below zero' : undefined;
}

/** A field that `enums` names, a flag, a measure, or text that keeps to a few short labels. */
function choicesIn(all: readonly [Observation, ...Observation[]], { enums }: Cohort): ChoiceSeries[] {
  const [{ name, source }] = all;
  const labels = all.map(({ data }) => data).filter((data) => typeof data === 'string' || typeof data === 'boolean');
  const counts = Array.from(groupBy(labels, String), ([value, { length }]) => ({ value, count: length })).sort(
    (a, b) => b.count - a.count || compareText(a.value, b.value),
  );
  const isDeclared =
    source === 'measure' ||
    [...enums].some((path) => `.${name}`.endsWith(`.${path}`)) ||
    typeof labels[0] === 'boolean';
  const looksChosen =
    counts.length > 1 &&
    counts.length <= Math.min(MAX_LABELS, labels.length / 2) &&
    counts.every(({ value }) => /^\p{L}\S{0,29}$/u.test(value));
  return labels.length > 0 && (isDeclared || looksChosen) ? [{ name, source, n: labels.length, counts }] : [];
}

/** Fields and sections that most records had until some date, and that the two or more records since all lack. */
function stoppedIn(dated: readonly Entrant[]): Stopped[] {
  const having = groupBy(
    dated.flatMap(({ written, when }) => Array.from(written, (name) => ({ name, when }))),
    ({ name }) => name,
  );
  const stopped = [...having].flatMap(([name, all]): Stopped[] => {
    const last = all.at(-1)?.when as NonNullable<Entrant['when']>;
    const outOf = partitionPoint(dated, ({ when }) => (when?.time ?? 0) <= last.time);
    const missingSince = dated.length - outOf;
    const isChance = all.length < 2 || missingSince < 2 || (1 - all.length / outOf) ** missingSince > 0.05;
    return isChance ? [] : [{ name, lastWritten: last.label, written: all.length, outOf, missingSince }];
  });
  return stopped.filter(
    ({ name }) => !stopped.some((outer) => name.startsWith(`${outer.name}.`) || name.startsWith(`${outer.name}[`)),
  );
}
