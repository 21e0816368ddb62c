import { type Data, type DataType, typeOf } from '../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, type Path } from '../model/path.js';
import { groupBy } from '../model/sequence.js';

/** One occurrence of a field. */
export interface Seen {
  readonly data: Data;
  /** The number of the record that it is in. */
  readonly record: number;
}

/** Everything that the samples hold at one path. */
export interface FieldSamples {
  readonly path: Path;
  readonly seen: readonly Seen[];
  /** It is present in every object at its parent's path. */
  readonly isAlwaysThere: boolean;
  readonly members: readonly FieldSamples[];
}

const DEEPEST = 4;
/** Below the first two levels, a few occurrences say too little about what must be there. */
const ENOUGH_FOR_DEPTH = 5;

export function fieldsOf(records: readonly Data[]): FieldSamples {
  return samplesAt(
    [],
    records.map((data, record) => ({ data, record })),
    true,
  );
}

export function recordCount(seen: readonly Seen[]): number {
  return new Set(seen.map(({ record }) => record)).size;
}

/** The one type of all that is not null, if there is one. */
export function commonType({ seen }: FieldSamples): DataType | undefined {
  const [type, other] = new Set(seen.map(({ data }) => typeOf(data)).filter((each) => each !== 'null'));
  return other === undefined ? type : undefined;
}

export function* allFields(field: FieldSamples): Generator<FieldSamples> {
  yield field;
  for (const member of field.members) yield* allFields(member);
}

function samplesAt(path: Path, seen: readonly Seen[], isAlwaysThere: boolean): FieldSamples {
  const field = { path, seen, isAlwaysThere, members: [] };
  const depth = path.filter((step) => step !== EVERY_ELEMENT).length;
  if (path.length >= DEEPEST + 1 || (depth >= 2 && recordCount(seen) < ENOUGH_FOR_DEPTH)) return field;
  const type = commonType(field);
  const inner = seen.flatMap(({ data, record }) =>
    (type === 'array' || type === 'object' ? Object.entries(data ?? {}) : []).map(([key, member]) => ({
      key,
      data: member as Data,
      record,
    })),
  );
  if (inner.length === 0) return field;
  if (type === 'array') return { ...field, members: [samplesAt([...path, EVERY_ELEMENT], inner, false)] };
  const holders = seen.filter(({ data }) => data !== null).length;
  const byKey = groupBy(inner, ({ key }) => key);
  if (path.length > 0 && isTable(byKey, holders))
    return { ...field, members: [samplesAt([...path, EVERY_VALUE], inner, false)] };
  const members = Array.from(byKey, ([key, all]) => samplesAt([...path, key], all, all.length === holders));
  // A key that turned up once among many is an accident.
  return { ...field, members: members.filter((member) => member.isAlwaysThere || member.seen.length > 1) };
}

/** Whether its keys are data, such as names or dates, and not a fixed set. */
function isTable(byKey: ReadonlyMap<string, readonly Seen[]>, holders: number): boolean {
  const fixed = [...byKey.values()].filter(({ length }) => length > holders / 2).length;
  const isAlike = new Set([...byKey.values()].flat().map(({ data }) => typeOf(data))).size === 1;
  return isAlike && (fixed < byKey.size / 3 || [...byKey.keys()].every((key) => /^\d/.test(key)));
}
