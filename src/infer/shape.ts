import { matchesFormat } from '../directives/shape/text-formats.js';
import { parseWebUrl } from '../documents/prose/urls.js';
import { parseDate } from '../expressions/functions/dates.js';
import { compareText, type Data, type DataObject, isObject } from '../model/data.js';
import { isExact } from '../model/number.js';
import { EVERY_VALUE, pathText } from '../model/path.js';
import { groupBy } from '../model/sequence.js';
import { allFields, commonType, type FieldSamples, recordCount } from './fields.js';
import { formulasIn } from './formulas.js';

const MIN_FOR_ENUM = 5;
const MAX_CHOICES = 8;
/** In a record with more fields than this, saying that nested text is text would bury the rest. */
const FEW_FIELDS = 30;
const LABEL = /^[\p{L}][\p{L}\d_+./-]*(?: [\p{L}\d_-]+){0,2}$/u;
const NAMES_ONE_THING = /(?:^|[_-])(?:id|name|title|slug|key|sku|author)s?$|[a-z]Id$/;

/** The directives on data that all the samples keep. */
export function shapeOf(root: FieldSamples): DataObject {
  const fields = [...allFields(root)];
  const keysIn = ({ members }: FieldSamples): FieldSamples[] => members.filter(({ isAlwaysThere }) => isAlwaysThere);
  const byPath = (value: (field: FieldSamples) => Data | undefined): DataObject =>
    Object.fromEntries(
      fields.flatMap((field) => [[pathText(field.path), value(field)]].filter(([, data]) => data !== undefined)),
    );
  const computed = formulasIn(root);
  const enums = byPath(choicesFor);
  const isImplied = (field: FieldSamples): boolean =>
    field.members.length > 0 || [computed, enums].some((others) => Object.hasOwn(others, pathText(field.path)));
  const isNoise = ({ path }: FieldSamples, type: string): boolean =>
    path.length === 0
      ? type === 'object'
      : fields.length > FEW_FIELDS && path.length > 1 && ['string', 'array', 'object'].includes(type);
  const types = byPath((field) => {
    const type = typeFor(field);
    const isCovered =
      field.members.length > 0 ? [...allFields(field)].slice(1).some((inner) => inner.isAlwaysThere) : isImplied(field);
    return type === undefined || isCovered || isNoise(field, type) ? undefined : type;
  });
  return {
    required: keysIn(root).map(({ path }) => pathText(path)),
    nullable: fields
      .filter(({ path, seen }) => path.length > 0 && seen.some(({ data }) => data === null))
      .map(({ path }) => pathText(path)),
    nested_required: byPath((field) => {
      const keys = keysIn(field)
        .map(({ path }) => String(path.at(-1)))
        .filter((key) => key.trim() !== '');
      return field === root || keys.length === 0 ? undefined : keys;
    }),
    types: folded(types, fields),
    enums,
    computed,
  };
}

function typeFor(field: FieldSamples): string | undefined {
  const type = commonType(field);
  if (field.path.length === 0 && field.seen.some(({ data }) => data === null)) return undefined;
  const texts = field.seen.map(({ data }) => data).filter((data) => typeof data === 'string');
  if (type !== 'string') return type;
  if (texts.every(parseDate)) return 'date';
  if (texts.every((text) => /^\d{4}-/.test(text) && matchesFormat('date-time', text))) return 'date-time';
  return texts.every(parseWebUrl) ? 'url' : type;
}

/** `scores.*: number`, in place of a line for each of many scores. */
function folded(types: DataObject, fields: readonly FieldSamples[]): DataObject {
  const renamed = new Map<string, string>();
  for (const { path, members, seen } of fields) {
    const isAllNumbers = seen.every(({ data }) => isObject(data) && Object.values(data).every(isExact));
    if (path.length > 0 && members.length >= 3 && isAllNumbers)
      for (const member of members) renamed.set(pathText(member.path), pathText([...path, EVERY_VALUE]));
  }
  return Object.fromEntries(Object.entries(types).map(([path, type]) => [renamed.get(path) ?? path, type]));
}

/** A handful of labels, each in two records or more. A single label is more likely chance than an enum. */
function choicesFor(field: FieldSamples): string[] | undefined {
  const seen = field.seen.filter(({ data }) => data !== null);
  const key = field.path.findLast((step) => typeof step === 'string');
  if (
    commonType(field) !== 'string' ||
    key === undefined ||
    NAMES_ONE_THING.test(key) ||
    recordCount(seen) < MIN_FOR_ENUM
  )
    return undefined;
  const byText = groupBy(seen, ({ data }) => data as string);
  const isChoice = [...byText].every(([text, all]) => LABEL.test(text) && text.length <= 30 && recordCount(all) >= 2);
  return isChoice && byText.size > 1 && byText.size <= MAX_CHOICES ? [...byText.keys()].sort(compareText) : undefined;
}
