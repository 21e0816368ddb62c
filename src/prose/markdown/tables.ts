import { plural } from '../../model/wording.js';
import type { BlockSource } from '../block-source.js';
import type { Cell, Prose, Row, Table } from '../prose.js';
import { splitCells } from './cells.js';

const DELIMITER_ROW = /^(?=.*\|)(?=.*-)[\s|:-]+$/;

/** Collects tables and their rows, including text that was meant as a table but would not render as one. */
export class TableReader {
  private table: OpenTable | undefined;
  private cells: Cell[] = [];
  /** How many of `cells` the row lacks in the source. */
  private padding = 0;
  /** No block has come since the last row, so a line with pipes may be a row that was cut off. */
  private followsRow = false;

  constructor(private readonly prose: Prose) {}

  beginTable(line: number): void {
    this.table = { line, header: [], rows: [] };
    this.prose.tables.push(this.table);
  }

  addCell(cell: Omit<Cell, 'header'>, isPadding = false): void {
    if (isPadding) this.padding++;
    const header = this.table?.header[this.cells.length];
    this.cells.push({ ...cell, header: header?.text ?? '' });
  }

  endRow(line: number): void {
    const { table, cells, padding } = this;
    this.cells = [];
    this.padding = 0;
    this.followsRow = true;
    if (!table) return;
    const width = table.header.length;
    if (padding > 0) {
      const message = `this row has ${plural(width - padding, 'cell')}, and its header has ${width}; give each column a cell, even an empty one`;
      this.prose.shortRows.push({ line, cause: 'missing cell', message });
    }
    if (line === table.line) table.header = cells;
    else if (cells.length <= width) this.addRow({ line, cells });
    else {
      const advice = 'write a | inside a cell as \\|, even in code, or else add a column to the header';
      this.addBrokenRows(
        [line],
        'extra cell',
        `this row has ${cells.length} cells, and its header has ${width}; ${advice}`,
      );
    }
  }

  /** Call for any block other than a paragraph or a table. */
  noteOtherBlock(): void {
    this.followsRow = false;
  }

  readParagraph({ content, line: first }: BlockSource): void {
    const followedRow = this.followsRow;
    this.followsRow = false;
    if (!content.includes('|')) return;
    const lines = content.split('\n').map((text) => text.trim());
    const rowsFrom = (start: number): number[] => {
      const end = lines.findIndex((text, index) => index >= start && !text.includes('|'));
      return lines.slice(start, end < 0 ? undefined : end).map((_, index) => first + start + index);
    };
    const delimiter = lines.findIndex((text, index) => DELIMITER_ROW.test(text) && lines[index - 1]?.includes('|'));
    const boxed = lines.findIndex((text, index) => isBoxed(text) && isBoxed(lines[index + 1] ?? ''));
    if (delimiter > 0) {
      const [header, found] = [delimiter - 1, delimiter].map((index) => splitCells(lines[index] as string).length);
      const message =
        header === found
          ? 'this delimiter row is not valid, so this is not a table; write --- in each of its cells, with the indent of the header'
          : `this delimiter row has ${plural(found ?? 0, 'cell')} and its header has ${header}, so this is not a table; give both the same number`;
      this.addBrokenTable(first + delimiter, rowsFrom(delimiter + 1), 'delimiter', message);
    } else if (followedRow && this.continuesTable(lines[0] as string)) {
      this.addBrokenRows(
        rowsFrom(0),
        'cut off',
        'this row is cut off from the table above it; remove the lines between them',
      );
    } else if (boxed >= 0) {
      const message =
        'these rows have no delimiter row, so they are not a table; add one such as |---|---| below the header';
      this.addBrokenTable(first + boxed, rowsFrom(boxed + 1), 'delimiter', message);
    }
  }

  private continuesTable(text: string): boolean {
    const { table, prose } = this;
    if (!table || text.startsWith('|')) return text.startsWith('|');
    const hasOuterPipes = /^[\s>]*\|/.test(prose.lines.textOf(table.line));
    return !hasOuterPipes && splitCells(text).length === table.header.length;
  }

  private addRow(row: Row): void {
    this.table?.rows.push(row);
    this.prose.rows.push(row);
  }

  private addBrokenRows(lines: readonly number[], cause: string, message: string, line = lines[0] as number): void {
    for (const each of lines) this.addRow({ line: each, cells: undefined });
    this.prose.tableFaults.push({ line, cause, message });
    this.followsRow = true;
  }

  private addBrokenTable(line: number, rows: readonly number[], cause: string, message: string): void {
    this.beginTable(line);
    this.addBrokenRows(rows, cause, message, line);
  }
}

interface OpenTable extends Table {
  header: readonly Cell[];
  readonly rows: Row[];
}

/** Whether the line has a pipe at each end and at least one between. */
function isBoxed(line: string): boolean {
  return /^\|.*\|.*\|$/.test(line);
}
