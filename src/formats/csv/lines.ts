import type Papa from 'papaparse';
import type { Span } from '../../util/lines.js';
import { MemoryWatch } from '../../util/memory.js';

/** One line of a CSV file, or several if a quoted cell has line breaks. */
export interface CsvLine extends Span {
  readonly cells: string[];
  /** A quote is not closed, or text follows the closing quote. */
  readonly hasBadQuote: boolean;
}

export function papa(): typeof Papa {
  return require('papaparse') as typeof Papa;
}

interface LineOptions {
  readonly max?: number;
  /** More text follows, so a quote that is open at the end may yet be closed. */
  readonly isPart?: boolean;
}

/** The lines from an offset on, except lines whose cells are all blank. `end` is where reading stopped. */
export function readLines(
  text: string,
  from: number,
  delimiter: string,
  { max = Number.POSITIVE_INFINITY, isPart = false }: LineOptions = {},
): { lines: CsvLine[]; end: number } {
  const lines: CsvLine[] = [];
  const memory = new MemoryWatch();
  let start = from;
  // After a bad quote, Papa Parse would read the following lines as one cell, so parsing restarts on the next line.
  for (let base = -1; base < start && start < text.length && lines.length < max; ) {
    base = start;
    forEachRow(text, base, delimiter, ({ data: [data], errors, meta }) => {
      if (isPart && errors[0]?.code === 'MissingQuotes') return false;
      const isBad = errors.length > 0;
      const next = isBad ? text.indexOf('\n', start) + 1 || text.length : meta.cursor;
      const end = Math.max(start, text[next - 1] === '\n' ? next - 1 : next);
      const cells = isBad ? text.slice(start, end).split(delimiter) : (data as string[]);
      if (cells.some((cell) => cell.trim() !== '')) lines.push({ start, end, cells, hasBadQuote: isBad });
      memory.step(cells.length);
      start = next;
      return !isBad && lines.length < max;
    });
  }
  return { lines, end: start };
}

type Visit = (row: Papa.ParseStepResult<string[][]>) => boolean;

/** Stops once `visit` returns false. Avoids `Papa.parse`, which drops a byte order mark and so shifts the offsets. */
function forEachRow(text: string, from: number, delimiter: string, visit: Visit): void {
  let current: Visit | undefined = visit;
  const step = (row: Parameters<Visit>[0]): unknown => current?.(row) || parser.abort();
  const parser: Papa.Parser = new (papa().Parser)({ delimiter, newline: '\n', fastMode: false, step });
  parser.parse(text.slice(from), from, false);
  // A parser lives until the next full garbage collection, and `visit` would keep each part of a large file alive.
  current = undefined;
}

/** Includes the cell's quotes. For a cell that the line lacks, returns the whole line. */
export function cellSpan(text: string, line: CsvLine, column: number, delimiter: string): Span {
  let start = line.start;
  for (const [index, cell] of line.cells.entries()) {
    const isQuoted = text[start] === '"' && !line.hasBadQuote;
    const end = start + cell.length + (isQuoted ? cell.split('"').length + 1 : 0);
    if (index === column) return { start, end };
    start = text.indexOf(delimiter, end) + delimiter.length;
  }
  return line;
}

const SAMPLE_LINES = 10;
/** How many characters are read to guess the delimiter. */
export const SAMPLE_LENGTH = 65_536;

/** The candidate that fits the first lines best. The first candidate wins a tie. */
export function guessDelimiter(text: string, from: number, candidates: readonly [string, ...string[]]): string {
  const sample = text.slice(from, from + SAMPLE_LENGTH);
  const scores = candidates.map((delimiter) =>
    sample.includes(delimiter) ? scoreOf(readLines(sample, 0, delimiter, { max: SAMPLE_LINES }).lines) : 0,
  );
  return candidates[scores.indexOf(Math.max(...scores))] as string;
}

/** Grows with the number of lines that a delimiter splits into the same number of cells. */
function scoreOf(lines: readonly CsvLine[]): number {
  const widths = lines.map(({ cells }) => cells.length);
  const alike = Math.max(
    0,
    ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)),
  );
  // A flawless table beats any count, since a wrong delimiter also counts the lines inside a quoted cell.
  const isFlawless = alike > 1 && alike === lines.length && !lines.some(({ hasBadQuote }) => hasBadQuote);
  if (isFlawless) return SAMPLE_LINES + alike;
  if ((widths[0] ?? 0) > 1) return alike + 0.5;
  // A delimiter that the first line lacks counts only if most lines agree, as they do below a title.
  return alike > 1 && alike * 2 >= lines.length ? alike : 0;
}
