import { matchesFormat } from '../../directives/shape/text-formats.js';
import { parseDate } from '../../expressions/functions/dates.js';
import { type Data, type DataObject, identityOf, isObject, isScalar, typeOf } from '../../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, isWildcard, pathText } from '../../model/path.js';
import { isExact } from '../../numbers/exact.js';
import { parseWebUrl } from '../../prose/urls.js';
import { groupBy } from '../../util/collections.js';
import { enumValuesOf } from './enums.js';
import { MANY, MIN_FOR_ENUM, usually } from './evidence.js';
import { allFields, commonType, type FieldSamples, valuesOf, wordsOfKey } from './fields.js';
import { formulasIn } from './formulas.js';
import { expressionFor } from './terms.js';

/** In a larger record, `types` leaves out strings, objects and arrays, which would crowd out the other rules. */
const FEW_FIELDS = 16;
/** The most nested objects whose keys are listed. */
const MAX_OBJECTS = 6;
const MIN_OCCURRENCES = 5;
const ID = /^(?:id|#|no|nr|number|slug|uuid)$/;
/** In the first column, `ticket_id` identifies the row. In a later column, it is a reference and may repeat. */
const LEADING_ID = new RegExp(`${ID.source}| id$`);

/** The directives on data that the samples keep. Cells are text by default, so numeric cells always get a type. */
export function shapeOf(whole: FieldSamples, areCells = false): DataObject {
  const isSmall = [...allFields(whole)].length <= FEW_FIELDS;
  const root = trimmed(whole, objectsToList(whole, isSmall));
  const fields = [...allFields(root)];
  const byPath = (value: (field: FieldSamples) => Data | undefined): DataObject =>
    Object.fromEntries(
      fields.flatMap((field) => [[pathText(field.path), value(field)]].filter(([, data]) => data !== undefined)),
    );
  const computed = formulasIn(whole);
  const enums = byPath(enumValuesOf);
  const types = byPath((field) => {
    const type = typeFor(field);
    if (areCells) return type === 'string' || type === 'object' ? undefined : type;
    const isImplied =
      [computed, enums].some((others) => Object.hasOwn(others, pathText(field.path))) ||
      [...allFields(field)].slice(1).some(({ isExpected }) => isExpected);
    const isNoise =
      field.path.length === 0
        ? type === 'object'
        : !isSmall && field.path.at(-1) !== EVERY_VALUE && ['string', 'object', 'array'].includes(type ?? '');
    return isImplied || isNoise ? undefined : type;
  });
  return {
    required: root.members.filter(({ isExpected }) => isExpected).map(({ path }) => pathText(path)),
    nullable: fields
      .filter(({ path, seen }) => path.length > 0 && seen.some(({ data }) => data === null))
      .filter(
        ({ path, isExpected, members }) =>
          isExpected || members.length > 0 || [types, enums].some((each) => Object.hasOwn(each, pathText(path))),
      )
      .map(({ path }) => pathText(path)),
    nested_required: byPath((field) => {
      // The keys of one object are a single rule, which one exception would remove. So list only keys that all have.
      const keys = field.members
        .filter(({ path, seen }) => !isWildcard(path.at(-1)) && seen.length === valuesOf(field).length)
        .map(({ path }) => String(path.at(-1)))
        .filter((key) => key.trim() !== '');
      return field === root || keys.length === 0 ? undefined : keys;
    }),
    types: withWildcardTypes(types, fields),
    enums,
    lengths: byPath(fixedLengthOf),
    patterns: byPath(idPatternOf),
    computed,
    unique: fields
      .filter(({ path }) => path.length <= 3 && path.at(-2) === EVERY_ELEMENT)
      .filter((field) => isId(field, false))
      .map(({ path }) => expressionFor(path)),
  };
}

function fixedLengthOf(field: FieldSamples): DataObject | undefined {
  const lengths = commonType(field) === 'array' ? valuesOf(field).map((list) => (list as Data[]).length) : [];
  const [length = 0, other] = new Set(lengths);
  // Lists of one or two are often that short by chance, and a list of equal values is one sample.
  const isEvidence = length > 2 && new Set(valuesOf(field).map(identityOf)).size >= MANY;
  return isEvidence && other === undefined ? { min: length, max: length } : undefined;
}

/** The prefix that all ids share, and their number if all have one. The digits may grow, and `T-1` may get a `T-1.1`. */
function idPatternOf(field: FieldSamples): string | undefined {
  const ids = commonType(field) === 'string' && isNamedAsId(field, false) ? (valuesOf(field) as string[]) : [];
  const [prefix = '', other] = new Set(ids.map((id) => /^[A-Za-z]{1,12}(?:[-_]|(?=\d+$))/.exec(id)?.[0] ?? ''));
  if (prefix === '' || other !== undefined || new Set(ids).size < MANY) return undefined;
  return `^${prefix}${ids.every((id) => /^\d+(?:\.\d+)*$/.test(id.slice(prefix.length))) ? String.raw`\d+(\.\d+)*$` : String.raw`\S+$`}`;
}

/** The fields that tell the rows of a file apart. */
export function idsOfRows({ members }: FieldSamples): string[] {
  return members.filter((field, index) => isId(field, index === 0)).map(({ path }) => expressionFor(path));
}

export function isNamedAsId(field: FieldSamples, isFirst: boolean): boolean {
  return (isFirst ? LEADING_ID : ID).test(wordsOfKey(field));
}

function isId(field: FieldSamples, isFirst: boolean): boolean {
  const values = valuesOf(field);
  return (
    field.isExpected &&
    isNamedAsId(field, isFirst) &&
    values.every(isScalar) &&
    new Set(values.map(identityOf)).size >= MIN_FOR_ENUM
  );
}

function holdsOnlyNumbers({ seen }: FieldSamples): boolean {
  return seen.every(({ data }) => isObject(data) && Object.values(data).every(isExact));
}

/** The shallowest objects for which there is enough evidence. */
function objectsToList(root: FieldSamples, isSmall: boolean): Set<FieldSamples> {
  const objects = [...allFields(root)].filter(
    (field) =>
      field !== root &&
      field.members.some(({ path }) => !isWildcard(path.at(-1))) &&
      (valuesOf(field).length >= MIN_OCCURRENCES || (depthOf(field) < 2 && (isSmall || holdsOnlyNumbers(field)))),
  );
  return new Set([root, ...objects.sort((a, b) => depthOf(a) - depthOf(b)).slice(0, MAX_OBJECTS)]);
}

function depthOf({ path }: FieldSamples): number {
  return path.filter((step) => !isWildcard(step)).length;
}

function trimmed(field: FieldSamples, objects: ReadonlySet<FieldSamples>): FieldSamples {
  const members = field.members.filter(({ path }) => objects.has(field) || isWildcard(path.at(-1)));
  return { ...field, members: members.map((member) => trimmed(member, objects)) };
}

const TEXT_TYPES: Readonly<Record<string, (text: string) => unknown>> = {
  date: parseDate,
  'date-time': (text) => /^\d{4}-/.test(text) && matchesFormat('date-time', text),
  url: parseWebUrl,
};

function typeFor(field: FieldSamples): string | undefined {
  const values = valuesOf(field);
  if (values.length === 0 || (field.path.length === 0 && values.length < field.seen.length)) return undefined;
  const [type] = [...groupBy(values, typeOf)].find(([each]) => usually(values, (data) => typeOf(data) === each)) ?? [];
  if (type !== 'string' || commonType(field) !== type) return type;
  return Object.keys(TEXT_TYPES).find((name) => usually(values as string[], TEXT_TYPES[name] as () => unknown)) ?? type;
}

/** `scores.*: number`, in place of a line for each of many scores. */
function withWildcardTypes(types: DataObject, fields: readonly FieldSamples[]): DataObject {
  const renamed = new Map<string, string>();
  for (const field of fields) {
    if (field.path.length > 0 && field.members.length >= 3 && holdsOnlyNumbers(field))
      for (const member of field.members) renamed.set(pathText(member.path), pathText([...field.path, EVERY_VALUE]));
  }
  return Object.fromEntries(Object.entries(types).map(([path, type]) => [renamed.get(path) ?? path, type]));
}
