import { type Span, START_OF_FILE, shiftSpan } from '../util/lines.js';
import {
  type Data,
  type DataObject,
  identityOf,
  isObject,
  isScalar,
  type Key,
  memberOf,
  setMember,
  unreadableData,
} from './data.js';
import type { Place } from './place.js';
import { type SkipCause, SkipRule } from './skip.js';

/** Data with the place that it came from. Literals and constants have no place. */
export class Value {
  private index: { readonly version: number; readonly identities: Set<string> } | undefined;
  private references: Set<Data> | undefined;

  constructor(
    public data: Data,
    readonly place?: Place,
  ) {}

  member(key: Key): Value | undefined {
    const data = memberOf(this.data, key);
    return data === undefined ? undefined : new Value(data, this.place?.child(key));
  }

  /** In the order written. Empty unless the data is an object. */
  keys(): string[] {
    const keys = isObject(this.data) ? Object.keys(this.data) : [];
    const { place } = this;
    // JavaScript puts keys such as "2026" first, in ascending order, so only the file has their written order.
    if (!place || keys.length < 2 || !/^\d+$/.test(keys[0] as string)) return keys;
    const located = keys.map((key) => ({ key, offset: place.child(key).offset }));
    return located.sort((a, b) => a.offset - b.offset).map(({ key }) => key);
  }

  /** The elements of a list, or the values of an object. */
  members(): readonly Value[] {
    const { data, place } = this;
    if (Array.isArray(data)) return data.map((item, index) => new Value(item, place?.child(index)));
    return this.keys().map((key) => this.member(key) as Value);
  }

  /** A copy with some members replaced. */
  with(members: ReadonlyMap<Key, Value>): Value {
    const copy = Array.isArray(this.data) ? [...this.data] : { ...(this.data as DataObject) };
    for (const [key, { data }] of members) setMember(copy, key, data);
    return new Value(copy, this.place);
  }

  /**
   * Whether a list holds the data. The first call builds an index, so that many calls stay linear.
   * Pass a new `version` whenever a field inside the elements may have changed.
   */
  holds(data: Data, version = 0): boolean {
    const elements = Array.isArray(this.data) ? this.data : [];
    const isComposite = !isScalar(data);
    if (isComposite) this.references ??= new Set(elements);
    if (isComposite && this.references?.has(data)) return true;
    if (!this.index || (isComposite && this.index.version !== version))
      this.index = { version, identities: new Set(elements.map(identityOf)) };
    return this.index.identities.has(identityOf(data));
  }

  /** Where a stretch of this text is in its file. Any stretch of a field gives the whole field. */
  spanInFile(_span: Span): Span {
    return this.place?.span ?? START_OF_FILE;
  }

  /** The part of this text that starts at `index`. `group` names the regex group that matched the part. */
  part(index: number, text: string, group?: string): Value {
    return new DerivedValue(text, group === undefined ? this.place : this.placeOfPart(index, text, group));
  }

  protected placeOfPart(index: number, text: string, group?: string): Place | undefined {
    const { place } = this;
    const name = group && place?.key !== undefined && place.field ? `${place.name}.${group}` : group;
    const span = (): Span => this.spanInFile({ start: index, end: index + text.length });
    return place?.at({ id: `@${index}+${text.length}`, name, span });
  }
}

/** The result of a calculation. It takes the place of the last operand that came from the data. */
export class DerivedValue extends Value {}

/** A number from arithmetic. It keeps its operands, so that the error of the same arithmetic in doubles can be bounded. */
export class CalculatedValue extends DerivedValue {
  constructor(
    data: Data,
    place: Place | undefined,
    readonly operator: string,
    readonly operands: readonly Value[],
  ) {
    super(data, place);
  }
}

/** The null that stands for an absent field, section or file under `has`, `??` and `?.`. */
export class AbsentValue extends Value {
  constructor(place?: Place) {
    super(null, place);
  }
}

