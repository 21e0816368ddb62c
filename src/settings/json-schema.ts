// Builders for the JSON Schemas that editors use to complete and check settings.
export type JsonSchema = Readonly<Record<string, unknown>>;

/** For each key, its description and its schema. */
export type DescribedKeys = Readonly<Record<string, readonly [string, JsonSchema]>>;

export const TEXT = { type: 'string', minLength: 1 };
export const TEXTS = { type: 'array', items: TEXT };
export const FLAG = { type: 'boolean' };
export const COUNT = { type: 'integer', minimum: 0 };
export const POSITIVE = { type: 'number', exclusiveMinimum: 0 };
export const FORMULA = { type: ['string', 'number', 'boolean'] };

export function ref(name: string): JsonSchema {
  return { $ref: `#/definitions/${name}` };
}

export function listOf(items: JsonSchema, more?: JsonSchema): JsonSchema {
  return { type: 'array', items, ...more };
}

export function mapOf(values: JsonSchema): JsonSchema {
  return { type: 'object', additionalProperties: values };
}

export function either(...anyOf: JsonSchema[]): JsonSchema {
  return { anyOf };
}

export function objectOf(keys: DescribedKeys, more?: JsonSchema): JsonSchema {
  const properties = Object.entries(keys).map(([key, [description, schema]]) => [
    key,
    // Draft-07 ignores whatever stands beside a `$ref`.
    { description, ...(schema.$ref ? { allOf: [schema] } : schema) },
  ]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false, ...more };
}

/** An object with `min` and `max`, and maybe other keys. */
export function boundsOf(bound: JsonSchema, more?: DescribedKeys): JsonSchema {
  return objectOf(
    {
      min: ['The least allowed, itself included.', bound],
      max: ['The most allowed, itself included.', bound],
      ...more,
    },
    { minProperties: 1 },
  );
}
