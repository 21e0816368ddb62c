import { type Data, isObject, isScalar, memberOf } from '../../model/data.js';
import { toJson, toText } from '../../model/json.js';
import { cut, listed, show } from '../../model/wording.js';
import { Lines } from '../../util/lines.js';
import type { Locator } from '../format.js';
import { type FieldSpan, NO_FIELD, NoTextError, ParseError, type RecordContent, type RowsContent } from '../reader.js';
import { endOfSheet, type SheetText, sheetsIn, UNCALCULATED } from './sheet-text.js';

/** A row that is not blank. */
interface SheetRow {
  readonly number: number;
  readonly start: number;
  readonly text: string;
}

const SAMPLE_ROWS = 30;

/** Moves the sheet to check to the top, where the number of a line is that of its row. */
export function withSheetFirst(text: string, wanted: string | undefined): string {
  const sheets = sheetsIn(text);
  const sheet = sheets.find(({ name, isVisible }) =>
    wanted === undefined ? isVisible : name.toLowerCase() === wanted.toLowerCase(),
  );
  if (sheet) return text.slice(sheet.start, sheet.end) + text.slice(0, sheet.start) + text.slice(sheet.end);
  const names = listed(sheets.map(({ name }) => show(name)));
  throw new NoTextError(
    `the workbook has no ${wanted === undefined ? 'visible sheet' : `sheet ${show(wanted)}; it has ${names}`}`,
  );
}

export function readWorkbook(text: string): RowsContent {
  const sheets = sheetsIn(text);
  const all = sheets[0] ? rowsOf(text, sheets[0]) : [];
  const [header, ...body] = all.slice(headerIndexOf(all));
  if (!header)
    throw new ParseError('the sheet is empty; write its header and its rows, or name another in the entry\'s "sheet"');
  const cells = body.map(({ text: line }) => line.split('\t'));
  const names = columnNames(header.text.split('\t'), cells);
  const columns = names.filter((name) => name !== undefined);
  const emptyRow = Object.fromEntries(columns.map((name) => [name, null]));
  const rows = cells.map((texts, index) => {
    const row: Record<string, Data> = { ...emptyRow };
    for (const [column, cell] of texts.entries()) {
      if (isFault(cell)) return faultIn(cell, spanOfCell(body[index], column));
      if (cell !== '') row[names[column] as string] = dataOf(cell);
    }
    return row;
  });
  return {
    rows,
    columns,
    lineOf: (row) => body[row]?.number,
    locate([first, key]) {
      const [row, name] = typeof first === 'number' ? [body[first], key] : [header, first];
      return spanOfCell(row, name === undefined ? -1 : names.indexOf(String(name)));
    },
    asSource: () =>
      allCellsOf(
        text,
        sheets.filter(({ isVisible }, index) => isVisible || index === 0),
      ),
  };
}

function rowsOf(all: string, { start: first, rowsEnd }: SheetText): SheetRow[] {
  const rows: SheetRow[] = [];
  let start = first;
  for (const [index, text] of all.slice(first, rowsEnd).split('\n').entries()) {
    if (text !== '') rows.push({ number: index + 1, start, text });
    start += text.length + 1;
  }
  return rows;
}

