import type { Position, Span } from '../util/lines.js';
import type { Key } from './data.js';
import { formatPath } from './path.js';
import { cut } from './wording.js';

/** A file or folder that values come from. */
export interface Origin {
  /** From the root, with forward slashes; empty for the root itself. */
  readonly path: string;
  /** What messages call its record, such as "the frontmatter". */
  readonly recordName: string;
  /** Set for the earlier version of a file, in which no finding is shown. */
  readonly isEarlier?: boolean;
  /** The span of a field's key and value. For an absent field, the span of its nearest holder. */
  spanOf(keys: readonly Key[]): Span;
  positionAt(offset: number): Position;
  /** What people call a place that is no line to them, such as `page 2`. */
  locationOf?(span: Span): string | undefined;
  /** Called when a rule reads a broken part of the file, such as a table or the JSON in a string. */
  noteProblems(problems: readonly Problem[]): void;
}

/** Why a file, or a part of one, cannot be read. */
export interface Problem {
  readonly code: 'parse' | 'limit' | 'tables';
  readonly message: string;
  readonly place: Place;
  /** For the fingerprint: the kind of fault, and the text of the row. */
  readonly target?: string;
  readonly value?: string | undefined;
  /** The field whose text does not parse. A finding on that field hides this problem. */
  readonly causedBy?: Place;
}

/** A location that no key leads to: a section, a table cell, a stretch of text. */
export interface TextLocation {
  /** Unique among the locations in the same holder. */
  readonly id: string;
  /** What messages call the location. */
  readonly name?: string;
  /** The title of a section. Unlike the id, it stays the same when lines move. */
  readonly title?: string;
  /** A cell holds text that `types` can declare to be a number or a boolean. */
  readonly isCell?: boolean;
  /** `keys` lead to a field inside the location. Only data that was parsed from text uses them. */
  span(keys: readonly Key[]): Span;
}

/** Where a value came from. Its position is worked out only when a finding needs it. */
export class Place {
  private knownId: string | undefined;

  constructor(
    readonly origin: Origin,
    readonly holder?: Place,
    readonly key?: Key,
    readonly location?: TextLocation,
  ) {}

  child(key: Key, span?: () => Span): Place {
    return new Place(this.origin, this, key, span && { id: '', span });
  }

  get isCell(): boolean {
    return this.location?.isCell === true;
  }

  /** Where a finding about the key belongs: for a cell of a CSV file, the header. */
  get keyPlace(): Place {
    return this;
  }

  at(location: TextLocation): Place {
    return new Place(this.origin, this, undefined, location);
  }

  get keys(): Key[] {
    const keys = this.holder?.keys ?? [];
    if (this.key !== undefined) keys.push(this.key);
    return keys;
  }

  get path(): string {
    return formatPath(this.keys);
  }

  /** As `name`, but the same for every element of a list. */
  get generalName(): string {
    return this.name.replace(/\[\d+\]/g, '[]');
  }

  /** The keys and section titles that lead here, without indexes. */
  get stablePath(): string {
    const step = typeof this.key === 'string' ? this.key : this.location?.title;
    return (this.holder?.stablePath ?? '') + (step === undefined ? '' : `\0${step}`);
  }

  /** The record field that this place is, or lies inside. Undefined for a place in a file's prose. */
  get field(): Place | undefined {
    const outer = this.holder?.field;
    return this.location || outer !== this.holder ? outer : this;
  }

  /** What messages call the place. */
  get name(): string {
    if (this.key !== undefined) return cut(this.path, 200);
    return this.location?.name ?? this.holder?.name ?? this.origin.recordName;
  }

  get span(): Span {
    const keys: Key[] = [];
    for (let place: Place | undefined = this; place; place = place.holder) {
      if (place.location) return place.location.span(keys);
      if (place.key !== undefined) keys.unshift(place.key);
    }
    return this.origin.spanOf(keys);
  }

  get offset(): number {
    return this.span.start;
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
    if (this.key === undefined) return this.location?.id ?? (this.origin.isEarlier ? 'earlier' : '');
    return typeof this.key === 'number' ? `[${this.key}` : `.${this.key.length}:${this.key}`;
  }

  /** Nearest first. */
  get holderIds(): string[] {
    const ids: string[] = [];
    for (let place = this.holder; place; place = place.holder) ids.push(place.id);
    return ids;
  }
}

/** For messages: `data.json:3`, or `study.pdf, page 2`. */
export function fileAndLine(origin: Origin, span: Span): string {
  const location = origin.locationOf?.(span);
  return (cut(origin.path, 200) || '.') + (location ? `, ${location}` : `:${origin.positionAt(span.start).line}`);
}