/** A list put together from values that each have their own place. */
export class ListValue extends Value {
  constructor(
    private readonly elements: readonly Value[],
    place?: Place,
    /** For a list that walks `a.*`, the key that each element came from. */
    readonly elementKeys?: readonly (string | undefined)[],
  ) {
    super(
      elements.map((element) => element.data),
      place,
    );
  }

  override member(key: Key): Value | undefined {
    return typeof key === 'number' ? this.elements[key] : undefined;
  }

  override members(): readonly Value[] {
    return this.elements;
  }

  override with(members: ReadonlyMap<Key, Value>): Value {
    return new ListValue(
      this.elements.map((element, index) => members.get(index) ?? element),
      this.place,
      this.elementKeys,
    );
  }
}

export type MemberFactories = ReadonlyMap<Key, () => Value>;

/** An object put together from values that each have their own place, and are made when first read. */
export class ObjectValue extends Value {
  private readonly cache = new Map<Key, Value>();

  /** `extras` can be read by name, but are no part of the data: they do not count when it is compared or listed. */
  constructor(
    private readonly factories: MemberFactories,
    place?: Place,
    private readonly extras?: MemberFactories,
  ) {
    super({}, place);
    for (const key of factories.keys()) {
      const get = (): Data | undefined => this.member(key)?.data;
      Object.defineProperty(this.data, key, { get, enumerable: true, configurable: true });
    }
  }

  static of(entries: Iterable<readonly [string, Value]>, place?: Place, extras?: MemberFactories): ObjectValue {
    return new ObjectValue(new Map(Array.from(entries, ([key, value]) => [key, () => value])), place, extras);
  }

  override keys(): string[] {
    return [...new Set([...this.factories.keys(), ...Object.keys(this.data as object)])].map(String);
  }

  override member(key: Key): Value | undefined {
    const make = this.factories.get(key) ?? this.extras?.get(key);
    if (!make) return super.member(key);
    if (!this.cache.has(key)) this.cache.set(key, make());
    return this.cache.get(key);
  }

  override with(members: ReadonlyMap<Key, Value>): Value {
    const copy = this.copy();
    for (const [key, value] of [...this.cache, ...members]) copy.cache.set(key, value);
    return copy;
  }

  protected copy(): ObjectValue {
    return new ObjectValue(this.factories, this.place, this.extras);
  }
}

/** Text with a known file offset for every character, so that a match is reported on the right line. */
export class LocatedText extends Value {
  constructor(
    text: string,
    override readonly place: Place,
    private readonly locate: (span: Span) => Span,
  ) {
    super(text, place);
  }

  override spanInFile(span: Span): Span {
    return this.locate(span);
  }

  override part(index: number, text: string, group?: string): Value {
    const place = this.placeOfPart(index, text, group) as Place;
    return new LocatedText(text, place, (inner) => this.locate(shiftSpan(inner, index)));
  }
}

/** What is known about a file, a row or a table that cannot be read. */
export interface Damage {
  readonly reason: string;
  /** The text as written. Undefined if there is none, as in an image. */
  text?(): string;
  /** Set if the encoding is unknown, so that only the ASCII in `text` is reliable. */
  readonly isGuessed?: boolean;
  /** Set if only some rows or files are unreadable: the whole list, with a stand-in for each unreadable element. */
  readonly parts?: Value;
}

/** Stands in for what cannot be read. Any access to its members, even through `data`, ends the rule as skipped. */
export class UnreadableValue extends Value {
  constructor(
    override readonly place: Place,
    readonly damage: Damage,
  ) {
    super(null, place);
    this.data = unreadableData(() => this.refuse());
  }

  get cause(): SkipCause {
    return { kind: 'unreadable', reason: this.damage.reason, faultyFile: this.place.origin.path };
  }

  /** This value without `damage.parts`, to stand in for a value derived from it. */
  get opaque(): UnreadableValue {
    const { reason, parts } = this.damage;
    return parts ? new UnreadableValue(this.place, { reason }) : this;
  }

  refuse(): never {
    throw new UnreadableInput(this);
  }

  override member(): never {
    this.refuse();
  }
}

export class UnreadableInput extends SkipRule {
  constructor(readonly value: UnreadableValue) {
    super(value.cause);
  }
}
