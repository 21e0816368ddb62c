import { Document } from '../../../documents/document.js';
import { jsonFormat } from '../../../formats/json/index.js';
import { NO_FIELD } from '../../../formats/reader.js';
import { type Data, isObject } from '../../../model/data.js';
import { DEFAULT_LIMITS } from '../../../model/limits.js';
import { describe } from '../../../model/wording.js';
import type { Ajv } from './ajv.js';
import { relevantErrors } from './branches.js';
import { isOpenApi, type SchemaMistake, schemasInOpenApi } from './keywords.js';
import { toViolation } from './violations.js';

/** Validates a schema against the meta-schema of the checker's draft. The errors are worded as for any data. */
export function findInvalid(schema: Data, checker: Ajv): SchemaMistake[] {
  if (typeof schema === 'boolean') return [];
  if (isOpenApi(schema))
    return [...schemasInOpenApi(schema)].flatMap(([inner, keys]) =>
      findInvalid(inner, checker).map((mistake) => ({ ...mistake, keys: [...keys, ...mistake.keys] })),
    );
  if (!isObject(schema)) return [{ keys: [], message: `a JSON Schema must be an object, not ${describe(schema)}` }];
  const { $schema: _, ...rest } = schema;
  if (checker.validateSchema(rest)) return [];
  const { record, place } = new Document('', jsonFormat, '', { data: rest, locate: () => NO_FIELD }, DEFAULT_LIMITS);
  const violations = relevantErrors(checker.errors ?? []).map((error) => toViolation(error, { value: record, place }));
  return violations.map((violation) => ({
    keys: violation.place.keys,
    message: `invalid JSON Schema: ${violation.message}`,
  }));
}
