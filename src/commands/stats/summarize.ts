import { type Expression, type Node, unwrapped } from '../../expressions/syntax.js';
import { compareText } from '../../model/data.js';
import { toDouble } from '../../numbers/decimal.js';
import { isExact } from '../../numbers/exact.js';
import { groupBy } from '../../util/collections.js';
import { partitionPoint } from '../../util/lines.js';
import type { Collection, EntryData, Observation, RecordData, SeriesSource } from './collect.js';
import { outlierIn, type Point, type Spread, spreadOf, type Trend, trendOf } from './figures.js';

export interface NumberSeries extends Spread {
  readonly name: string;
  readonly source: SeriesSource;
  /** Set for a measure. */
  readonly expression?: string | undefined;
  /** Set for a measure that is a difference, and always has this sign. */
  readonly sign?: 'above zero' | 'below zero' | undefined;
  readonly trend?: Trend | undefined;
  readonly outlier?: { readonly file: string; readonly value: number } | undefined;
  readonly points: readonly Point[];
  readonly values: readonly number[];
}

export interface ChoiceSeries {
  readonly name: string;
  readonly source: SeriesSource;
  readonly n: number;
  /** Most frequent first. */
  readonly counts: readonly { readonly value: string; readonly count: number }[];
}

interface StoppedField {
  readonly name: string;
  readonly lastWritten: string;
  /** `written` of the `outOf` records up to `lastWritten` had the field. */
  readonly written: number;
  readonly outOf: number;
  readonly missingSince: number;
}

export interface EntryStats {
  readonly entry: string;
  readonly files: number;
  readonly records: number;
  readonly numbers: readonly NumberSeries[];
  readonly choices: readonly ChoiceSeries[];
  readonly stopped: readonly StoppedField[];
}

export interface Stats {
  readonly by: string | null;
  readonly entries: readonly EntryStats[];
  readonly skipped: Collection['skipped'];
}

const MAX_LABELS = 8;

export function summarize({ entries, skipped }: Collection, by: string | undefined): Stats {
  return { by: by ?? null, entries: entries.map(statsOfEntry), skipped };
}

function statsOfEntry(entryData: EntryData): EntryStats {
  const { glob, records, measures } = entryData;
  const inOrder = records.toSorted((a, b) => (a.when?.time ?? 0) - (b.when?.time ?? 0));
  const observations = inOrder.flatMap(({ observations, when, file }) =>
    observations.map((observation) => ({ ...observation, when, file })),
  );
  const order = (source: SeriesSource): number => ['measure', 'prose', 'field'].indexOf(source);
  const series = [...groupBy(observations, ({ source, name }) => `${source} ${name}`).values()].sort(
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
    files: new Set(records.map(({ file }) => file)).size,
    records: records.length,
    numbers,
    choices: series.flatMap((all) => choicesIn(all, entryData)),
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

/** Counts the labels of a field that `enums` names, a boolean, a measure, or text with a few short values. */
function choicesIn(all: readonly [Observation, ...Observation[]], { enums }: EntryData): ChoiceSeries[] {
  const [{ name, source }] = all;
  const labels = all.map(({ data }) => data).filter((data) => typeof data === 'string' || typeof data === 'boolean');
  const counts = Array.from(groupBy(labels, String), ([value, { length }]) => ({ value, count: length })).sort(
    (a, b) => b.count - a.count || compareText(a.value, b.value),
  );
  const isDeclared =
    source === 'measure' ||
    [...enums].some((path) => `.${name}`.endsWith(`.${path}`)) ||
    typeof labels[0] === 'boolean';
  const looksLikeEnum =
    counts.length > 1 &&
    counts.length <= Math.min(MAX_LABELS, labels.length / 2) &&
    counts.every(({ value }) => /^\p{L}\S{0,29}$/u.test(value));
  return labels.length > 0 && (isDeclared || looksLikeEnum) ? [{ name, source, n: labels.length, counts }] : [];
}

/** Fields and sections that most records had until some date, and that all later records (two or more) lack. */
function stoppedIn(dated: readonly RecordData[]): StoppedField[] {
  const byName = groupBy(
    dated.flatMap(({ written, when }) => Array.from(written, (name) => ({ name, when }))),
    ({ name }) => name,
  );
  const stopped = [...byName].flatMap(([name, all]): StoppedField[] => {
    const last = all.at(-1)?.when as NonNullable<RecordData['when']>;
    const outOf = partitionPoint(dated, ({ when }) => (when?.time ?? 0) <= last.time);
    const missingSince = dated.length - outOf;
    const isChance = all.length < 2 || missingSince < 2 || (1 - all.length / outOf) ** missingSince > 0.05;
    return isChance ? [] : [{ name, lastWritten: last.label, written: all.length, outOf, missingSince }];
  });
  return stopped.filter(
    ({ name }) => !stopped.some((outer) => name.startsWith(`${outer.name}.`) || name.startsWith(`${outer.name}[`)),
  );
}
