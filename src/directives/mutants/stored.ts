import { Document } from '../../documents/document.js';
import type { Data, Key } from '../../model/data.js';
import { dataAt } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';

/** Text that no sample is likely to hold, and no rule to accept. */
export const JUNK = 'zqx';

/** Past these, a mutant would be too slow to check. */
export const MAX_LIST_LENGTH = 20_000;
export const MAX_TEXT_LENGTH = 2_000_000;

/** A field of a file, with the data that it holds as written. */
export interface Stored {
  readonly file: string;
  readonly keys: readonly Key[];
  readonly data: Data;
}

/** The field that the place is, or lies in. */
export function storedAt(place: Place | undefined): Stored | undefined {
  const [field, origin] = [place?.field, place?.origin];
  if (!field || !(origin instanceof Document) || !origin.format.fields) return undefined;
  const data = dataAt(origin.data, field.keys);
  return data === undefined ? undefined : { file: origin.path, keys: field.keys, data };
}

export function setStored({ file, keys }: Pick<Stored, 'file' | 'keys'>, data: Data): Mutant {
  return [{ kind: 'set', file, keys, data }];
}
