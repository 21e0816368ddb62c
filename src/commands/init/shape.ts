import { matchesFormat } from '../../directives/shape/text-formats.js';
import { parseDate } from '../../expressions/functions/dates.js';
import { type Data, type DataObject, identityOf, isObject, isScalar, typeOf } from '../../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, isWildcard, pathText } from '../../model/path.js';
import { isExact } from '../../numbers/exact.js';
import { parseWebUrl } from '../../prose/urls.js';
import { groupBy } from '../../util/collections.js';
import { choicesFor } from './enums.js';
import { MIN_FOR_ENUM, usually } from './evidence.js';
import { allFields, commonType, type FieldSamples, valuesOf, wordsOfKey } from './fields.js';
import { formulasIn } from './formulas.js';
import { expressionFor } from './terms.js';

/** In a record with more fields than this, saying that text is text would bury the rest. */
const FEW_FIELDS = 16;
/** The most objects inside a record whose keys are listed. */
const MAX_HOLDERS = 6;
const MIN_OCCURRENCES = 5;
const ID = /^(?:id|#|no|nr|number|slug|uuid)$/;
/** In the first column, `ticket_id` names the row. In a later one, it refers to something else, and may repeat. */
const LEADING_ID = new RegExp(`${ID.source}| id$`);

/** The directives on data that the samples keep. Cells are text unless declared, so each number among them is. */
export function shapeOf(whole: FieldSamples, areCells = false): DataObject {
  const isSmall = [...allFields(whole)].length <= FEW_FIELDS;
  const root = trimmed(whole, holdersToList(whole, isSmall));
  const fields = [...allFields(root)];
  const byPath = (value: (field: FieldSamples) => Data | undefined): DataObject =>
    Object.fromEntries(
      fields.flatMap((field) => [[pathText(field.path), value(field)]].filter(([, data]) => data !== undefined)),
    );
  const computed = formulasIn(whole);
  const enums = byPath(choicesFor);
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
      // The keys of one object are one rule, which a single exception would take out.
      const keys = field.members
        .filter(({ path, seen }) => !isWildcard(path.at(-1)) && seen.length === valuesOf(field).length)
        .map(({ path }) => String(path.at(-1)))
        .filter((key) => key.trim() !== '');
      return field === root || keys.length === 0 ? undefined : keys;
    }),
    types: folded(types, fields),
    enums,
    computed,
    unique: fields
      .filter(({ path }) => path.length <= 3 && path.at(-2) === EVERY_ELEMENT)
      .filter((field) => isId(field, ID))
      .map(({ path }) => expressionFor(path)),
  };
}

/** The fields that tell the rows of a file apart. */
export function idsOfRows({ members }: FieldSamples): string[] {
  return members
    .filter((field, index) => isId(field, index === 0 ? LEADING_ID : ID))
    .map(({ path }) => expressionFor(path));
}

function isId(field: FieldSamples, name: RegExp): boolean {
  const values = valuesOf(field);
  return (
    field.isExpected &&
    name.test(wordsOfKey(field)) &&
    values.every(isScalar) &&
    new Set(values.map(identityOf)).size >= MIN_FOR_ENUM
  );
}

function holdsOnlyNumbers({ seen }: FieldSamples): boolean {
  return seen.every(({ data }) => isObject(data) && Object.values(data).every(isExact));
}

/** The shallowest objects that there is evidence enough for. */
function holdersToList(root: FieldSamples, isSmall: boolean): Set<FieldSamples> {
  const holders = [...allFields(root)].filter(
    (field) =>
      field !== root &&
      field.members.some(({ path }) => !isWildcard(path.at(-1))) &&
      (valuesOf(field).length >= MIN_OCCURRENCES || (depthOf(field) < 2 && (isSmall || holdsOnlyNumbers(field)))),
  );
  return new Set([root, ...holders.sort((a, b) => depthOf(a) - depthOf(b)).slice(0, MAX_HOLDERS)]);
}

function depthOf({ path }: FieldSamples): number {
  return path.filter((step) => !isWildcard(step)).length;
}

function trimmed(field: FieldSamples, holders: ReadonlySet<FieldSamples>): FieldSamples {
  const members = field.members.filter(({ path }) => holders.has(field) || isWildcard(path.at(-1)));
  return { ...field, members: members.map((member) => trimmed(member, holders)) };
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
function folded(types: DataObject, fields: readonly FieldSamples[]): DataObject {
  const renamed = new Map<string, string>();
  for (const field of fields) {
    if (field.path.length > 0 && field.members.length >= 3 && holdsOnlyNumbers(field))
      for (const member of field.members) renamed.set(pathText(member.path), pathText([...field.path, EVERY_VALUE]));
  }
  return Object.fromEntries(Object.entries(types).map(([path, type]) => [renamed.get(path) ?? path, type]));
}
