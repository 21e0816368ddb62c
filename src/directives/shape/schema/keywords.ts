import { type Data, type DataObject, isObject, type Key, memberOf } from '../../../model/data.js';
import { show } from '../../../model/wording.js';
import { nearest, nearestName } from '../../../util/nearest.js';
import { compileRegex } from '../../../util/regex.js';
import { TEXT_FORMATS } from '../text-formats.js';
import type { Ajv, SchemaDraft } from './ajv.js';

export interface SchemaMistake {
  /** The way to it from the top of its schema. */
  readonly keys: readonly Key[];
  readonly message: string;
}

const HOLD_SCHEMAS = [
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains', 'contentSchema'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
];
const HOLD_NAMED_SCHEMAS = [
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
];
const ANNOTATIONS = ['$anchor', 'discriminator'];
const NOT_OURS = ['$async', 'id'];
/** Real formats that look like a typo for one that is checked. */
const UNCHECKED_FORMAT = /^(?:iri|idn-|uuid\d$|[gc]uid$|ulid$|urn$|regexp$|bytes$)/;
/** Keywords that check nothing. */
const NOTE_KEYWORD =
  /^(?:title|description|default|deprecated|examples|readOnly|writeOnly|content|discriminator|definitions|\$(?!ref$))/;
const DRAFT_OF_KEYWORD: ReadonlyMap<string, string> = new Map([
  ['prefixItems', '2020-12'],
  ['additionalItems', 'draft-07 or 2019-09'],
  ...[
    'unevaluatedItems',
    'unevaluatedProperties',
    'dependentRequired',
    'dependentSchemas',
    'minContains',
    'maxContains',
  ].map((keyword) => [keyword, '2019-09 or 2020-12'] as const),
]);

/** Every schema object in a schema, itself first. */
export function* subschemas(schema: Data, keys: readonly Key[] = []): Generator<[DataObject, readonly Key[]]> {
  if (Array.isArray(schema)) for (const [index, item] of schema.entries()) yield* subschemas(item, [...keys, index]);
  if (!isObject(schema)) return;
  if (keys.length === 0 && isOpenApi(schema)) {
    for (const [inner, innerKeys] of schemasInOpenApi(schema)) yield* subschemas(inner, innerKeys);
    return;
  }
  yield [schema, keys];
  for (const [keyword, value] of Object.entries(schema)) {
    if (HOLD_SCHEMAS.includes(keyword)) yield* subschemas(value, [...keys, keyword]);
    if (!HOLD_NAMED_SCHEMAS.includes(keyword) || !isObject(value)) continue;
    for (const [name, item] of Object.entries(value)) yield* subschemas(item, [...keys, keyword, name]);
  }
}

export function isOpenApi(data: Data): boolean {
  return (
    (memberOf(data, 'openapi') ?? memberOf(data, 'swagger')) !== undefined &&
    isObject(memberOf(data, 'info') ?? memberOf(data, 'components') ?? memberOf(data, 'paths'))
  );
}

/** The outermost schemas in an API's description, which is no schema itself. */
export function* schemasInOpenApi(data: Data, keys: readonly Key[] = []): Generator<[Data, Key[]]> {
  const holdsSchemas = ['components,schemas', 'definitions'].includes(keys.join());
  for (const [key, member] of Array.isArray(data) ? data.entries() : Object.entries(isObject(data) ? data : {})) {
    if (holdsSchemas || key === 'schema') yield [member, [...keys, key]];
    else if (!/^(?:examples?$|x-)/.test(String(key))) yield* schemasInOpenApi(member, [...keys, key]);
  }
}

/** `inline` refuses every unknown keyword, `file` only a plain typo for a real one, and `lenient` none. */
export type Strictness = 'inline' | 'file' | 'lenient';

/** Finds typos in keywords and formats, which JSON Schema would ignore, and regexes that do not parse. */
export function findSlips(schema: Data, ajv: Ajv, draft: SchemaDraft, strictness: Strictness): SchemaMistake[] {
  const known = [...Object.keys(ajv.RULES.keywords), ...ANNOTATIONS].filter((keyword) => !NOT_OURS.includes(keyword));
  const slipIn = (keyword: string, value: Data): string | undefined => {
    if (known.includes(keyword))
      return keyword === 'format' && strictness !== 'lenient' ? slipInFormat(value) : undefined;
    if (strictness === 'inline') return unknownKeyword(keyword, known, draft);
    const near = strictness === 'file' ? plainlyMeant(keyword, known) : undefined;
    return near && `unknown JSON Schema keyword ${show(keyword)}; did you mean "${near}"?`;
  };
  const mistakes: SchemaMistake[] = [];
  for (const [subschema, keys] of subschemas(schema)) {
    for (const [keyword, value] of Object.entries(subschema)) {
      const slip = slipIn(keyword, value);
      const advice = strictness === 'file' ? ' If it is meant, set schemas: { strict: false } in the contract' : '';
      const message = slip ? slip + advice : slipInRegexes(keyword, value);
      if (message) mistakes.push({ keys: [...keys, keyword], message });
    }
  }
  return mistakes;
}

/** The keyword that is one typo away, if a check would be lost by that typo. */
function plainlyMeant(keyword: string, known: readonly string[]): string | undefined {
  if (/^(?:x|_|id$|note$|formats$)/.test(keyword) || DRAFT_OF_KEYWORD.has(keyword)) return undefined;
  return nearest(
    keyword,
    known.filter((each) => !NOTE_KEYWORD.test(each)),
    keyword.length,
  );
}

function unknownKeyword(keyword: string, known: readonly string[], draft: SchemaDraft): string | undefined {
  if (keyword.startsWith('x-')) return undefined;
  const otherDraft = DRAFT_OF_KEYWORD.get(keyword);
  if (otherDraft) return `${show(keyword)} is not a keyword of ${draft}; set "$schema" to ${otherDraft}`;
  const near = nearestName(keyword, known);
  return `unknown JSON Schema keyword ${show(keyword)}; ${near ? `did you mean "${near}"?` : 'start your own with "x-"'}`;
}

function slipInFormat(value: Data): string | undefined {
  if (typeof value !== 'string' || TEXT_FORMATS.includes(value) || UNCHECKED_FORMAT.test(value)) return undefined;
  const near = nearest(
    value,
    TEXT_FORMATS.filter((name) => !/\d/.test(name)),
  );
  return near && `unknown format ${show(value)}; did you mean "${near}"?`;
}

function slipInRegexes(keyword: string, value: Data): string | undefined {
  if (keyword === 'pattern' && typeof value === 'string') return slipInRegex(value);
  return keyword === 'patternProperties' && isObject(value)
    ? Object.keys(value).map(slipInRegex).find(Boolean)
    : undefined;
}

function slipInRegex(source: string): string | undefined {
  try {
    compileRegex(source);
    return undefined;
  } catch (error) {
    return `${show(source)} is not a valid regex: ${(error as SyntaxError).message}`;
  }
}
