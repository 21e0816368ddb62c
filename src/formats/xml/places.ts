import type { Key } from '../../model/data.js';
import { Place } from '../../model/place.js';
import type { Span } from '../../util/lines.js';

/** A place in a tree whose every value is a cell. */
export class TextTreePlace extends Place {
  override child(key: Key, span?: () => Span): Place {
    return new TextTreePlace(this.origin, this, key, span && { id: '', span });
  }

  override get isCell(): boolean {
    return true;
  }
}
