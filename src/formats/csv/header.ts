import { listed, plural, show } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import type { Lines } from '../../util/lines.js';
import { ParseError } from '../reader.js';
import type { CsvLine } from './lines.js';

const SAMPLE_LINES = 20;

function filledCount({ cells }: CsvLine): number {
  return cells.filter((cell) => cell.trim() !== '').length;
}

/** The name of each column; undefined for a column with no name and no values. Throws a ParseError. */
export function columnNames(header: CsvLine, rows: readonly CsvLine[], lines: Lines): (string | undefined)[] {
  refuseTitle(header, rows.slice(0, SAMPLE_LINES), lines);
  const isUnused = (column: number): boolean => rows.every(({ cells }) => !cells[column]?.trim());
  const names = header.cells.map((cell, column) => (cell.trim() === '' && isUnused(column) ? undefined : cell.trim()));
  const repeats = [...groupBy(names, (name) => name)].filter(([name, all]) => name !== undefined && all.length > 1);
  if (repeats.length === 0) return names;
  const repeated = listed(repeats.map(([name]) => show(name ?? '')));
  throw new ParseError(`the header repeats ${repeated}; give each column a name of its own`, header.start, header.end);
}

/** A title has text in its first cell alone, or is narrower than every line below it. */
function refuseTitle(first: CsvLine, rows: readonly CsvLine[], lines: Lines): void {
  const isLoneCell = filledCount(first) === 1 && first.cells[0]?.trim() !== '';
  const wide = rows.filter((row) => filledCount(row) > first.cells.length || (isLoneCell && filledCount(row) > 1));
  const [header] = wide;
  const below = header ? rows.slice(rows.indexOf(header)) : [];
  const isTable = below.length > 1 && below.every(({ cells }) => cells.length === header?.cells.length);
  if (!header || !isTable || !(isLoneCell || header === rows[0])) return;
  const skip = lines.positionAt(header.start).line - 1;
  const cause = `this line has ${plural(filledCount(first), 'cell')} and the rows below it have ${header.cells.length}`;
  const oneColumn =
    first.cells.length === 1 ? ', or for a single column set csv: { delimiter } to a character that is in no cell' : '';
  const advice = `if it is a title, remove it or set csv: { skip: ${skip} } in the entry; if it is the header, name every column${oneColumn}`;
  throw new ParseError(`${cause}; ${advice}`, first.start, first.end);
}
