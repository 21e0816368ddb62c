import { type Data, isScalar } from '../model/data.js';
import type { Value } from '../model/value.js';
import { blocksIn, markedText, singleSpaced } from '../prose/blocks.js';
import type { Section } from '../prose/section.js';
import { mayHoldCells } from './cells.js';
import { Document } from './document.js';
import type { ExcerptValue } from './part-values.js';
import { SectionValue } from './section-value.js';

/**
 * A value as it is compared with its earlier version. Prose is reduced to what it says, and an empty cell is the same
 * as no cell.
 */
export function comparable(value: Value): Data {
  const { data, place } = value;
  if (value instanceof SectionValue) return blocksIn(value.section).map(({ id }) => id);
  const body = proseBodyOf(value);
  if (body) return [data, blocksIn(body).map(({ id }) => id)];
  if (typeof data === 'string' && isExcerpt(value)) return markedText(value.section.prose, value.excerpt);
  if (typeof data === 'string') return place && !place.field ? singleSpaced(data) : data;
  if (isScalar(data) || !mayHoldCells(value)) return data;
  if (Array.isArray(data)) return value.members().map(comparable);
  const members = value.keys().map((key) => [key, value.member(key) as Value] as const);
  return Object.fromEntries(
    members.flatMap(([key, member]) => (isEmptyCell(member) ? [] : [[key, comparable(member)]])),
  );
}

/** `instanceof` would load the readers of prose for every file. */
function isExcerpt(value: Value): value is ExcerptValue {
  return 'excerpt' in value;
}

export function isEmptyCell({ data, place }: Value): boolean {
  return place?.isCell === true && (data === null || data === '');
}

/** The prose of the file whose record this is. The source of a data file is not prose. */
export function proseBodyOf(value: Value): Section | undefined {
  const document = Document.of(value);
  return document?.format.isDataOnly ? undefined : document?.body;
}
