import { type Data, type DataType, isObject, typeOf } from '../../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, type Path } from '../../model/path.js';
import { groupBy } from '../../util/collections.js';
import { isUsual, usually } from './evidence.js';

export interface FieldValue {
  readonly data: Data;
  /** The index of the record that holds the value. */
  readonly record: number;
}

/** Everything that the samples hold at one path. */
export interface FieldSamples {
  readonly path: Path;
  readonly seen: readonly FieldValue[];
  /** Whether the parent objects usually have this field. */
  readonly isExpected: boolean;
  readonly members: readonly FieldSamples[];
}

const MAX_DEPTH = 5;
/** Nobody would list this many keys by hand. */
const MANY_KEYS = 50;
const MANY_OBJECTS = 20;
const MANY_RECORDS = 6;

/** The keys of rows are columns, and so never a map. */
export function fieldsOf(records: readonly Data[], areColumns = false): FieldSamples {
  const seen = records.map((data, record) => ({ data, record }));
  return samplesAt({ path: [], seen, isExpected: true, members: [] }, !areColumns);
}

export function recordCount(seen: readonly FieldValue[]): number {
  return new Set(seen.map(({ record }) => record)).size;
}

export function valuesOf({ seen }: FieldSamples): Data[] {
  return seen.map(({ data }) => data).filter((data) => data !== null);
}

/** The type that all non-null values share, if any. */
export function commonType(field: FieldSamples): DataType | undefined {
  const [type, other] = new Set(valuesOf(field).map(typeOf));
  return other === undefined ? type : undefined;
}

/** The last key of the field's path, as lower-case words. */
export function wordsOfKey({ path }: FieldSamples): string {
  return String(path.findLast((step) => typeof step === 'string') ?? '')
    .replace(/(?<=[a-z])(?=[A-Z])|[\s_.()/-]+/g, ' ')
    .trim()
    .toLowerCase();
}

export function* allFields(field: FieldSamples): Generator<FieldSamples> {
  yield field;
  for (const member of field.members) yield* allFields(member);
}

function samplesAt(field: FieldSamples, mayBeMap = true): FieldSamples {
  const { path, seen } = field;
  const type = commonType(field);
  if (path.length >= MAX_DEPTH || (type !== 'array' && type !== 'object')) return field;
  const inner = seen.flatMap(({ data, record }) =>
    Object.entries(data ?? {}).map(([key, member]) => ({ key, data: member as Data, record })),
  );
  if (inner.length === 0) return field;
  const objectCount = valuesOf(field).length;
  const byKey = type === 'object' ? groupBy(inner, ({ key }) => key) : undefined;
  const groups =
    !byKey || (mayBeMap && isMap(byKey, objectCount, path.length === 0))
      ? [{ step: byKey ? EVERY_VALUE : EVERY_ELEMENT, all: inner, isExpected: false } as const]
      : Array.from(byKey, ([step, all]) => ({ step, all, isExpected: isUsual(all.length, objectCount) }))
          // Drop a key that occurs only once among many objects.
          .filter(({ all, isExpected }) => isExpected || all.length > 1);
  return {
    ...field,
    members: groups.map(({ step, all, isExpected }) =>
      samplesAt({ path: [...path, step], seen: all, isExpected, members: [] }),
    ),
  };
}

/** Whether the objects' keys are data, such as names or dates, and not a fixed set. */
function isMap(byKey: ReadonlyMap<string, readonly FieldValue[]>, objectCount: number, isTop: boolean): boolean {
  const values = [...byKey.values()].flat().flatMap(({ data }) => (data === null ? [] : [data]));
  if (byKey.size >= MANY_KEYS * 2) return true;
  if (new Set(values.map(typeOf)).size !== 1) return false;
  const keysOf = (data: Data | undefined): string => (isObject(data) ? Object.keys(data).join() : '');
  const first = keysOf(values[0]);
  const holdsRecords = byKey.size >= MANY_RECORDS && first !== '' && usually(values, (data) => keysOf(data) === first);
  const fixed = [...byKey.values()].filter(({ length }) => length > objectCount / 2).length;
  const keysVary = fixed < byKey.size / 3 && (!isTop || fixed === 0);
  return (
    byKey.size >= (isObject(values[0]) ? MANY_OBJECTS : MANY_KEYS) ||
    holdsRecords ||
    keysVary ||
    [...byKey.keys()].every((key) => /^\d/.test(key))
  );
}
