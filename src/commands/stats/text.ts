import { cut, escapeControls } from '../../model/wording.js';
import { type Colours, createColours } from '../../report/colours.js';
import { widthOf } from '../../report/layout.js';
import type { Bin } from './figures.js';
import { describeSize, figure, notesOnSeries, skippedLines } from './notes.js';
import { describeLeftOut, rankedSeries, withOnly } from './select.js';
import type { EntryStats, Stats } from './summarize.js';

const BARS = ' ▁▂▃▄▅▆▇█';
const MAX_CHOICES = 6;
const MAX_NAME_WIDTH = 40;
const SCREEN_LINES = 40;
const MAX_NOTES = 8;

/** The notes, then a line per series. Without `all`, only as many series as fit a screen. */
export function formatStatsText(stats: Stats, colour: boolean, all: boolean): string {
  const colours = createColours(colour);
  const notes = notesOnSeries(stats);
  if (all) return textOf(stats, notes, [], colours);
  const shortNotes =
    notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), `And ${notes.length - MAX_NOTES} more.`] : notes;
  const series = rankedSeries(stats);
  for (let count = Math.min(series.length, SCREEN_LINES); ; count--) {
    const text = textOf(withOnly(stats, series.slice(0, count)), shortNotes, describeLeftOut(stats, count), colours);
    if (count === 0 || text.split('\n').length <= SCREEN_LINES) return text;
  }
}

function textOf(stats: Stats, notes: readonly string[], closing: readonly string[], colours: Colours): string {
  const paragraphs = [
    notes.length > 0
      ? [colours.bold('Worth a look'), ...notes.map((note) => `  ${colours.yellow(note)}`)]
      : [`Nothing stands out.${stats.by === null ? ' To look for trends, name a date with --by.' : ''}`],
    ...stats.entries.map((entryData) => [
      `${colours.bold(escapeControls(entryData.entry))} ${colours.dim(describeSize(entryData))}`,
      ...tableOf(entryData, colours),
    ]),
    [...skippedLines(stats), ...closing].map(colours.dim),
  ];
  return paragraphs
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function sparkline(bins: readonly Bin[]): string {
  const most = Math.max(...bins.map(({ count }) => count));
  return bins.map(({ count }) => BARS[Math.ceil((count / most) * 8)]).join('');
}

function tableOf({ numbers, choices }: EntryStats, colours: Colours): string[] {
  const hasTrends = numbers.some(({ trend }) => trend);
  const labelOf = ({ name }: { name: string }): string => escapeControls(name);
  const nameWidth = Math.min(
    MAX_NAME_WIDTH,
    Math.max(0, ...[...numbers, ...choices].map((series) => widthOf(labelOf(series)))),
  );
  const rows = numbers.map(({ n, min, median, max, stdev }) => [String(n), ...[min, median, max, stdev].map(figure)]);
  const header = ['n', 'min', 'median', 'max', 'stdev'];
  const widths = header.map((title, column) =>
    Math.max(
      title.length,
      column === 0 ? String(Math.max(0, ...choices.map(({ n }) => n))).length : 0,
      ...rows.map((row) => row[column]?.length ?? 0),
    ),
  );
  const line = (label: string, cells: readonly string[], rest: string): string => {
    // A long name takes its own line, so that the columns stay aligned.
    const lead =
      widthOf(label) > nameWidth
        ? `${label}\n  ${' '.repeat(nameWidth)}`
        : label + ' '.repeat(nameWidth - widthOf(label));
    return `  ${lead}  ${cells.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('  ')}  ${rest}`.trimEnd();
  };
  return [
    ...(numbers.length > 0 ? [colours.dim(line('', header, `histogram${hasTrends ? '   early → late' : ''}`))] : []),
    ...numbers.map((series, index) => {
      const { histogram, trend } = series;
      return line(
        labelOf(series),
        rows[index] ?? [],
        `${colours.cyan(sparkline(histogram).padEnd(10))}  ${trend ? `${figure(trend.early)} → ${figure(trend.late)}` : ''}`,
      );
    }),
    ...choices.map((series) => {
      const shares = series.counts.map(
        ({ value, count }) =>
          `${cut(value, 30)} ${colours.cyan('█'.repeat(Math.ceil((count / series.n) * 10)))} ${count}`,
      );
      return line(
        labelOf(series),
        [String(series.n)],
        [
          ...shares.slice(0, MAX_CHOICES),
          ...(shares.length > MAX_CHOICES ? [`and ${shares.length - MAX_CHOICES} more`] : []),
        ].join('  '),
      );
    }),
  ];
}

export function formatStatsJson(stats: Stats): string {
  return `${JSON.stringify({ version: 1, ...stats }, (key, value: unknown) => (key === 'points' || key === 'values' ? undefined : value), 2)}\n`;
}
