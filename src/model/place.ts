import type { Key } from './data.js';
import type { Position } from './lines.js';
import { formatPath } from './path.js';
import { cut } from './wording.js';

/** A file or folder that values come from. */
export interface Origin {
  /** From the root, with forward slashes; empty for the root itself. */
  readonly path: string;
  /** What messages call its record, such as "the frontmatter". */
  readonly recordName: string;
  /** Where the field starts, or the nearest thing holding it if it is absent. */
  offsetOf(keys: readonly Key[]): number;
  positionAt(offset: number): Position;
}

/** Somewhere that no key leads to: a section, a table cell, a stretch of text. */
export interface Spot {
  /** Tells it from the other spots of the same holder. */
  readonly id: string;
  readonly name?: string;
  offset(): number;
}

/** Where a value came from. It costs nothing until a finding asks for its line. */
export class Place {
  private knownId: string | undefined;

  constructor(
    readonly origin: Origin,
    readonly holder?: Place,
    readonly key?: Key,
    private readonly spot?: Spot,
  ) {}

  child(key: Key, offset?: () => number): Place {
    return new Place(this.origin, this, key, offset && { id: '', offset });
  }

  at(spot: Spot): Place {
    return new Place(this.origin, this, undefined, spot);
  }

  get keys(): Key[] {
    const keys = this.holder?.keys ?? [];
    if (this.key !== undefined) keys.push(this.key);
    return keys;
  }

  get path(): string {
    return formatPath(this.keys);
  }

  /** The field of the record that it is, or lies in. Undefined in the body of a file. */
  get field(): Place | undefined {
    const outer = this.holder?.field;
    return this.spot || outer !== this.holder ? outer : this;
  }

  /** What a message calls it. */
  get name(): string {
    if (this.key !== undefined) return cut(this.path, 200);
    return this.spot?.name ?? this.holder?.name ?? this.origin.recordName;
  }

  get offset(): number {
    for (let place: Place | undefined = this; place; place = place.holder) {
      if (place.spot) return place.spot.offset();
    }
    return this.origin.offsetOf(this.keys);
  }

  get position(): Position {
    return this.origin.positionAt(this.offset);
  }

  /** Equal for two places that mean the same thing in the same file. */
  get id(): string {
    this.knownId ??= `${this.holder?.id ?? this.origin.path}\0${this.ownId}`;
    return this.knownId;
  }

  private get ownId(): string {
    if (this.key === undefined) return this.spot?.id ?? '';
    return typeof this.key === 'number' ? `[${this.key}` : `.${this.key.length}:${this.key}`;
  }

  /** The ids of everything that holds it, nearest first. */
  get holderIds(): string[] {
    const ids: string[] = [];
    for (let place = this.holder; place; place = place.holder) ids.push(place.id);
    return ids;
  }
}
