// Works out the edit that replaces one value in a file's text, and touches nothing else.

import type { Format } from '../formats/format.js';
import type { FieldSpan } from '../formats/reader.js';
import { type Data, isEqual, isScalar, type Key } from '../model/data.js';
import type { Edit } from '../model/finding.js';
import { toText } from '../model/json.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import { type Splice, withField, withSplices } from '../model/mutant.js';
import type { Place } from '../model/place.js';
import { LocatedText, type Value } from '../model/value.js';
import { formatDecimal } from '../numbers/decimal.js';
import { isExact } from '../numbers/exact.js';
import { parseFigure } from '../numbers/figure.js';
import type { DecimalMark } from '../numbers/grammar.js';
import { restyle } from '../numbers/restyle.js';
import type { Prose } from '../prose/prose.js';
import type { Span } from '../util/lines.js';
import { decimalIn, readCell } from './decimal-mark.js';
import { Document } from './document.js';
import { Embedding } from './embedded.js';
import { parseDocument } from './load.js';
import { ExcerptValue } from './part-values.js';

/** The edit that gives a field or a cell the wanted value. Undefined if no safe edit exists. */
export function editValue(value: Value, wanted: Data, decimal: DecimalMark | undefined): Edit | undefined {
  if (wanted === null || !isScalar(wanted) || !isScalar(value.data) || !value.place) return undefined;
  if (value instanceof ExcerptValue) return editCell(value, wanted, decimalIn(value.place.origin, decimal));
  const keys: Key[] = [];
  let root: Place = value.place;
  for (; root.holder && root.key !== undefined && !root.location?.id; root = root.holder) keys.unshift(root.key);
  const [{ location }, { origin }] = [root, value.place];
  if (location instanceof Embedding) {
    const text = String(location.source.data);
    const splice = editField(location.format, text, location.locate(keys), wanted);
    const reread = splice && parseDocument('', withSplices(text, [splice]), location.format, DEFAULT_LIMITS);
    if (!splice || reread?.problems.length !== 0 || !isEqual(withField(location.data, keys, wanted), reread.data))
      return undefined;
    return toEdit(
      text.slice(splice.start, splice.end),
      splice.text,
      spliceInFile(location.source, text, splice),
      fieldOf(location.source),
    );
  }
  if (location || !(origin instanceof Document) || origin.dataAt(keys) === undefined) return undefined;
  const field = origin.spanOf(keys);
  const written = origin.text.slice(field.valueStart, field.end).replace(/^"(.*)"$/, '$1');
  const scalar = origin.columns && isExact(wanted) ? cellTextFor(written, wanted, decimalIn(origin, decimal)) : wanted;
  if (origin.columns && isExact(wanted) && !isEqual(wanted, readCell(String(scalar), origin, decimal)))
    return undefined;
  if (scalar === undefined) return undefined;
  const splice = editField(origin.format, origin.text, field, scalar);
  const data = origin.columns ? toText(scalar) : scalar;
  return splice && toEdit(origin.text.slice(splice.start, splice.end), splice.text, splice, { keys, data });
}

function toEdit(was: string, text: string, splice: Splice | undefined, field: Edit['field']): Edit | undefined {
  return splice && was !== text ? { was, text: text.trim(), splice, field } : undefined;
}

/** The field that holds the value's text. */
function fieldOf({ place }: Value): Edit['field'] {
  return place?.field && { keys: place.field.keys };
}

function editField({ fields }: Format, text: string, field: FieldSpan, scalar: Data): Splice | undefined {
  const splice = fields?.edit?.(text, field, scalar);
  // A trailing zero shows that the writer keeps a fixed number of decimals.
  const decimals = /^-?\d+\.(\d*0)$/.exec(text.slice(field.valueStart, field.end))?.[1]?.length;
  if (!splice || !decimals || !isExact(scalar)) return splice;
  const [whole, fraction = ''] = splice.text.split('.');
  return { ...splice, text: `${whole}.${fraction.padEnd(decimals, '0')}` };
}

function cellTextFor(written: string, wanted: Data, decimal: DecimalMark): string | undefined {
  if (!isExact(wanted)) return String(wanted);
  const figure = parseFigure(written, decimal);
  return figure ? restyle(figure, wanted, decimal) : formatDecimal(wanted).replace('.', decimal);
}

function editCell(cell: ExcerptValue, wanted: Data, decimal: DecimalMark): Edit | undefined {
  const { prose } = cell.section;
  const text = cellTextFor(prose.text.slice(cell.span.start, cell.span.end), wanted, decimal);
  // Markdown would read these characters as markup.
  return text === undefined || /[\\`*[\]<>|&\n]|\b_|_\b|~~/.test(text) ? undefined : editProse(prose, cell.span, text);
}

/** Whether the span's source line has struck-out text, which the plain text does not mark. */
export function hasStruckText(prose: Prose, span: Span): boolean {
  const { lines } = prose;
  return /~~|<(?:del|s|strike)>/i.test(lines.textOf(lines.positionAt(prose.spanInSource(span).start).line));
}

/** Replaces a stretch of the plain text. Only the characters that differ change, so the markup around them stays. */
export function editProse(prose: Prose, { start, end }: Span, text: string): Edit | undefined {
  const old = prose.text.slice(start, end);
  // At least one character is replaced, since markup may stand between two of them.
  const maxShared = Math.min(old.length - 1, text.length);
  let [head, tail] = [0, 0];
  while (head < maxShared && old[head] === text[head]) head++;
  while (head + tail < maxShared && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changed = { start: start + head, end: end - tail };
  const inSource = prose.spanInSource(changed);
  if (
    old === '' ||
    prose.lines.text.slice(inSource.start, inSource.end) !== prose.text.slice(changed.start, changed.end)
  )
    return undefined;
  const splice = { ...inSource, text: text.slice(head, text.length - tail) };
  return toEdit(old, text, spliceInFile(prose.source, prose.lines.text, splice), fieldOf(prose.source));
}

/** Translates a splice from a text value to its file. The splice's offsets refer to `whole`, the value's text. */
function spliceInFile(source: Value, whole: string, splice: Splice): Splice | undefined {
  const origin = source.place?.origin;
  if (!(origin instanceof Document) || origin.format.isReadOnly) return undefined;
  if (source.place?.field?.holder && origin.spanOf(source.place.field.keys).isShared) return undefined;
  const old = whole.slice(splice.start, splice.end);
  const span = source.spanInFile(splice);
  const inFile = origin.text.slice(span.start, span.end);
  if (inFile === old) return { start: span.start, end: span.end, text: splice.text };
  // In a field, escapes shift the offsets. The nth occurrence is still the nth, provided that no escape hides one.
  const [own, written] = [offsetsOf(old, whole), offsetsOf(old, inFile)];
  const start = written[own.indexOf(splice.start)];
  const isField = !(source instanceof LocatedText) && origin.dataAt(source.place?.keys ?? []) === source.data;
  if (!isField || start === undefined || own.length !== written.length || /["'\\\n]/.test(splice.text))
    return undefined;
  return { start: span.start + start, end: span.start + start + old.length, text: splice.text };
}

function offsetsOf(part: string, text: string): number[] {
  const offsets: number[] = [];
  for (let index = text.indexOf(part); part && index >= 0; index = text.indexOf(part, index + 1)) offsets.push(index);
  return offsets;
}
