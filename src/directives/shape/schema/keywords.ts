import { type Data, type DataObject, isObject, type Key, memberOf } from '../../../model/data.js';
import { show } from '../../../model/wording.js';
import { nearest, nearestName } from '../../../util/nearest.js';
import { compileRegex } from '../../../util/regex.js';
import { TEXT_FORMATS } from '../text-formats.js';
import type { Ajv, SchemaDraft } from './ajv.js';

export interface SchemaMistake {
  /** The mistake's path within the schema. */
  readonly keys: readonly Key[];
  readonly message: string;
}

const SCHEMA_KEYWORDS = [
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains', 'contentSchema'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
];
const SCHEMA_MAP_KEYWORDS = [
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
];
const ANNOTATIONS = ['$anchor', 'discriminator'];
const UNSUPPORTED_KEYWORDS = ['$async', 'id'];
/** Real formats that look like a typo for a checked format. */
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

/** Every schema object in a schema, starting with the outermost. */
export function* subschemas(schema: Data, keys: readonly Key[] = []): Generator<[DataObject, readonly Key[]]> {
  if (Array.isArray(schema)) for (const [index, item] of schema.entries()) yield* subschemas(item, [...keys, index]);
  if (!isObject(schema)) return;
  if (keys.length === 0 && isOpenApi(schema)) {
    for (const [inner, innerKeys] of schemasInOpenApi(schema)) yield* subschemas(inner, innerKeys);
    return;
  }
  yield [schema, keys];
  for (const [keyword, value] of Object.entries(schema)) {
    if (SCHEMA_KEYWORDS.includes(keyword)) yield* subschemas(value, [...keys, keyword]);
    if (!SCHEMA_MAP_KEYWORDS.includes(keyword) || !isObject(value)) continue;
    for (const [name, item] of Object.entries(value)) yield* subschemas(item, [...keys, keyword, name]);
  }
}

export function isOpenApi(data: Data): boolean {
  return (
    (memberOf(data, 'openapi') ?? memberOf(data, 'swagger')) !== undefined &&
    isObject(memberOf(data, 'info') ?? memberOf(data, 'components') ?? memberOf(data, 'paths'))
  );
}

/** The outermost schemas in an OpenAPI document, which is not itself a schema. */
export function* schemasInOpenApi(data: Data, keys: readonly Key[] = []): Generator<[Data, Key[]]> {
  const holdsSchemas = ['components,schemas', 'definitions'].includes(keys.join());
  for (const [key, member] of Array.isArray(data) ? data.entries() : Object.entries(isObject(data) ? data : {})) {
    if (holdsSchemas || key === 'schema') yield [member, [...keys, key]];
    else if (!/^(?:examples?$|x-)/.test(String(key))) yield* schemasInOpenApi(member, [...keys, key]);
  }
}

/** `inline` refuses every unknown keyword, `file` only a clear typo for a real keyword, and `lenient` none. */
type Strictness = 'inline' | 'file' | 'lenient';

/** Finds typos in keywords and formats, which JSON Schema would ignore, and regexes that do not parse. */
export function findTypos(schema: Data, ajv: Ajv, draft: SchemaDraft, strictness: Strictness): SchemaMistake[] {
  const known = [...Object.keys(ajv.RULES.keywords), ...ANNOTATIONS].filter(
    (keyword) => !UNSUPPORTED_KEYWORDS.includes(keyword),
  );
  const typoIn = (keyword: string, value: Data): string | undefined => {
    if (known.includes(keyword))
      return keyword === 'format' && strictness !== 'lenient' ? typoInFormat(value) : undefined;
    if (strictness === 'inline') return unknownKeyword(keyword, known, draft);
    const near = strictness === 'file' ? intendedKeyword(keyword, known) : undefined;
    return near && `unknown JSON Schema keyword ${show(keyword)}; did you mean "${near}"?`;
  };
  const mistakes: SchemaMistake[] = [];
  for (const [subschema, keys] of subschemas(schema)) {
    for (const [keyword, value] of Object.entries(subschema)) {
      const typo = typoIn(keyword, value);
      const advice = strictness === 'file' ? ' If it is meant, set schemas: { strict: false } in the contract' : '';
      const message = typo ? typo + advice : mistakeInRegexes(keyword, value);
      if (message) mistakes.push({ keys: [...keys, keyword], message });
    }
  }
  return mistakes;
}

/** The keyword that is one typo away, if a check would be lost by that typo. */
function intendedKeyword(keyword: string, known: readonly string[]): string | undefined {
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

function typoInFormat(value: Data): string | undefined {
  if (typeof value !== 'string' || TEXT_FORMATS.includes(value) || UNCHECKED_FORMAT.test(value)) return undefined;
  const near = nearest(
    value,
    TEXT_FORMATS.filter((name) => !/\d/.test(name)),
  );
  return near && `unknown format ${show(value)}; did you mean "${near}"?`;
}

function mistakeInRegexes(keyword: string, value: Data): string | undefined {
  if (keyword === 'pattern' && typeof value === 'string') return mistakeInRegex(value);
  return keyword === 'patternProperties' && isObject(value)
    ? Object.keys(value).map(mistakeInRegex).find(Boolean)
    : undefined;
}

function mistakeInRegex(source: string): string | undefined {
  try {
    compileRegex(source);
    return undefined;
  } catch (error) {
    return `${show(source)} is not a valid regex: ${(error as SyntaxError).message}`;
  }
}
