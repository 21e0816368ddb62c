import { resolve } from 'node:path';
import type * as Api from '../api.js';
import { DRAFT_2020 } from '../describe/json-schema/embed.js';
import { type GovernedFile, governedFile, jsonSchemaOf } from '../describe/json-schema/index.js';
import { pathWithin } from '../files/paths.js';
import type { Key } from '../model/data.js';
import { isError } from '../model/finding.js';
import { toJson } from '../model/json.js';
import { isWildcard, parsePath } from '../model/path.js';
import { listed } from '../model/wording.js';
import { fullMessage } from '../report/plain.js';
import { orUndefined } from '../util/errors.js';
import type { Checker } from './checker.js';
import { toData } from './to-data.js';

const DRAFT_URIS: Readonly<Record<string, string>> = {
  'draft-07': 'http://json-schema.org/draft-07/schema#',
  'draft-2020-12': DRAFT_2020,
};

/** See https://standardschema.dev. */
export function standardSchemaFor<Value>(
  checker: Checker,
  path: string,
  options: Api.CheckOptions,
): Api.StandardSchema<Value> {
  const { contract, root } = checker.rooted;
  const file = resolve(checker.baseFor([path]), path);
  const governed = governedFile(contract, pathWithin(root, file), path);

  function jsonSchema({ target }: { readonly target: string }): Record<string, unknown> {
    if (!Object.hasOwn(DRAFT_URIS, target))
      throw new TypeError(`the target must be ${listed(Object.keys(DRAFT_URIS), 'or')}`);
    const schema = JSON.parse(toJson(jsonSchemaOf(contract, governed))) as Record<string, unknown>;
    // The keywords that rules give mean the same in both drafts. A `schema` of the contract keeps its own draft.
    return schema.$schema === DRAFT_2020 ? { ...schema, $schema: DRAFT_URIS[target] } : schema;
  }

  function validate(value: unknown): ReturnType<Api.StandardSchema<Value>['~standard']['validate']> {
    const written = textOf(value, governed);
    if (typeof written !== 'string') return { issues: [written] };
    const errors = checker.checkText(file, written, options).findings.filter(isError);
    const issues = errors.map((error) => ({
      message: fullMessage(error),
      path: (orUndefined(() => parsePath(error.path)) ?? []).filter((step): step is Key => !isWildcard(step)),
    }));
    return issues.length > 0 ? { issues } : { value: value as Value };
  }

  return {
    '~standard': {
      version: 1,
      vendor: 'contract-check',
      validate,
      jsonSchema: { input: jsonSchema, output: jsonSchema },
    },
  };
}

/** The text of a file that holds the value, or why the format cannot hold the value. */
function textOf(value: unknown, { format }: GovernedFile): string | { message: string } {
  if (!format) return typeof value === 'string' ? value : { message: 'the value must be the text of the file' };
  const data = orUndefined(() => toData(value ?? null), TypeError);
  const records = format.rows === 'always' ? data : data === undefined ? undefined : [data];
  const text = Array.isArray(records) ? orUndefined(() => format.fields?.write(records, ''), TypeError) : undefined;
  return (
    text ?? {
      message: `the value must be ${format.rows === 'always' ? 'a list of rows' : 'data'} that ${format.name} can hold`,
    }
  );
}
