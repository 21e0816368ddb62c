// Small builders, so that each key takes one line.
export const ref = (name) => ({ $ref: `#/definitions/${name}` });
export const text = { type: 'string', minLength: 1 };
export const flag = { type: 'boolean' };
export const count = { type: 'integer', minimum: 0 };
export const positive = { type: 'number', exclusiveMinimum: 0 };
export const listOf = (items, more) => ({ type: 'array', items, ...more });
export const mapOf = (values) => ({ type: 'object', additionalProperties: values });
export const either = (...anyOf) => ({ anyOf });

/** Each key is given as [description, schema]. In draft-07 nothing may stand beside a `$ref`. */
export function object(keys, more) {
  const describe = ([description, schema]) => ({ description, ...(schema.$ref ? { allOf: [schema] } : schema) });
  const properties = Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, describe(value)]));
  return { type: 'object', properties, additionalProperties: false, ...more };
}

export const NOTES = {
  $schema: ['For editors. It changes nothing.', {}],
  _comment: ['A note. It changes nothing.', {}],
  description: ['A note. It changes nothing.', {}],
};

export const document = (title, schema, definitions) => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title,
  ...schema,
  ...(definitions && { definitions }),
});
