import { partitionPoint } from '../../util/lines.js';

// Plain statistics. Doubles are fine here, since no verdict depends on them.

export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

export interface Spread {
  readonly n: number;
  readonly min: number;
  readonly median: number;
  readonly mean: number;
  readonly max: number;
  /** The sample standard deviation. */
  readonly stdev: number;
  readonly histogram: readonly Bin[];
}

export interface Point {
  readonly time: number;
  readonly label: string;
  readonly value: number;
}

export interface Trend {
  /** `early` and `late` are the medians of the first and second half. */
  readonly early: number;
  readonly late: number;
  /** Spearman's rank correlation between time and value. */
  readonly correlation: number;
  readonly direction: 'rising' | 'falling' | null;
}

const BINS = 10;
const MIN_FOR_OUTLIER = 8;

/** Rounds away floating-point noise. */
function denoise(value: number): number {
  return Number(value.toPrecision(12));
}

function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return denoise(((sorted[(sorted.length - 1) >> 1] as number) + (sorted[sorted.length >> 1] as number)) / 2);
}

function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function spreadOf(values: readonly number[]): Spread {
  const { length: n } = values;
  const [min, max] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b))) as [number, number];
  const mean = sumOf(values) / n;
  const stdev = Math.sqrt(sumOf(values.map((value) => (value - mean) ** 2)) / Math.max(1, n - 1));
  // Integers in a short range get a bin each. Otherwise some bins could never be filled.
  const hasIntegerBins = values.every(Number.isInteger) && max - min < BINS;
  const counts: number[] = Array(hasIntegerBins ? max - min + 1 : min === max ? 1 : BINS).fill(0);
  const step = hasIntegerBins ? 1 : (max - min) / counts.length;
  for (const value of values) {
    const bin = Math.min(counts.length - 1, Math.floor(denoise((value - min) / step)) || 0);
    counts[bin] = (counts[bin] as number) + 1;
  }
  const histogram = counts.map((count, bin) => ({
    from: denoise(min + bin * step),
    to: denoise(min + (hasIntegerBins ? bin : bin + 1) * step),
    count,
  }));
  return { n, min, median: medianOf(values), mean: denoise(mean), max, stdev: denoise(stdev), histogram };
}

/** The index of the farthest value beyond Tukey's outer fences. Many such values are a long tail, not outliers. */
export function outlierIn(values: readonly number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  const [low = 0, high = 0] = [0.25, 0.75].map((share) => sorted[Math.floor(share * sorted.length)]);
  const distance = (value: number): number => Math.max(low - value, value - high);
  const far = values.filter((value) => distance(value) > 3 * (high - low));
  if (
    values.length < MIN_FOR_OUTLIER ||
    high === low ||
    far.length === 0 ||
    far.length > Math.max(1, values.length / 100)
  )
    return undefined;
  return values.indexOf(far.reduce((a, b) => (distance(b) > distance(a) ? b : a)));
}

/** Ranks centred on zero. Equal values share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map(
    (value) =>
      (partitionPoint(sorted, (each) => each < value) +
        partitionPoint(sorted, (each) => each <= value) -
        values.length) /
      2,
  );
}

/** `points` must be sorted by time. Undefined if they all have the same time. */
export function trendOf(points: readonly Point[]): Trend | undefined {
  const { length } = points;
  if (points[0]?.time === points.at(-1)?.time) return undefined;
  const values = points.map(({ value }) => value);
  const [x, y] = [ranksOf(points.map(({ time }) => time)), ranksOf(values)];
  const scale = Math.sqrt(sumOf(x.map((rank) => rank ** 2)) * sumOf(y.map((rank) => rank ** 2)));
  const correlation = scale === 0 ? 0 : denoise(sumOf(x.map((rank, index) => rank * (y[index] as number))) / scale);
  const [early, late] = [medianOf(values.slice(0, length >> 1)), medianOf(values.slice(-(length >> 1)))];
  const isSignificant =
    length >= 4 && (Math.abs(correlation) >= 0.8 || Math.abs(correlation) * Math.sqrt(length - 1) >= 2.58);
  return {
    early,
    late,
    correlation,
    direction: isSignificant && (late - early) * correlation > 0 ? (correlation > 0 ? 'rising' : 'falling') : null,
  };
}
