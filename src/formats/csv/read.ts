import type { Data, DataObject } from '../../model/data.js';
import { plural, show } from '../../model/wording.js';
import { NeedsWholeFile } from '../../util/errors.js';
import type { Lines } from '../../util/lines.js';
import type { CsvOptions } from '../format.js';
import { emptyFile, type FieldLocator, NO_FIELD, ParseError, type PartReader, refuseFence } from '../reader.js';
import { columnNames } from './header.js';
import { type CsvLine, cellSpan, guessDelimiter, readLines, SAMPLE_LENGTH } from './lines.js';

export type Delimiters = readonly [string, ...string[]];

/** What the top of a file decides for all its rows. */
interface Layout {
  readonly delimiter: string;
  readonly header: CsvLine | undefined;
  /** Undefined for a column with no name and no values. */
  readonly names: readonly (string | undefined)[];
  /** The fewest cells that a row may have. */
  readonly width: number;
  /** Has every column as its own key, so that assigning to a copy is safe even for `__proto__`. */
  readonly emptyRow: DataObject;
}

export function delimitedReader(delimiters: Delimiters, options: CsvOptions): PartReader {
  let known: Layout | undefined;
  return (lines, isLast) => {
    const { text } = lines;
    if (!known) refuseFence(text);
    if (!known && !isLast && text.length < startOfTable(text, options) + SAMPLE_LENGTH) return undefined;
    const delimiter = known?.delimiter ?? delimiterOf(text, delimiters, options);
    const from = known ? 0 : startOfTable(text, options);
    const { lines: body, end: length } = readLines(text, from, delimiter, { isPart: !isLast });
    if (body.length < 2 && !isLast) return undefined;
    if (known?.header) refuseUnnamedValues(body, known, lines);
    const header = known || options.columns ? undefined : body.shift();
    const layout = known ?? layoutOf(header, body, lines, delimiter, options);
    known = layout;
    const { names } = layout;
    const locate: FieldLocator = ([first, key]) => {
      const [line, name] = typeof first === 'number' ? [body[first], key] : [header ?? body[0], header && first];
      const { start, end } = line
        ? cellSpan(text, line, name === undefined ? -1 : names.indexOf(String(name)), delimiter)
        : NO_FIELD;
      return { start, valueStart: start, end, delimiter };
    };
    return {
      rows: body.map((line) => rowOf(line, layout)),
      lineOf: (row) => body[row] && lines.positionAt(body[row].start).line,
      columns: names.filter((name) => name !== undefined),
      delimiter,
      locate,
      length,
    };
  };
}

function layoutOf(
  header: CsvLine | undefined,
  body: readonly CsvLine[],
  lines: Lines,
  delimiter: string,
  options: CsvOptions,
): Layout {
  const names = header ? columnNames(header, body, lines) : options.columns;
  if (!names || (!header && body.length === 0)) throw emptyFile();
  if (header && names.length === 1 && !options.delimiter) refuseOtherDelimiter(lines.text, header);
  if (header && isBroken(header, delimiter)) throw badQuote(header);
  const width = names.findLastIndex((name) => name !== undefined) + 1;
  const emptyRow = Object.fromEntries(names.flatMap((name) => (name === undefined ? [] : [[name, null]])));
  return { delimiter, header, names, width, emptyRow };
}

/** An unnamed column that was empty in the first part was dropped, so a later value in it needs a full read. */
function refuseUnnamedValues(body: readonly CsvLine[], { names }: Layout, lines: Lines): void {
  for (const [column, name] of names.entries()) {
    const filled = name === undefined ? body.find(({ cells }) => cells[column]?.trim()) : undefined;
    if (filled)
      throw new NeedsWholeFile(
        `line ${lines.positionAt(filled.start).line} has a value in column ${column + 1}, which has no name`,
      );
  }
}

/** Excel reads and writes a first line such as `sep=;`. */
const DELIMITER_HINT = /^sep=(.)\n/;

function startOfTable(text: string, { skip = 0 }: CsvOptions): number {
  const skipped = text.split('\n', skip).reduce((length, line) => length + line.length + 1, 0);
  return Math.min(text.length, Math.max(DELIMITER_HINT.exec(text)?.[0].length ?? 0, skipped));
}

function delimiterOf(text: string, delimiters: Delimiters, options: CsvOptions): string {
  const from = startOfTable(text, options);
  const given = options.delimiter ?? DELIMITER_HINT.exec(text)?.[1];
  return (
    given ??
    withTrailingSpace(
      guessDelimiter(text, from, delimiters),
      text.slice(from, from + SAMPLE_LENGTH).replace(/\n[^\n]*$/, ''),
    )
  );
}

/** People type `a, b, "c, d"`. If they do so throughout, the space is part of the delimiter. */
function withTrailingSpace(delimiter: string, text: string): string {
  if (text[text.indexOf(delimiter) + 1] !== ' ') return delimiter;
  const unquoted = text.replace(/"[^"]*"/g, '""');
  return new RegExp(`${delimiter}(?! )`).test(unquoted) ? delimiter : `${delimiter} `;
}

/** A TSV file that was written with commas would read as one column. */
function refuseOtherDelimiter(text: string, { start, end }: CsvLine): void {
  const other = guessDelimiter(text, start, ['\t', ',', ';']);
  if (text[start] === '"' || !text.slice(start, end).includes(other) || other === '\t') return;
  const message = `the cells are separated by ${show(other)} and not by tabs; use tabs, or set csv: { delimiter: ${show(other)} } in the entry`;
  throw new ParseError(message, start, end);
}

/** Many programs write tab-separated text with no quoting at all. */
function isBroken({ hasBadQuote }: CsvLine, delimiter: string): boolean {
  return hasBadQuote && delimiter !== '\t';
}

function badQuote({ start, end }: CsvLine): ParseError {
  return new ParseError(
    'a quote in this row is not closed, or has text after it; inside quotes, write a quote as ""',
    start,
    end,
  );
}

function rowOf(line: CsvLine, { delimiter, header, names, width, emptyRow }: Layout): Data | ParseError {
  const { cells, start, end } = line;
  if (isBroken(line, delimiter)) return badQuote(line);
  const hasExtraCells = cells.length > names.length && cells.slice(names.length).some((cell) => cell.trim() !== '');
  if (cells.length < width || hasExtraCells) {
    const advice = hasExtraCells
      ? 'put a cell that holds the delimiter in double quotes'
      : 'give each column a cell, even an empty one';
    return new ParseError(
      `this row has ${plural(cells.length, 'cell')}, and there are ${plural(width, 'column')}; ${advice}`,
      start,
      end,
    );
  }
  if (header && width > 1 && names.every((name = '', column) => name === (cells[column]?.trim() ?? '')))
    return new ParseError('this row repeats the header; remove it', start, end);
  const row = { ...emptyRow };
  for (let column = 0; column < width; column++) {
    const name = names[column];
    const cell = cells[column] as string;
    if (name !== undefined && cell.trim() !== '') row[name] = cell;
  }
  return row;
}
