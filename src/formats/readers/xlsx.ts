// Writes a workbook as the text that `formats/xlsx` reads.

import type { Sheet } from 'hucre';
import { readXlsx } from 'hucre/xlsx';
import { serve } from '../extract/serve.js';
import { endOfSheet, UNCALCULATED } from '../xlsx/sheet-text.js';
import { checkOfficeFile, partsOf } from './zip.js';

const DAY_MS = 86_400_000;
/** A date this near to the workbook's day 0 is a time of day or a duration. */
const MAX_DURATION_DAYS = 59;

serve('a workbook', async (request) => {
  checkOfficeFile(request);
  const { sheets, dateSystem } = await readXlsx(request.bytes);
  const dayZero = dateSystem === '1904' ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 31);
  if (hasOnlyPlaceholders(sheets, request.bytes)) for (const sheet of sheets) emptyFormulas(sheet);
  return sheets.map((sheet) => textOf(sheet, dayZero)).join('');
});

/** XlsxWriter stores a 0 for every formula, and asks the program that opens the file to calculate it. */
function hasOnlyPlaceholders(sheets: readonly Sheet[], bytes: Uint8Array): boolean {
  const formulas = sheets.flatMap(({ cells }) =>
    [...(cells?.values() ?? [])].filter(({ formula }) => formula !== undefined),
  );
  if (formulas.length === 0 || formulas.some(({ value }) => value !== 0 && !(value instanceof Date))) return false;
  const [workbook = []] = Object.values(partsOf(bytes, /^xl\/workbook\.xml$/));
  return formulas.some(({ value }) => value === 0) && Buffer.from(workbook).includes('fullCalcOnLoad="1"');
}

function emptyFormulas({ rows, cells }: Sheet): void {
  for (const [key, { formula }] of cells ?? []) {
    const [row = 0, column = 0] = key.split(',').map(Number);
    if (formula !== undefined) rows[row]?.splice(column, 1, null);
  }
}

function textOf({ name, hidden, veryHidden, rows, cells }: Sheet, dayZero: number): string {
  const lines = rows.map((row, rowIndex) => {
    const texts = row.map((value, column) => {
      if (value instanceof Date) return JSON.stringify(dateText(value, dayZero));
      if (typeof value === 'number') return Number.isFinite(value) ? String(Number(value.toPrecision(15))) : '#NUM!';
      const cell = value === null || String(value).startsWith('#') ? cells?.get(`${rowIndex},${column}`) : undefined;
      if (cell?.type === 'error') return String(value).replace(/\s/g, '');
      if (value === null) return cell?.formula === undefined ? '' : UNCALCULATED;
      return String(value).trim() === '' ? '' : JSON.stringify(value);
    });
    return `${texts.join('\t').trimEnd()}\n`;
  });
  return lines.join('') + endOfSheet(name, !(hidden || veryHidden));
}

function dateText(date: Date, dayZero: number): string {
  const rounded = Math.round(date.getTime() / 1000) * 1000;
  const iso = new Date(rounded).toISOString().slice(0, -'.000Z'.length);
  const elapsed = rounded - dayZero;
  if (elapsed < 0 || elapsed > MAX_DURATION_DAYS * DAY_MS) return iso.replace('T00:00:00', '');
  return String(Math.floor(elapsed / 3_600_000)).padStart(2, '0') + iso.slice(-':00:00'.length);
}
