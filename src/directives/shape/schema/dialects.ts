// Rewrites what Ajv does not know, or gets wrong, into keywords with the same meaning.

import { type Data, type DataObject, isObject, isScalar, memberOf } from '../../../model/data.js';
import { withField } from '../../../model/mutant.js';
import type { SchemaDraft } from './ajv.js';
import { subschemas } from './keywords.js';

export type Dialect = 'draft-04' | 'draft-06' | SchemaDraft;

const DIALECT_URL = /^https?:\/\/json-schema\.org\/(?:(draft-0[467])\/|draft\/(2019-09|2020-12)\/)?schema#?$/;

/** Undefined for a `$schema` that names no known draft. The URL without a version dates from draft-07. */
export function dialectOf(url: Data): Dialect | undefined {
  const [known, old, dated] = DIALECT_URL.exec(String(url)) ?? [];
  return known === undefined ? undefined : ((old ?? dated ?? 'draft-07') as Dialect);
}

/** The draft in which Ajv runs the dialect. */
export function draftFor(dialect: Dialect): SchemaDraft {
  return dialect.startsWith('draft') ? 'draft-07' : (dialect as SchemaDraft);
}

/** A rewritten copy. An inline schema keeps its mistakes, so that they are reported. */
export function forAjv(
  schema: Data,
  dialect: Dialect,
  { isInline, isTop }: { isInline: boolean; isTop: boolean },
): Data {
  const copy = copyOf(schema);
  const all = new Map(subschemas(copy));
  const schemas = [...all.keys()];
  dropFalseIds(copy, all, new Set(schemas.map(({ $id }) => $id)));
  for (const [subschema, keys] of all) {
    fixDynamicRef(subschema, schemas, isTop);
    if (!isInline || dialect === 'draft-04') upgradeFromDraft4(subschema, dialect);
    // Up to draft-07, the siblings of a `$ref` are ignored. Ajv's `ignoreKeywordsWithRef` overlooks `type` and `$id`.
    if (dialect.startsWith('draft') && typeof subschema.$ref === 'string') {
      delete subschema.type;
      if (keys.length > 0) delete subschema.$id;
    }
    if (!isInline) delete subschema.$async;
    avoidAjvBugs(subschema, dialect);
    applyNullable(subschema);
  }
  return copy;
}

function copyOf(data: Data): Data {
  if (Array.isArray(data)) return data.map(copyOf);
  return isObject(data) ? Object.fromEntries(Object.entries(data).map(([key, member]) => [key, copyOf(member)])) : data;
}

/** OpenAPI 3.0 has the same flags for exclusive bounds. */
function upgradeFromDraft4(schema: DataObject, dialect: Dialect): void {
  if (dialect === 'draft-04' && typeof schema.id === 'string') schema.$id = schema.id;
  delete schema.id;
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    const [isExclusive, limit] = [schema[flag], schema[bound]];
    if (typeof isExclusive !== 'boolean') continue;
    delete schema[isExclusive && limit !== undefined ? bound : flag];
    if (isExclusive && limit !== undefined) schema[flag] = limit;
  }
}

/** An `$id` in an example or an unknown keyword identifies nothing, but Ajv would refuse it as a duplicate. */
function dropFalseIds(data: Data, schemas: ReadonlyMap<DataObject, unknown>, ids: ReadonlySet<Data | undefined>): void {
  if (isObject(data) && !schemas.has(data) && typeof data.$id === 'string' && ids.has(data.$id)) delete data.$id;
  for (const [key, member] of isScalar(data) ? [] : Object.entries(data as DataObject))
    if (key !== 'const' && key !== 'enum') dropFalseIds(member, schemas, ids);
}

/** Ajv follows a `$dynamicRef` only to a schema's root. A `$dynamicRef` with a single target becomes a `$ref`. */
function fixDynamicRef(schema: DataObject, all: readonly DataObject[], isTop: boolean): void {
  const { $dynamicRef } = schema;
  if (typeof $dynamicRef !== 'string') return;
  const anchors = all.filter(({ $dynamicAnchor }) => $dynamicAnchor === $dynamicRef.replace(/^.*#/, ''));
  if (anchors.length > Number(isTop) || anchors[0] === all[0]) return;
  addToAllOf(schema, { $ref: $dynamicRef });
  delete schema.$dynamicRef;
}

function addToAllOf(schema: DataObject, subschema: Data): void {
  schema.allOf = [...(Array.isArray(schema.allOf) ? schema.allOf : []), subschema];
}

function avoidAjvBugs(schema: DataObject, dialect: Dialect): void {
  if (Array.isArray(schema.enum) && schema.enum.length === 0) {
    delete schema.enum;
    addToAllOf(schema, false);
  }
  // Ajv follows a `$ref` beside an `$id` for ever, if it leads back into the same schema.
  if (!dialect.startsWith('draft') && typeof schema.$id === 'string' && typeof schema.$ref === 'string') {
    addToAllOf(schema, { $ref: schema.$ref });
    delete schema.$ref;
  }
  // Ajv skips a property named `__proto__`.
  const proto = memberOf(schema.properties ?? null, '__proto__');
  if (proto !== undefined) schema.patternProperties = withField(schema.patternProperties, ['^__proto__$'], proto);
}

/** OpenAPI's way to allow null. */
function applyNullable(schema: DataObject): void {
  const { nullable, type, enum: choices } = schema;
  if (typeof nullable !== 'boolean') return;
  delete schema.nullable;
  if (!nullable) return;
  if (type !== undefined) schema.type = [...new Set([type, 'null'].flat())];
  if (Array.isArray(choices) && !choices.includes(null)) schema.enum = [...choices, null];
  const combining = Object.entries(schema).filter(([keyword]) => ['$ref', 'allOf', 'anyOf', 'oneOf'].includes(keyword));
  if (combining.length === 0) return;
  for (const [keyword] of combining) delete schema[keyword];
  schema.allOf = [{ if: { type: 'null' }, else: Object.fromEntries(combining) }];
}
