import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/prose/section-value.js';
import type { Data, DataObject, Key } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Mutant } from '../../model/mutant.js';
import { DerivedValue, type Value } from '../../model/value.js';
import { removingInBody, renamingInBody, repeatingInBody, settingInBody } from './body.js';
import { copyingFile } from './files.js';
import { rewriting, sourceOf, wholeSpan } from './prose.js';
import { LONGEST_LIST, type Stored, storedAt, storing } from './stored.js';

// From a value to the change in its file, be it a field, a stretch of a field's text, or a part of the prose.

/** Whether it is a piece of the text in a field, such as a capture. */
function isPieceOf({ data }: Value, stored: Stored): stored is Stored & { data: string } {
  return (
    typeof data === 'string' &&
    typeof stored.data === 'string' &&
    data !== '' &&
    data !== stored.data &&
    stored.data.includes(data)
  );
}

export function setting(value: Value, data: Data): Mutant {
  const stored = storedAt(value.place);
  if (!stored) return settingInBody(value, data);
  if (isPieceOf(value, stored))
    return storing(
      stored,
      stored.data.replace(value.data as string, () => toText(data)),
    );
  const isKey = value instanceof DerivedValue && value.data === stored.keys.at(-1) && value.data !== stored.data;
  if (isKey && typeof data === 'string')
    return [{ kind: 'remove', ...stored }, ...storing({ ...stored, keys: stored.keys.with(-1, data) }, stored.data)];
  const isWholeFileOfRows = stored.keys.length === 0 && Document.of(value)?.rows !== undefined;
  return isWholeFileOfRows && !Array.isArray(data) ? [] : storing(stored, data);
}

export function removing(value: Value): Mutant {
  const file = Document.of(value)?.path;
  if (file !== undefined) return file === '' ? [] : [{ kind: 'delete', file }];
  if (value instanceof SectionValue) return rewriting(value.section, [{ ...wholeSpan(value.section), text: '' }]);
  const stored = storedAt(value.place);
  if (!stored) return removingInBody(value);
  if (isPieceOf(value, stored) || value.place?.field !== value.place) return setting(value, '');
  return stored.keys.length > 0 ? [{ kind: 'remove', ...stored }] : [];
}

/** Later elements go first, so that each removal finds its own. */
export function removingAll(values: readonly Value[]): Mutant {
  const stored = storedAt(values[0]?.place);
  if (
    typeof stored?.data === 'string' &&
    values.every((value) => value.place?.field?.id === values[0]?.place?.field?.id && isPieceOf(value, stored))
  )
    return storing(
      stored,
      values.reduce((text, { data }) => text.replace(data as string, ''), stored.data),
    );
  return values.toReversed().flatMap(removing);
}

/** Gives an object a member that it lacks. */
export function adding(holder: Value, keys: readonly Key[], data: Data): Mutant {
  const stored = storedAt(holder.place);
  if (stored) return storing({ ...stored, keys: [...stored.keys, ...keys] }, data);
  // A table row, or the fields of a section, gets a new key when one is renamed.
  const last = holder.members().at(-1);
  return last && keys.length === 1 ? renamingInBody(last, String(keys[0])) : [];
}

/** Ways to have the value there `times` more, by copying the nearest thing that holds it and can come twice. */
export function* repeating(value: Value, times: number): Generator<Mutant> {
  const { place } = value;
  const stored = storedAt(place);
  if (!place || times > LONGEST_LIST) return;
  if (value instanceof SectionValue) {
    const { start, end } = wholeSpan(value.section);
    yield rewriting(value.section, [
      { start, end: start, text: `${sourceOf(value.section).slice(start, end)}\n\n`.repeat(times) },
    ]);
  } else if (!stored) yield* repeatingInBody(value, times);
  else if (typeof stored.data === 'string' && isPieceOf(value, stored))
    yield storing(
      stored,
      Array(times + 1)
        .fill(stored.data)
        .join('\n'),
    );
  for (let field = stored && place.field; field?.holder; field = field.holder) {
    const [member, holder] = [storedAt(field), storedAt(field.holder)] as [Stored, Stored];
    const copies = Array<Data>(times).fill(member.data);
    const added = copies.map((copy, index) => [`${field?.key}${index + 2}`, copy]);
    yield storing(
      holder,
      Array.isArray(holder.data)
        ? [...holder.data, ...copies]
        : { ...(holder.data as DataObject), ...Object.fromEntries(added) },
    );
  }
  const { origin } = place;
  if (origin instanceof Document && origin.format === 'yaml')
    yield [{ kind: 'splice', file: origin.path, start: 0, end: 0, text: `${origin.text}\n---\n`.repeat(times) }];
  yield* copyingFile(origin.path, times);
}
