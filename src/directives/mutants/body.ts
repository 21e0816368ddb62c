import { Document } from '../../documents/document.js';
import type { Span } from '../../documents/prose/prose.js';
import type { Data } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Mutant } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';
import { escapeRegex } from '../../model/regex.js';
import { LocatedText, type Value } from '../../model/value.js';
import { JUNK } from './stored.js';

// Changes to the parts of a file's prose that expressions see: cells, items, fields, links and captures.

function textOf({ origin }: Place): string {
  return origin instanceof Document ? origin.text : '';
}

function splicing(place: Place, start: number, end: number, text: string): Mutant {
  return start < 0 || textOf(place) === '' ? [] : [{ kind: 'splice', file: place.origin.path, start, end, text }];
}

/** Replaces the first match at or after the place. */
function replacingNext(place: Place, pattern: RegExp, text: string): Mutant {
  const { offset } = place;
  const match = pattern.exec(textOf(place).slice(offset));
  return match ? splicing(place, offset + match.index, offset + match.index + match[0].length, text) : [];
}

/** The lines that it is written on. */
function linesOf(value: Value, place: Place): Span {
  const text = textOf(place);
  const start = place.offset === 0 ? 0 : text.lastIndexOf('\n', place.offset - 1) + 1;
  const code = place.holder?.key === 'code' ? String(value.member('text')?.data) : undefined;
  const count = code === undefined ? 1 : code.split('\n').length + 2;
  return { start, end: start + text.slice(start).split('\n', count).join('\n').length };
}

export function settingInBody(value: Value, data: Data): Mutant {
  const { place, data: old } = value;
  if (!place) return [];
  if (value instanceof LocatedText) {
    const [start, { length }] = [value.offsetAt(0), String(old)];
    return splicing(place, start, length === 0 ? start : value.offsetAt(length - 1) + 1, toText(data));
  }
  if (place.key === 'checked' && old !== null)
    return replacingNext(place, /\[[ xX]\]/, data === null ? '' : data === true ? '[x]' : '[ ]');
  if (place.key === 'level' && typeof data === 'number' && [1, 2, 3, 4, 5, 6].includes(data))
    return replacingNext(place, /^#+/, '#'.repeat(data));
  return typeof old === 'string' && old !== '' ? replacingNext(place, new RegExp(escapeRegex(old)), toText(data)) : [];
}

/** A field's key is on its own line, and a cell's in the head of its table. */
export function renamingInBody({ place }: Value, name: string): Mutant {
  const key = place?.key;
  if (!place || typeof key !== 'string') return [];
  const text = textOf(place);
  const rule = [...text.slice(0, place.offset).matchAll(/^[ >|:-]*-[ |:-]*$/gm)].at(-1);
  const isCell = place.holder?.holder?.key === 'rows';
  const start = text.lastIndexOf(key, isCell && rule ? rule.index : place.offset + '**'.length);
  return splicing(place, start, start + key.length, name);
}

export function removingInBody(value: Value): Mutant {
  const { place } = value;
  if (!place) return [];
  if (typeof place.key === 'string') return renamingInBody(value, JUNK);
  if (typeof value.data === 'string') return settingInBody(value, '');
  const { start, end } = linesOf(value, place);
  return splicing(place, start, end + 1, '');
}

export function* repeatingInBody(value: Value, times: number): Generator<Mutant> {
  const { place } = value;
  if (!place || Document.of(value)) return;
  const { start, end } = linesOf(value, place);
  const lines = `\n${textOf(place).slice(start, end)}`;
  yield splicing(place, end, end, lines.repeat(times));
  // Copies of a URL count as one.
  if (lines.includes('://'))
    yield splicing(
      place,
      end,
      end,
      Array.from({ length: times }, (_, index) => lines.replaceAll('://', `://n${index}.`)).join(''),
    );
}
