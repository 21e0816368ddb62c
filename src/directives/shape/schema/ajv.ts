import type * as Draft7 from 'ajv';
import type * as Draft2019 from 'ajv/dist/2019.js';
import type * as Draft2020 from 'ajv/dist/2020.js';
import type addFormats from 'ajv-formats';
import { type Data, memberOf } from '../../../model/data.js';
import { compare, isExact, remainder } from '../../../model/number.js';
import { compileRegex } from '../../../model/regex.js';
import { pointerKeys } from './plain.js';

export type Ajv = Draft7.Ajv;
export type SchemaError = Draft7.ErrorObject;
export type Draft = 'draft-07' | '2019-09' | '2020-12';

/** What a validator is called on. */
export interface ValidationContext {
  /** The data with its long numbers as written, if Ajv was given a copy without them. */
  readonly exact: Data | undefined;
}

// Ajv takes longer to load than all the rest, so only a contract with a `schema` does it.
function library(): typeof Draft7 {
  return require('ajv') as typeof Draft7;
}

function classOf(draft: Draft): new (options: Draft7.Options) => Ajv {
  if (draft === '2019-09') return (require('ajv/dist/2019') as typeof Draft2019).Ajv2019;
  return draft === '2020-12' ? (require('ajv/dist/2020') as typeof Draft2020).Ajv2020 : library().Ajv;
}

export function createAjv(draft: Draft): Ajv {
  const ajv = new (classOf(draft))({
    allErrors: true,
    verbose: true,
    ownProperties: true,
    passContext: true,
    logger: false,
    // Misspelt keywords are found by our own walk. The rest of strict mode refuses valid schemas.
    strict: false,
    validateSchema: false,
    code: { regExp: Object.assign((source: string) => compileRegex(source), { code: 'compileRegex' }) },
  });
  (require('ajv-formats') as typeof addFormats)(ajv);
  useExactMultiples(ajv);
  for (const keyword of ['anyOf', 'oneOf', 'contains']) markBranches(ajv, keyword);
  return ajv;
}

/** The schema that a failed compilation could not find, if that is why it failed. */
export function missingReference(error: unknown): Draft7.MissingRefError | undefined {
  return error instanceof library().MissingRefError ? error : undefined;
}

function useExactMultiples(ajv: Ajv): void {
  ajv.removeKeyword('multipleOf').addKeyword({
    keyword: 'multipleOf',
    type: 'number',
    errors: false,
    validate(
      this: ValidationContext,
      unit: number,
      double: number,
      _: unknown,
      where?: { instancePath: string },
    ): boolean {
      const root = this.exact;
      const keys = root === undefined ? undefined : pointerKeys(where?.instancePath ?? '', root);
      const written = keys?.reduce<Data>((data, key) => memberOf(data, key) ?? null, root ?? null);
      return compare(remainder(isExact(written) ? written : double, unit), 0) === 0;
    },
  });
}

/**
 * Ajv lists the errors of all branches in one row, and behind a `$ref` nothing tells which is whose.
 * This makes the keyword's own error carry `marks`: the error count before each branch and after the last.
 */
function markBranches(ajv: Ajv, keyword: string): void {
  const { _, Name } = library();
  const errorCount = new Name('errors');
  const definition = ajv.getKeyword(keyword) as Draft7.CodeKeywordDefinition;
  const { code, error } = definition;
  const marksOf = new WeakMap<object, Draft7.Name>();
  definition.code = (context, ruleType) => {
    const marks = context.gen.const('marks', _`[]`);
    const subschema = context.subschema.bind(context);
    marksOf.set(context, marks);
    context.subschema = (application, valid) => {
      context.gen.code(_`${marks}.push(${errorCount})`);
      return subschema(application, valid);
    };
    code(context, ruleType);
  };
  definition.error = {
    message: error?.message ?? keyword,
    params(context) {
      const own = typeof error?.params === 'function' ? error.params(context) : _`{}`;
      return _`{...${own}, marks: [...${marksOf.get(context)}, ${errorCount}]}`;
    },
  };
}
