import type { Data, DataObject } from '../../model/data.js';
import { isObject, memberOf, setMember } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { Lines } from '../../model/lines.js';
import { plural, show } from '../../model/wording.js';
import type { CsvOptions, Format } from '../format.js';
import type { Locator, RowsContent } from '../reader.js';
import { emptyFile, NO_FIELD, ParseError, refuseFence } from '../reader.js';
import { namesOf } from './header.js';
import type { CsvLine } from './lines.js';
import { cellSpan, guessDelimiter, papa, readLines } from './lines.js';

const SAMPLE_LENGTH = 65_536;

type Delimiters = readonly [string, ...string[]];

export const csvFormat = delimitedFormat('csv', [',', ';', '\t'], {});
export const tsvFormat = delimitedFormat('tsv', ['\t'], {});

function delimitedFormat(name: string, delimiters: Delimiters, options: CsvOptions): Format {
  const configured = new WeakMap<CsvOptions, Format>();
  return {
    name,
    extensions: [name],
    sizeLimit: 'data_mb',
    recordName: 'the file',
    rows: 'always',
    read: (text) => readDelimited(text, delimiters, options),
    withOptions(other) {
      const format = configured.get(other) ?? delimitedFormat(name, delimiters, other);
      configured.set(other, format);
      return format;
    },
    fields: {
      write: (records, _, header = []) => writeDelimited(records, header, options.delimiter ?? delimiters[0], options),
      edit(text, { start, end }, scalar) {
        const delimiter = delimiterOf(text, delimiters, options).charAt(0);
        return { start, end, text: papa().unparse([[cellText(scalar)]], { delimiter, quotes: text[start] === '"' }) };
      },
      whereToAdd: () => ' as a column',
    },
  };
}

function readDelimited(text: string, delimiters: Delimiters, options: CsvOptions): RowsContent {
  refuseFence(text);
  const { delimiter: given, columns } = options;
  const lines = new Lines(text);
  const [from, delimiter] = [startOfTable(text, options), delimiterOf(text, delimiters, options)];
  const body = readLines(text, from, delimiter);
  const header = columns ? undefined : body.shift();
  const names = header ? namesOf(header, body, lines) : columns;
  if (!names || (!header && body.length === 0)) throw emptyFile();
  if (header && names.length === 1 && !given) refuseOtherDelimiter(text, header);
  // Many programs write tab-separated text with no quoting at all.
  const isBroken = ({ hasBadQuote }: CsvLine): boolean => hasBadQuote && delimiter !== '\t';
  if (header && isBroken(header)) throw badQuote(header);
  const rows = body.map((line) => (isBroken(line) ? badQuote(line) : rowOf(line, names, header !== undefined)));
  const locate: Locator = ([first, key]) => {
    const [line, name] = typeof first === 'number' ? [body[first], key] : [header ?? body[0], header && first];
    const { start, end } = line
      ? cellSpan(text, line, name === undefined ? -1 : names.indexOf(String(name)), delimiter)
      : NO_FIELD;
    return { start, valueStart: start, end };
  };
  return { rows, locate, columns: names.filter((name) => name !== undefined) };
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
    withItsSpace(
      guessDelimiter(text, from, delimiters),
      text.slice(from, from + SAMPLE_LENGTH).replace(/\n[^\n]*$/, ''),
    )
  );
}

/** People type `a, b, "c, d"`. If they do so throughout, the space is part of the delimiter. */
function withItsSpace(delimiter: string, text: string): string {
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

function badQuote({ start, end }: CsvLine): ParseError {
  return new ParseError(
    'a quote in this row is not closed, or has text after it; inside quotes, write a quote as ""',
    start,
    end,
  );
}

function rowOf(
  { cells, start, end }: CsvLine,
  names: readonly (string | undefined)[],
  hasHeader: boolean,
): Data | ParseError {
  const width = names.findLastIndex((name) => name !== undefined) + 1;
  if (cells.length < width || cells.slice(names.length).some((cell) => cell.trim() !== '')) {
    const advice =
      cells.length < width
        ? 'give each column a cell, even an empty one'
        : 'put a cell that holds the delimiter in double quotes';
    return new ParseError(
      `this row has ${plural(cells.length, 'cell')}, and there are ${plural(width, 'column')}; ${advice}`,
      start,
      end,
    );
  }
  if (hasHeader && width > 1 && names.every((name = '', column) => name === (cells[column]?.trim() ?? '')))
    return new ParseError('this row repeats the header; remove it', start, end);
  const row: DataObject = {};
  names.forEach((name, column) => {
    if (name !== undefined) setMember(row, name, cellText(cells[column] ?? null));
  });
  return row;
}

/** What a cell holds once the data is written in it. */
function cellText(data: Data): string | null {
  return data === null || toText(data).trim() === '' ? null : toText(data);
}

function writeDelimited(
  records: readonly Data[],
  header: readonly string[],
  delimiter: string,
  { columns, skip = 0 }: CsvOptions,
): string {
  const names = columns ?? [...new Set(records.length > 0 ? records.filter(isObject).flatMap(Object.keys) : header)];
  const cells = records.map((record) => names.map((name) => cellText(memberOf(record, name) ?? null)));
  return `${'\n'.repeat(skip)}${papa().unparse(columns ? cells : [names, ...cells], { delimiter, newline: '\n' })}\n`;
}
