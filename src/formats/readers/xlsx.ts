// Writes a workbook as the text that `formats/xlsx` reads.

import type { Sheet } from 'hucre';
import { readXlsx } from 'hucre/xlsx';
import { serve } from '../extract/serve.js';
import { endOfSheet, UNCALCULATED } from '../xlsx/sheet-text.js';
import { checkOfficeFile } from './zip.js';

const DAY_MS = 86_400_000;
/** A date this near to the workbook's day 0 is a time of day or a duration. */
const MAX_DURATION_DAYS = 59;

serve('a workbook', async (request) => {
  checkOfficeFile(request);
  const { sheets, dateSystem } = await readXlsx(request.bytes);
  const dayZero = dateSystem === '1904' ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 31);
  return sheets.map((sheet) => textOf(sheet, dayZero)).join('');
});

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
