import type { Key } from '../../model/data.js';
import { type Origin, Place } from '../../model/place.js';
import type { Span } from '../../util/lines.js';

/** A row under a header. A column that the header lacks has one place for all rows, and so gets one finding. */
export class RowPlace extends Place {
  constructor(
    origin: Origin,
    file: Place,
    index: number,
    private readonly columns: ReadonlySet<Key>,
    readonly hasTextCells: boolean,
  ) {
    super(origin, file, index);
  }

  override child(key: Key, span?: () => Span): Place {
    if (typeof key === 'number') return super.child(key, span);
    return this.columns.has(key) ? new CellPlace(this.origin, this, key) : (this.holder as Place).child(key);
  }
}

class CellPlace extends Place {
  override get isCell(): boolean {
    return (this.holder as RowPlace).hasTextCells;
  }

  override get keyPlace(): Place {
    return this.holder?.holder?.child(this.key as Key) ?? this;
  }
}
