import { type Data, type DataObject, isObject, type Key } from '../../../model/data.js';
import { nearest, nearestName } from '../../../model/nearest.js';
import { compileRegex } from '../../../model/regex.js';
import { show } from '../../../model/wording.js';
import { FORMAT_NAMES } from '../text-formats.js';
import type { Ajv, Draft } from './ajv.js';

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
const UNCHECKED_FORMATS = ['iri', 'iri-reference', 'idn-email', 'idn-hostname'];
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
  yield [schema, keys];
  for (const [keyword, value] of Object.entries(schema)) {
    if (HOLD_SCHEMAS.includes(keyword)) yield* subschemas(value, [...keys, keyword]);
    if (!HOLD_NAMED_SCHEMAS.includes(keyword) || !isObject(value)) continue;
    for (const [name, item] of Object.entries(value)) yield* subschemas(item, [...keys, keyword, name]);
  }
}

/** Finds typos in keywords and formats, which JSON Schema would ignore, and regexes that do not parse. */
export function findSlips(schema: Data, ajv: Ajv, draft: Draft): SchemaMistake[] {
  const known = [...Object.keys(ajv.RULES.keywords), ...ANNOTATIONS].filter((keyword) => !NOT_OURS.includes(keyword));
  const mistakes: SchemaMistake[] = [];
  for (const [subschema, keys] of subschemas(schema)) {
    for (const [keyword, value] of Object.entries(subschema)) {
      const message = known.includes(keyword) ? slipInValue(keyword, value) : unknownKeyword(keyword, known, draft);
      if (message) mistakes.push({ keys: [...keys, keyword], message });
    }
  }
  return mistakes;
}

function unknownKeyword(keyword: string, known: readonly string[], draft: Draft): string | undefined {
  if (keyword.startsWith('x-')) return undefined;
  const otherDraft = DRAFT_OF_KEYWORD.get(keyword);
  if (otherDraft) return `${show(keyword)} is no keyword of ${draft}; set "$schema" to ${otherDraft}`;
  const near = nearestName(keyword, known);
  return `unknown JSON Schema keyword ${show(keyword)}; ${near ? `did you mean "${near}"?` : 'start your own with "x-"'}`;
}

function slipInValue(keyword: string, value: Data): string | undefined {
  if (keyword === 'format' && typeof value === 'string' && ![...FORMAT_NAMES, ...UNCHECKED_FORMATS].includes(value)) {
    const near = nearest(
      value,
      FORMAT_NAMES.filter((name) => !/\d/.test(name)),
    );
    return near && `unknown format ${show(value)}; did you mean "${near}"?`;
  }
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
