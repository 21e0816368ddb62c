import { Document } from '../documents/document.js';
import { SectionValue } from '../documents/section-value.js';
import { type Data, isObject, isScalar } from '../model/data.js';
import type { Origin, Place } from '../model/place.js';
import { AbsentValue, DerivedValue, ListValue, Value } from '../model/value.js';
import { cut, plural, show } from '../model/wording.js';
import { isFloatNoise } from '../numbers/decimal.js';
import { isExact } from '../numbers/exact.js';
import type { Corrections } from './corrections.js';

const MAX_SHOWN = 10;
const MAX_READ = 1000;

/** The part of a scope that a trace needs. */
interface TracedScope {
  readonly file: Origin;
  readonly environment: {
    readonly corrections: Corrections;
    readonly keepsValues: boolean;
    readonly findsFixes: boolean;
  };
}

/** What an evaluation read, in as much detail as a finding needs. */
export class Trace {
  /** The first field of the file that was read. */
  firstField: Place | undefined;
  /** Whether a number was read that looks like the result of float arithmetic. */
  sawFloatNoise = false;
  /** Whether a value was read that `computed` had corrected. */
  sawCorrection = false;
  /** Whether a list or object was compared as a whole, so that any of its fields may have counted. */
  sawWholeValue = false;
  /** The values for the message, keyed by expression; or by place, where one expression gave many. */
  private shown: Map<string | Place, Value> | undefined;
  private isTruncated = false;

  /** Every value seen. Includes other traces, so that a cached result can pass on its values without copying. */
  private readonly allValues: Set<Value | Trace> | undefined;

  /** As `allValues`, for the values that came from the data. Holds at most `MAX_READ`. */
  private readonly dataValues: (Value | Trace)[] | undefined;

  constructor(private readonly scope: TracedScope) {
    if (scope.environment.keepsValues) this.allValues = new Set();
    if (scope.environment.findsFixes) this.dataValues = [];
  }

  /** Every value that was read or worked out. Empty unless `keepsValues` is set. */
  get values(): Value[] {
    const allValues = new Set(this.allValues);
    for (const each of allValues)
      if (each instanceof Trace) for (const inner of each.allValues ?? []) allValues.add(inner);
    return [...allValues].filter((each): each is Value => !(each instanceof Trace));
  }

  /** The values that came from the data. Undefined if there are too many to list. */
  get valuesRead(): Value[] | undefined {
    const all = new Set(this.dataValues);
    let isComplete = (this.dataValues?.length ?? 0) < MAX_READ;
    for (const each of all) {
      const inner = (each instanceof Trace ? each.dataValues : each instanceof ListValue ? each.members() : []) ?? [];
      isComplete &&= inner.length < MAX_READ && all.size < MAX_READ;
      if (!isComplete) return undefined;
      for (const member of inner) all.add(member);
    }
    return [...all].filter((each) => each instanceof Value);
  }

  private noteRead(read: Value | Trace): void {
    if (this.dataValues && this.dataValues.length < MAX_READ) this.dataValues.push(read);
  }

  /** Notes a value that came from the data. */
  read(value: Value): void {
    this.noteRead(value);
    this.locate(value);
    this.sawFloatNoise ||= holdsFloatNoise(value.data);
    this.sawCorrection ||= this.scope.environment.corrections.isCorrected(value);
  }

  locate(value: Value): void {
    this.allValues?.add(value);
    if (value.place?.holder && !(value instanceof AbsentValue)) this.noteField(value.place);
  }

  /** Keeps a value for the message. */
  show(label: string | Place, value: Value): void {
    this.allValues?.add(value);
    this.shown ??= new Map();
    if (this.shown.has(label)) return;
    if (this.shown.size < MAX_SHOWN) this.shown.set(label, value);
    else this.isTruncated = true;
  }

  /** Adds what another evaluation read. */
  include(other: Trace, withShown: boolean): void {
    this.allValues?.add(other);
    this.noteRead(other);
    if (other.firstField) this.noteField(other.firstField);
    this.sawFloatNoise ||= other.sawFloatNoise;
    this.sawCorrection ||= other.sawCorrection;
    this.sawWholeValue ||= other.sawWholeValue;
    if (!withShown) return;
    for (const [label, value] of other.shown ?? []) this.show(label, value);
    this.isTruncated ||= other.isTruncated;
  }

  /** "qty = 2, price = 0.1", leaving out the value of `except`. */
  describe(except?: string): string {
    const described = new Set<string>();
    for (const [label, value] of this.shown ?? []) {
      const name = typeof label === 'string' ? cut(label, 100) : label.name;
      if (label !== except)
        described.add(value instanceof AbsentValue ? `${name} is missing` : `${name} = ${showValue(value)}`);
    }
    return [...described, ...(this.isTruncated ? ['…'] : [])].join(', ');
  }

  /** The scalars that were read, without results, word counts, `$today` and `$index`. */
  get inputs(): Data[] {
    return Array.from(this.shown ?? []).flatMap(([label, value]) => {
      const isCount = typeof value.data === 'number' && value.place?.key === 'words' && !value.place.field;
      const isInput = !(value instanceof DerivedValue || isCount) && label !== '$today' && label !== '$index';
      return isInput && isScalar(value.data) ? [value.data] : [];
    });
  }

  private noteField(place: Place): void {
    if (!this.firstField && place.origin.path === this.scope.file.path && !place.origin.isEarlier)
      this.firstField = place;
  }
}

/** Looks into lists but not objects, since a field counts only once it is read. */
function holdsFloatNoise(data: Data): boolean {
  return Array.isArray(data) ? data.some(holdsFloatNoise) : isExact(data) && isFloatNoise(data);
}

function recordName(value: Value | undefined): string | undefined {
  if (value instanceof SectionValue) return value.section.place.name;
  const document = value && Document.of(value);
  return document && isObject(document.record.data) ? cut(document.path) || 'the root' : undefined;
}

/** As `show`, but sections and files go by their names. */
export function showValue(value: Value): string {
  if (!Array.isArray(value.data)) return recordName(value) ?? show(value.data);
  const first = recordName(value.member(0));
  if (first === undefined) return show(value.data);
  return value.data.length === 1 ? `[${first}]` : `[${first} and ${plural(value.data.length - 1, 'other')}]`;
}
