// A cell is text until `types` declares it a number or a boolean. Declaring makes a typed copy of the cell's holder.

import { ParseError } from '../formats/reader.js';
import { type Data, type DataObject, isObject, isScalar, type Key } from '../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, formatPath, isWildcard, type Path } from '../model/path.js';
import type { Origin, Place } from '../model/place.js';
import { DerivedValue, ListValue, ObjectValue, UnreadableValue, Value } from '../model/value.js';
import { yamlText } from '../model/wording.js';
import { readFigure } from '../numbers/figure.js';
import type { DecimalMark } from '../numbers/grammar.js';
import { readCell } from './decimal-mark.js';
import { Document } from './document.js';
import { ExcerptValue } from './part-values.js';

export interface CellType {
  readonly path: Path;
  /** Converts a cell's text, or returns the text if it is not of this type. */
  read(text: string, origin?: Origin): Data;
}

const EMPTY = /^(?:[-–—]|n\/a)?$/i;

export function cellType(path: Path, names: readonly string[], decimal: DecimalMark | undefined): CellType | undefined {
  const [isNumber, isBoolean] = [names.includes('number') || names.includes('integer'), names.includes('boolean')];
  if (names.includes('string') || !(isNumber || isBoolean)) return undefined;
  return {
    path,
    read(text, origin) {
      const figure = isNumber ? readCell(text, origin, decimal) : undefined;
      if (figure !== undefined) return figure;
      const word = text.trim().toLowerCase();
      if (isBoolean && (word === 'true' || word === 'false')) return word === 'true';
      return EMPTY.test(word) ? null : text;
    },
  };
}

export function isTextCell(value: Value): value is Value & { data: string; place: Place } {
  return typeof value.data === 'string' && value.place?.isCell === true && !(value instanceof DerivedValue);
}

/** Whether the value is an undeclared cell that looks like a number. */
export function isNumericCell(value: Value): value is Value & { data: string; place: Place } {
  return isTextCell(value) && (readFigure(value.data) ?? readFigure(value.data, ',')) !== undefined;
}

/** For a message about a cell that was used as a number. */
export function cellAdvice(value: Value): string {
  if (!isNumericCell(value)) return '';
  const key = yamlText(formatPath([value.place.key as Key]));
  return ` (a cell is text until it is declared: add types: { ${key}: number } to a block on its row, or use number())`;
}

/** The value with its declared cells converted, or the same object if no cell changes. */
export function withCellTypes(value: Value, types: readonly CellType[], depth = 0): Value {
  if (isTextCell(value)) {
    const data = types.find(({ path }) => path.length === depth)?.read(value.data, value.place.origin);
    return data === undefined || data === value.data ? value : withCellData(value, data);
  }
  if (isScalar(value.data) || !mayHoldCells(value)) return value;
  const steps = types.flatMap(({ path }) => path[depth] ?? []);
  const allKeys = (): Key[] => (Array.isArray(value.data) ? [...value.data.keys()] : value.keys());
  const changed = new Map<Key, Value>();
  for (const key of steps.some(isWildcard) ? allKeys() : (steps as Key[])) {
    const wildcard = typeof key === 'number' ? EVERY_ELEMENT : EVERY_VALUE;
    const inner = types.filter(({ path }) => path[depth] === key || path[depth] === wildcard);
    const member = inner.length > 0 ? value.member(key) : undefined;
    const typed = member && withCellTypes(member, inner, depth + 1);
    if (typed && typed !== member) changed.set(key, typed);
  }
  return changed.size > 0 ? value.with(changed) : value;
}

/** A file of cells under a header, with the declared cells of every row converted. */
export function withTypedRows(document: Document, types: readonly CellType[]): Document {
  const typed = (document.columns ?? []).flatMap((name) => {
    const type = types.find(({ path }) => path.length === 1 && (path[0] === name || path[0] === EVERY_VALUE));
    return type ? { name, type } : [];
  });
  if (typed.length === 0 || document.delimiter === undefined) return document;
  const read = (row: Data): Data => {
    if (row instanceof ParseError) return row;
    const copy = { ...(row as DataObject) };
    for (const { name, type } of typed) {
      const cell = copy[name];
      if (typeof cell === 'string') copy[name] = type.read(cell, document);
    }
    return copy;
  };
  return document.withData((document.data as Data[]).map(read));
}

export function mayHoldCells(value: Value): boolean {
  if (value.place?.isCell || value instanceof ObjectValue || value instanceof ListValue) return true;
  const origin = value.place?.origin;
  return (
    origin instanceof Document &&
    origin.columns !== undefined &&
    !(value instanceof UnreadableValue) &&
    isObject(value.data)
  );
}

/** A cell of prose stays an excerpt, so that `raw` and `links` still work on it. */
function withCellData(cell: Value & { place: Place }, data: Data): Value {
  if (!(cell instanceof ExcerptValue)) return new Value(data, cell.place);
  return Object.assign(new ExcerptValue(cell.section, cell.excerpt, cell.place), { data });
}
