import type { Data } from '../model/data.js';
import { LimitError } from '../model/errors.js';
import { toJson } from '../model/json.js';
import type { Limits } from '../model/limits.js';
import { Lines } from '../model/lines.js';
import { MemoryWatch } from '../model/memory.js';
import type { Format } from './format.js';
import { editJson } from './json/index.js';
import { jsonLocator } from './json/locate.js';
import { parseJson } from './json/read.js';
import {
  duplicatesError,
  emptyFile,
  type Locator,
  NO_FIELD,
  ParseError,
  type RowsContent,
  refuseFence,
  shiftField,
} from './reader.js';

export const jsonLinesFormat: Format = {
  name: 'jsonl',
  extensions: ['jsonl', 'ndjson'],
  sizeLimit: 'data_mb',
  recordName: 'the file',
  rows: 'always',
  language: 'javascript',
  read: readJsonLines,
  fields: { write: (records) => records.map((row) => `${toJson(row)}\n`).join(''), edit: editJson },
};

function readJsonLines(text: string, limits: Limits): RowsContent {
  refuseFence(text);
  const lines = new Lines(text);
  const rows: (Data | ParseError)[] = [];
  const starts: number[] = [];
  const memory = new MemoryWatch();
  for (let start = 0; start < text.length; ) {
    const row = lineFrom(text, start);
    if (row.trim() !== '') {
      rows.push(readRow(row, start, lines, limits));
      starts.push(start);
      memory.step(1 + (row.length >> 4));
    }
    start += row.length + 1;
  }
  if (rows.length === 0) throw emptyFile();
  if (rows.length > 1 && rows[0] instanceof ParseError) refuseSingleValue(text, limits);
  return { rows, locate: rowLocator(text, starts) };
}

function lineFrom(text: string, start: number): string {
  const end = text.indexOf('\n', start);
  return text.slice(start, end < 0 ? undefined : end);
}

function readRow(row: string, start: number, lines: Lines, limits: Limits): Data | ParseError {
  try {
    const { data, duplicates } = parseJson(row, limits.depth, { unit: 'row' });
    if (duplicates.length === 0) return data;
    const moved = duplicates.map(({ key, offset, end }) => ({
      key,
      firstOffset: start,
      offset: start + offset,
      end: start + end,
    }));
    return duplicatesError(moved, lines);
  } catch (error) {
    if (error instanceof ParseError) return new ParseError(error.message, start + error.offset, start + error.end);
    throw error instanceof LimitError ? new LimitError(error.message, start + error.offset) : error;
  }
}

/** Reports pretty-printed JSON once, instead of once for each of its lines. */
function refuseSingleValue(text: string, limits: Limits): void {
  try {
    parseJson(text, limits.depth);
  } catch {
    return;
  }
  throw new ParseError(
    'this is one JSON value spread over several lines; JSON Lines takes one whole value on each line',
  );
}

function rowLocator(text: string, starts: readonly number[]): Locator {
  let last: { readonly start: number; readonly locate: Locator } | undefined;
  return ([row, ...keys]) => {
    const start = typeof row === 'number' ? starts[row] : undefined;
    if (start === undefined) return NO_FIELD;
    if (last?.start !== start) last = { start, locate: jsonLocator(lineFrom(text, start)) };
    return shiftField(last.locate(keys), start);
  };
}
