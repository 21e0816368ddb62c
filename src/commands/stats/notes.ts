import { escapeControls, plural } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import type { EntryStats, Stats } from './summarize.js';

// The wording that the text and HTML reports share.

/** Rounds to four significant digits, but keeps every digit of the integer part. */
export function figure(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

/** Biases, what stopped being written, trends and outliers. */
export function notesOnSeries({ entries }: Stats): string[] {
  const outliers = entries.flatMap(({ numbers }) =>
    numbers.flatMap(({ name, outlier, median }) =>
      outlier
        ? escapeControls(
            `${outlier.file}: ${name} is ${figure(outlier.value)}, far from its median of ${figure(median)}`,
          )
        : [],
    ),
  );
  const patterns = entries.flatMap(({ entry, numbers, stopped }) =>
    [
      ...numbers
        .filter(({ sign }) => sign)
        .map(
          ({ name, expression, sign, n, median }) =>
            `${name} (${expression}): ${sign} in ${n} of ${n}, with a median of ${figure(median)}`,
        ),
      ...stopped.map(
        ({ name, lastWritten, written, outOf, missingSince }) =>
          `${name} stopped being written: it is in ${written} of ${outOf} up to ${lastWritten}, and in none of the ${missingSince} since`,
      ),
      ...numbers.flatMap(({ name, trend }) =>
        trend?.direction
          ? `${name} is ${trend.direction}: the median went from ${figure(trend.early)} to ${figure(trend.late)}`
          : [],
      ),
    ].map((note) => escapeControls(`${entry}: ${note}`)),
  );
  return [...patterns, ...outliers];
}

export function skippedLines({ skipped }: Stats): string[] {
  return Array.from(
    groupBy(skipped, ({ what }) => what),
    ([what, all]) => {
      const [{ file, reason }] = all;
      const lead =
        what === 'the file'
          ? `${plural(all.length, 'file or row', 'files or rows')} did not parse`
          : `${what} has no value in ${plural(all.length, 'record')}`;
      return escapeControls(`${lead}, as in ${file}: ${reason}`);
    },
  );
}

export function describeSize({ files, records }: EntryStats): string {
  return plural(files, 'file') + (records === files ? '' : `, ${plural(records, 'record')}`);
}
