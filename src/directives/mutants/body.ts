import { Document } from '../../documents/document.js';
import { ExcerptValue } from '../../documents/part-values.js';
import type { Data } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Mutant } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';
import { LocatedText, type Value } from '../../model/value.js';
import type { Span } from '../../util/lines.js';
import { escapeRegex } from '../../util/regex.js';
import { JUNK } from './stored.js';

// Changes to the parts of a file's prose that expressions see: cells, items, fields, links and captures.

function textOf({ origin }: Place): string {
  return origin instanceof Document ? origin.text : '';
}

function splice(place: Place, start: number, end: number, text: string): Mutant {
  return start < 0 || textOf(place) === '' ? [] : [{ kind: 'splice', file: place.origin.path, start, end, text }];
}

/** Replaces the first match at or after the place. */
function replaceNext(place: Place, pattern: RegExp, text: string): Mutant {
  const { offset } = place;
  const match = pattern.exec(textOf(place).slice(offset));
  return match ? splice(place, offset + match.index, offset + match.index + match[0].length, text) : [];
}

/** The span of the whole lines that hold the place. */
function linesOf(place: Place): Span {
  const { origin, span } = place;
  if (!(origin instanceof Document)) return span;
  return origin.lines.spanOf(origin.lines.positionAt(span.start).line, origin.lines.positionAt(span.end).line);
}

export function setInBody(value: Value, data: Data): Mutant {
  const { place, data: old } = value;
  if (!place) return [];
  if (value instanceof ExcerptValue && typeof old !== 'string') {
    const { start, end } = value.section.prose.source.spanInFile(value.excerpt.locateValue());
    return splice(place, start, end, data === null ? '' : toText(data));
  }
  if (value instanceof LocatedText) {
    const { start, end } = value.spanInFile({ start: 0, end: String(old).length });
    return splice(place, start, end, toText(data));
  }
  if (place.key === 'checked' && old !== null)
    return replaceNext(place, /\[.?\]/u, data === null ? '' : data === true ? '[x]' : '[ ]');
  if (place.key === 'level' && typeof data === 'number' && [1, 2, 3, 4, 5, 6].includes(data))
    return replaceNext(place, /^#+/, '#'.repeat(data));
  return typeof old === 'string' && old !== '' ? replaceNext(place, new RegExp(escapeRegex(old)), toText(data)) : [];
}

/** A field's key is on the field's line. A cell's key is in the table's header. */
export function renameInBody({ place }: Value, name: string): Mutant {
  const key = place?.key;
  if (!place || typeof key !== 'string') return [];
  const text = textOf(place);
  const delimiterRow = [...text.slice(0, place.offset).matchAll(/^[ >|:-]*-[ |:-]*$/gm)].at(-1);
  const isCell = place.holder?.holder?.key === 'rows';
  const start = text.lastIndexOf(key, isCell && delimiterRow ? delimiterRow.index : place.offset + '**'.length);
  return splice(place, start, start + key.length, name);
}

export function removeInBody(value: Value): Mutant {
  const { place } = value;
  if (!place) return [];
  if (typeof place.key === 'string') return renameInBody(value, JUNK);
  if (typeof value.data === 'string') return setInBody(value, '');
  const { start, end } = linesOf(place);
  return splice(place, start, end + 1, '');
}

export function* repeatInBody(value: Value, times: number): Generator<Mutant> {
  const { place } = value;
  if (!place || Document.of(value)) return;
  const { start, end } = linesOf(place);
  const lines = `\n${textOf(place).slice(start, end)}`;
  yield splice(place, end, end, lines.repeat(times));
  // Copies of a URL count as one.
  if (lines.includes('://'))
    yield splice(
      place,
      end,
      end,
      Array.from({ length: times }, (_, index) => lines.replaceAll('://', `://n${index}.`)).join(''),
    );
}
