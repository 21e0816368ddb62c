// Valid schemas on which Ajv gives wrong results. These are refused, so that no wrong file passes silently.

import { type Data, type DataObject, dataAt, isObject, type Key, memberAt, textAt } from '../../../model/data.js';
import { type Dialect, dialectOf } from './dialects.js';
import { subschemas } from './keywords.js';
import { pointerKeys } from './plain.js';

interface Source {
  readonly data: Data;
  readonly dialect: Dialect;
}

/** The keywords whose subschemas apply to the same value as their parent schema. */
const IN_PLACE = ['allOf', 'anyOf', 'oneOf', 'if', 'then', 'else'];
const APPLIED_VOCABULARIES = ['applicator', 'validation'];

/** `sources` starts with the top schema. `metaSchemaAt` gives the local file behind a `$schema`. */
export function findUnsupported<Each extends Source>(
  sources: readonly Each[],
  metaSchemaAt: (url: string) => Data | undefined,
): { source: Each; keys: readonly Key[]; message: string }[] {
  const all = sources.flatMap((source) =>
    Array.from(subschemas(source.data), ([schema, keys]) => ({ source, schema, keys })),
  );
  const schemas = all.map(({ schema }) => schema);
  return all.flatMap(({ source, schema, keys }) => {
    const found = (keyword: string, reason: string | false): { source: Each; keys: Key[]; message: string }[] =>
      reason
        ? [{ source, keys: [...keys, keyword], message: `"${keyword}" cannot be checked here, since ${reason}` }]
        : [];
    const { $schema, $dynamicRef, $recursiveRef, unevaluatedItems = true } = schema;
    const several = 'it has several possible targets; name the one that is meant with "$ref"';
    return [
      ...found(
        'unevaluatedItems',
        unevaluatedItems !== true &&
          mayUseContains(schema, schemas, source.data) &&
          'it depends on "contains"; use "items" with "anyOf"',
      ),
      ...found(
        '$dynamicRef',
        typeof $dynamicRef === 'string' &&
          isAmbiguous('$dynamicAnchor', $dynamicRef.replace(/^.*#/, ''), schemas) &&
          several,
      ),
      ...found(
        '$recursiveRef',
        $recursiveRef !== undefined && isAmbiguous('$recursiveAnchor', true, schemas) && several,
      ),
      ...found(
        '$schema',
        typeof $schema === 'string' &&
          !dialectOf($schema) &&
          turnsKeywordsOff(metaSchemaAt($schema)) &&
          'its "$vocabulary" turns standard keywords off; name a standard draft',
      ),
    ];
  });
}

/** Ajv is right if the top schema has the anchor, since the outermost anchor always wins. */
function isAmbiguous(keyword: string, anchor: Data, schemas: readonly DataObject[]): boolean {
  const targets = schemas.filter((schema) => schema[keyword] === anchor);
  return targets.length > 1 && targets[0] !== schemas[0];
}

/** A `$ref` that is no pointer into the same file might lead to any schema. */
function mayUseContains(start: DataObject, schemas: readonly DataObject[], file: Data): boolean {
  const reached = new Set([start]);
  for (const schema of reached) {
    if (schema.contains !== undefined) return true;
    const reference = textAt(schema, '$ref') ?? textAt(schema, '$dynamicRef');
    const local = reference?.startsWith('#/') ? dataAt(file, pointerKeys(reference.slice(1), file)) : undefined;
    const targets = reference === undefined ? [] : local === undefined ? schemas : [local];
    for (const inner of [...targets, ...IN_PLACE.flatMap((keyword) => schema[keyword] ?? [])])
      if (isObject(inner)) reached.add(inner);
  }
  return false;
}

function turnsKeywordsOff(metaSchema: Data | undefined): boolean {
  const vocabulary = memberAt(metaSchema, '$vocabulary');
  const urls = isObject(vocabulary) ? Object.keys(vocabulary) : undefined;
  return (
    urls !== undefined && !APPLIED_VOCABULARIES.every((name) => urls.some((url) => url.endsWith(`/vocab/${name}`)))
  );
}
