// Picks the series to show without --all.

import { plural } from '../../model/wording.js';
import type { ChoiceSeries, NumberSeries, Stats } from './summarize.js';

type Series = NumberSeries | ChoiceSeries;

export function isNotable(series: Series): boolean {
  return 'min' in series && Boolean(series.sign ?? series.trend?.direction ?? series.outlier);
}

/** A measure counts as varying, since the user asked for it. */
function varies(series: Series): boolean {
  return series.source === 'measure' || ('min' in series ? series.min < series.max : series.counts.length > 1);
}

/** The series that vary, most informative first. */
export function rankedSeries({ entries }: Stats): Series[] {
  const depthOf = ({ name }: Series): number => name.split(/\.|\[/).length;
  const order = (series: Series): number[] => [
    -Number(series.source === 'measure'),
    -Number(isNotable(series)),
    depthOf(series),
    -Number(/score|total|verdict|status|words/i.test(series.name)),
  ];
  return entries
    .flatMap(({ numbers, choices }) => [...numbers, ...choices])
    .filter(varies)
    .map((series) => ({ series, keys: order(series) }))
    .sort((a, b) => a.keys.map((key, index) => key - (b.keys[index] as number)).find(Boolean) ?? 0)
    .map(({ series }) => series);
}

/** Keeps only the given series, in their original order. */
export function withOnly(stats: Stats, kept: readonly Series[]): Stats {
  const wanted = new Set(kept);
  const entries = stats.entries.map((entry) => ({
    ...entry,
    numbers: entry.numbers.filter((series) => wanted.has(series)),
    choices: entry.choices.filter((series) => wanted.has(series)),
  }));
  return { ...stats, entries: entries.filter(({ numbers, choices }) => numbers.length + choices.length > 0) };
}

/** One sentence, or none if all series are shown. */
export function describeLeftOut(stats: Stats, shown: number): string[] {
  const all = stats.entries.flatMap(({ numbers, choices }) => [...numbers, ...choices]);
  const varying = all.filter(varies).length;
  const parts = [
    ...(varying > shown ? [plural(varying - shown, 'more field')] : []),
    ...(all.length > varying ? [`${plural(all.length - varying, 'field')} seen once or with only one value`] : []),
  ];
  return parts.length > 0 ? [`--all also shows ${parts.join(', and ')}.`] : [];
}
