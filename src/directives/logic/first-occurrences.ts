import type * as Crypto from 'node:crypto';
import type { Scope } from '../../expressions/scope.js';
import { type Data, identityOf } from '../../model/data.js';
import { formatPath } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import { cut } from '../../model/wording.js';
import { partitionPoint } from '../../util/lines.js';

const MAX_KEY_LENGTH = 200;

export interface FirstOccurrence {
  readonly name: string;
  readonly path: string;
  readonly file: string;
  readonly line: number;
}

type Key = string | number;

/**
 * Where each value was first seen. A row is stored as numbers only, since a `Place` would keep the text of its part
 * alive, and eventually the whole file.
 */
export class FirstOccurrences {
  /** A number is an index into `rows`. */
  private readonly byKey = new Map<Key, Place | number>();
  /** The index and then the line of each row. */
  private readonly rows: number[] = [];
  /** Ids mostly rise from row to row. Keeping a rising run out of the map saves a third of the time on 1M keys. */
  private readonly rising: number[] = [];
  private readonly rowsOfRising: number[] = [];

  /** Adds the value of the scope's record. False if the value was seen before, or the record is not a row. */
  addRow(data: Data, { file, place }: Scope): boolean {
    const row = place.holder === file.place ? place.key : undefined;
    const line = typeof row === 'number' ? file.lineOfRow(row) : undefined;
    if (line === undefined) return false;
    const key = keyOf(data);
    const { rising, byKey, rows } = this;
    if (typeof key === 'number' && key > (rising[rising.length - 1] ?? key - 1) && !byKey.has(key)) {
      rising.push(key);
      this.rowsOfRising.push(rows.length);
    } else if (this.find(key) === undefined) byKey.set(key, rows.length);
    else return false;
    rows.push(row as number, line);
    return true;
  }

  /** Returns the earlier occurrence of the value, if any. Otherwise stores this occurrence. */
  add(data: Data, place: Place): FirstOccurrence | undefined {
    const key = keyOf(data);
    const first = this.find(key);
    if (typeof first === 'object') return occurrenceAt(first);
    if (first === undefined) {
      this.byKey.set(key, place);
      return undefined;
    }
    const path = formatPath([this.rows[first] as number, ...place.keys.slice(1)]);
    return { name: cut(path, 200), path, file: place.origin.path, line: this.rows[first + 1] as number };
  }

  private find(key: Key): Place | number | undefined {
    const index = typeof key === 'number' ? partitionPoint(this.rising, (each) => each < key) : 0;
    return this.rising[index] === key ? this.rowsOfRising[index] : this.byKey.get(key);
  }
}

export function occurrenceAt(place: Place): FirstOccurrence {
  const name = place.key === undefined ? 'the one' : place.name;
  return { name, path: place.path, file: place.origin.path, line: place.position.line };
}

/** Equal only for equal values. A text key is a short copy, never a slice that keeps a longer text alive. */
function keyOf(data: Data): Key {
  if (Number.isSafeInteger(data)) return data as number;
  // An id in a cell is text. Adding 0.5 keeps "1" apart from 1.
  if (typeof data === 'string' && /^[1-9]\d{0,14}$/.test(data)) return Number(data) + 0.5;
  const identity = JSON.stringify(identityOf(data));
  if (identity.length <= MAX_KEY_LENGTH) return identity;
  return (require('node:crypto') as typeof Crypto).createHash('sha256').update(identity).digest('base64');
}