/** The header is the first row that fills over half of the table's width, unless it is a title above another row of text. */
function headerIndexOf(rows: readonly SheetRow[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS).map(({ number, text }, at) => {
    const cells = text.split('\t').filter(Boolean);
    // A header may leave the corner above the labels empty.
    const hasCorner =
      text.search(/[^\t]/) === (rows[at + 1]?.text.search(/[^\t]/) ?? -2) + 1 && rows[at + 1]?.number === number + 1;
    return {
      number,
      width: cells.length + Number(hasCorner),
      isText: cells.every((cell) => /^"(?!\d{4}-\d\d-)/.test(cell)),
    };
  });
  const widths = sample.map(({ width }) => width).sort((a, b) => b - a);
  // One row with notes beside it does not make the table wider.
  const widest = widths[Math.floor(widths.length / 4)] ?? 0;
  const index = sample.findIndex((row, at) => {
    const [next, third] = [sample[at + 1], sample[at + 2]];
    const [hasGap, startsValues] = [next && next.number > row.number + 1, third?.isText === false];
    const isTitle =
      next?.isText &&
      (next.width > row.width
        ? hasGap || startsValues || !row.isText
        : hasGap && next.width === row.width && (startsValues || widest === 1));
    return row.width * 2 > widest && !isTitle;
  });
  return Math.max(0, index);
}

/** A column with no name, or with another's, is known by its letter. Undefined for a column that is empty. */
function columnNames(header: readonly string[], rows: readonly (readonly string[])[]): (string | undefined)[] {
  const width = rows.reduce((most, { length }) => Math.max(most, length), header.length);
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, column) => {
    const written = toText(dataOf(header[column] ?? '') ?? '')
      .trim()
      .replace(/\s*\n\s*/g, ' ');
    if (written === '' && rows.every((cells) => !cells[column])) return undefined;
    const own = written || letterOf(column);
    const name = taken.has(own) ? `${own} (${letterOf(column)})` : own;
    taken.add(name);
    return name;
  });
}

function isFault(cell: string): boolean {
  return cell === UNCALCULATED || cell.startsWith('#');
}

function dataOf(cell: string): Data {
  return cell === '' || isFault(cell) ? null : (JSON.parse(cell) as Data);
}

function faultIn(cell: string, { start, end }: FieldSpan): ParseError {
  const message =
    cell === UNCALCULATED
      ? 'this formula has no stored value; write the value, or have a spreadsheet program calculate and save the workbook'
      : `this cell holds the error ${cut(cell)}; correct its formula`;
  return new ParseError(message, start, end);
}

/** For column -1, from the row's first cell to its last. */
function spanOfCell(row: SheetRow | undefined, column: number): FieldSpan {
  if (!row) return NO_FIELD;
  const cells = row.text.split('\t');
  const skipped = column < 0 ? cells.findIndex(Boolean) : column;
  const offset = Math.min(row.text.length, cells.slice(0, skipped).join('').length + skipped);
  const end = column < 0 ? row.text.length : offset + (cells[column]?.length ?? 0);
  return { start: row.start + offset, valueStart: row.start + offset, end: row.start + end, column: skipped };
}

/** Each sheet gives two lists of rows: those above its header, and the rest. */
function allCellsOf(text: string, sheets: readonly SheetText[]): RecordContent {
  const tables = sheets.flatMap((sheet) => {
    const rows = rowsOf(text, sheet);
    return [rows.slice(0, headerIndexOf(rows)), rows.slice(headerIndexOf(rows))];
  });
  return {
    data: tables.map((rows) => rows.map((row) => row.text.split('\t').map(dataOf))),
    locate: ([table, row, column]) => spanOfCell(tables[Number(table)]?.[Number(row)], Number(column ?? -1)),
  };
}

function letterOf(column: number): string {
  return (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

/** Names the cell at a span, as in `Orders!D5`. */
export function cellAt(text: string): Locator {
  const [sheets, lines] = [sheetsIn(text), new Lines(text)];
  return ({ start, column }) => {
    const sheet = sheets.find(({ end }) => start < end);
    if (!sheet) return undefined;
    const { line } = lines.positionAt(start);
    const row = line - lines.positionAt(sheet.start).line + 1;
    const name = /^\w+$/.test(sheet.name) ? sheet.name : `'${sheet.name.replaceAll("'", "''")}'`;
    return `${name}!${letterOf(column ?? text.slice(lines.startOf(line), start).split('\t').length - 1)}${row}`;
  };
}

/** For a mutant, which is shown and never saved. */
export function writeSheet(records: readonly Data[], header: readonly string[]): string {
  const names = [...new Set(records.length > 0 ? records.filter(isObject).flatMap(Object.keys) : header)];
  const rows = [names, ...records.map((record) => names.map((name) => memberOf(record, name) ?? null))];
  const cellText = (cell: Data): string =>
    cell === null || cell === '' ? '' : toJson(isScalar(cell) ? cell : toText(cell));
  return `${rows.map((row) => row.map(cellText).join('\t')).join('\n')}\n${endOfSheet('Sheet', true)}`;
}
