import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import type { Data, DataObject, Key } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Mutant } from '../../model/mutant.js';
import { DerivedValue, type Value } from '../../model/value.js';
import { removeInBody, renameInBody, repeatInBody, setInBody } from './body.js';
import { copyFile } from './files.js';
import { rewriteSection, sourceOf, wholeSpan } from './prose.js';
import { MAX_LIST_LENGTH, type Stored, setStored, storedAt } from './stored.js';

// Turns a change to a value into patches to its file. The value may be a field, part of a field's text, or prose.

/** Whether the value is a piece of the stored text, such as a capture. */
function isPieceOf({ data }: Value, stored: Stored): stored is Stored & { data: string } {
  return (
    typeof data === 'string' &&
    typeof stored.data === 'string' &&
    data !== '' &&
    data !== stored.data &&
    stored.data.includes(data)
  );
}

export function setValue(value: Value, data: Data): Mutant {
  const stored = storedAt(value.place);
  if (!stored) return setInBody(value, data);
  if (isPieceOf(value, stored))
    return setStored(
      stored,
      stored.data.replace(value.data as string, () => toText(data)),
    );
  const isKey = value instanceof DerivedValue && value.data === stored.keys.at(-1) && value.data !== stored.data;
  if (isKey && typeof data === 'string')
    return [
      ...setStored(stored, undefined),
      ...setStored({ ...stored, keys: stored.keys.with(-1, data) }, stored.data),
    ];
  const isWholeFileOfRows = stored.keys.length === 0 && Document.of(value)?.rows !== undefined;
  return isWholeFileOfRows && !Array.isArray(data) ? [] : setStored(stored, data);
}

export function removeValue(value: Value): Mutant {
  const file = Document.of(value)?.path;
  if (file !== undefined) return file === '' ? [] : [{ kind: 'delete', file }];
  if (value instanceof SectionValue) return rewriteSection(value.section, [{ ...wholeSpan(value.section), text: '' }]);
  const stored = storedAt(value.place);
  if (!stored) return removeInBody(value);
  if (isPieceOf(value, stored) || (!stored.embedding && value.place?.field !== value.place)) return setValue(value, '');
  return stored.keys.length > 0 ? setStored(stored, undefined) : [];
}

/** Removes later elements first, so that the indexes of the earlier elements stay valid. */
export function removeValues(values: readonly Value[]): Mutant {
  const stored = storedAt(values[0]?.place);
  if (
    typeof stored?.data === 'string' &&
    values.every((value) => value.place?.field?.id === values[0]?.place?.field?.id && isPieceOf(value, stored))
  )
    return setStored(
      stored,
      values.reduce((text, { data }) => text.replace(data as string, ''), stored.data),
    );
  return values.toReversed().flatMap(removeValue);
}

export function addMember(holder: Value, keys: readonly Key[], data: Data): Mutant {
  const stored = storedAt(holder.place);
  if (stored) return setStored({ ...stored, keys: [...stored.keys, ...keys] }, data);
  // A table row or a section's fields can get a new key only by renaming an existing key.
  const last = holder.members().at(-1);
  return last && keys.length === 1 ? renameInBody(last, String(keys[0])) : [];
}

/** Mutants that add `times` copies of the value, by copying the value or a holder that can be repeated. */
export function* repeatValue(value: Value, times: number): Generator<Mutant> {
  const { place } = value;
  const stored = storedAt(place);
  if (!place || times > MAX_LIST_LENGTH) return;
  if (value instanceof SectionValue) {
    const { start, end } = wholeSpan(value.section);
    yield rewriteSection(value.section, [
      { start, end: start, text: `${sourceOf(value.section).slice(start, end)}\n\n`.repeat(times) },
    ]);
  } else if (!stored) yield* repeatInBody(value, times);
  else if (typeof stored.data === 'string' && isPieceOf(value, stored))
    yield setStored(
      stored,
      Array(times + 1)
        .fill(stored.data)
        .join('\n'),
    );
  for (let field = stored?.embedding ? place : stored && place.field; field?.holder; field = field.holder) {
    if (field.key === undefined || !storedAt(field.holder)) break;
    const [member, holder] = [storedAt(field), storedAt(field.holder)] as [Stored, Stored];
    const copies = Array<Data>(times).fill(member.data);
    const added = copies.map((copy, index) => [`${field?.key}${index + 2}`, copy]);
    yield setStored(
      holder,
      Array.isArray(holder.data)
        ? [...holder.data, ...copies]
        : { ...(holder.data as DataObject), ...Object.fromEntries(added) },
    );
  }
  const { origin } = place;
  if (origin instanceof Document && origin.format.rows === 'sometimes' && !origin.rows) {
    const text = origin.format.fields?.write(Array<Data>(times + 1).fill(origin.data), '') ?? '';
    yield [{ kind: 'splice', file: origin.path, start: 0, end: origin.text.length, text }];
  }
  yield* copyFile(origin.path, times);
}
