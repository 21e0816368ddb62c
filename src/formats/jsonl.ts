import type { ParseError as JsoncError } from 'jsonc-parser';
import type { Data } from '../model/data.js';
import { toJson } from '../model/json.js';
import type { Limits } from '../model/limits.js';
import { LimitError } from '../util/errors.js';
import { Lines } from '../util/lines.js';
import { MemoryWatch } from '../util/memory.js';
import type { Format } from './format.js';
import { editJson } from './json/index.js';
import { jsonc } from './json/library.js';
import { jsonLocator } from './json/locate.js';
import { parseJson } from './json/read.js';
import {
  duplicatesError,
  emptyFile,
  type FieldLocator,
  NO_FIELD,
  ParseError,
  type PartReader,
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
  read: (text, limits) => partReader(limits)(new Lines(text), true) as RowsContent,
  partReader,
  fields: { write: (records) => records.map((row) => `${toJson(row)}\n`).join(''), edit: editJson },
};

function partReader(limits: Limits): PartReader {
  let isFirst = true;
  return (lines, isLast) => {
    const { text } = lines;
    if (isFirst) refuseFence(text);
    const content = readRows(lines, limits);
    const { rows } = content;
    if (rows.length < 2 && !isLast) return undefined;
    if (isFirst && rows.length === 0) throw emptyFile();
    if (isFirst && rows.length > 1 && rows[0] instanceof ParseError) refuseSingleValue(text, isLast);
    isFirst = false;
    return { ...content, length: text.length };
  };
}

function readRows(lines: Lines, limits: Limits): RowsContent {
  const { text } = lines;
  const rows: (Data | ParseError)[] = [];
  const starts: number[] = [];
  const rowLines: number[] = [];
  const memory = new MemoryWatch();
  for (let [start, line] = [0, lines.firstLine]; start < text.length; line++) {
    const row = lineFrom(text, start);
    if (row.trim() !== '') {
      memory.step(1 + (row.length >> 4));
      rows.push(readRow(row, start, lines, limits));
      starts.push(start);
      rowLines.push(line);
    }
    start += row.length + 1;
  }
  return { rows, lineOf: (row) => rowLines[row], locate: rowLocator(text, starts) };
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
function refuseSingleValue(text: string, isWhole: boolean): void {
  const errors: JsoncError[] = [];
  jsonc().parse(text, errors, { disallowComments: true });
  // In the first part of a large value, the only error is at the end of the text.
  if (errors[0] && (isWhole || errors[0].offset < text.trimEnd().length)) return;
  throw new ParseError(
    'this is one JSON value spread over several lines; JSON Lines takes one whole value on each line',
  );
}

function rowLocator(text: string, starts: readonly number[]): FieldLocator {
  let last: { readonly start: number; readonly locate: FieldLocator } | undefined;
  return ([row, ...keys]) => {
    const start = typeof row === 'number' ? starts[row] : undefined;
    if (start === undefined) return NO_FIELD;
    if (last?.start !== start) last = { start, locate: jsonLocator(lineFrom(text, start)) };
    return shiftField(last.locate(keys), start);
  };
}
