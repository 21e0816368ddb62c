import { Document } from '../../documents/document.js';
import { Embedding } from '../../documents/embedded.js';
import { type Data, dataAt, type Key } from '../../model/data.js';
import { toJson, toText } from '../../model/json.js';
import { type Mutant, withField } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';

/** Text that no sample is likely to hold, and no rule to accept. */
export const JUNK = 'zqx';

/** A mutant with a longer list or text would be too slow to check. */
export const MAX_LIST_LENGTH = 20_000;
export const MAX_TEXT_LENGTH = 2_000_000;

/** A field of a file, with its data as written. */
export interface Stored {
  readonly file: string;
  readonly keys: readonly Key[];
  readonly data: Data;
  /** Set for a field of data that was parsed from text. `keys` then start at that data. */
  readonly embedding?: Embedding;
}

/** The field that the place is, or lies in. */
export function storedAt(place: Place | undefined): Stored | undefined {
  const keys: Key[] = [];
  for (let inner = place; inner; inner = inner.holder) {
    const { location: embedding, key } = inner;
    if (key !== undefined) keys.unshift(key);
    if (!(embedding instanceof Embedding)) continue;
    const data = dataAt(embedding.data, keys);
    return data === undefined ? undefined : { file: inner.origin.path, keys, data, embedding };
  }
  const [field, origin] = [place?.field, place?.origin];
  if (!field || !(origin instanceof Document) || !origin.format.fields) return undefined;
  const data = dataAt(origin.data, field.keys);
  return data === undefined ? undefined : { file: origin.path, keys: field.keys, data };
}

/** Removes the field if `data` is undefined. */
export function setStored({ file, keys, embedding }: Omit<Stored, 'data'>, data: Data | undefined): Mutant {
  if (!embedding) return [data === undefined ? { kind: 'remove', file, keys } : { kind: 'set', file, keys, data }];
  // JSON on one line is valid in every language that can be embedded, and needs no indent.
  const text = toJson(withField(embedding.data, keys, data));
  const { source } = embedding;
  const outer = storedAt(source.place);
  if (outer)
    return setStored(
      outer,
      toText(outer.data).replace(String(source.data), () => text),
    );
  return [{ kind: 'splice', file, ...source.spanInFile({ start: 0, end: String(source.data).length }), text }];
}
