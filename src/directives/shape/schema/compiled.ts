import type { Data } from '../../../model/data.js';
import type { SchemaError } from './ajv.js';

/** A schema in the contract, or in a file of its own. */
export interface SchemaText {
  readonly data: Data;
  /** The source text, which keeps every digit of the numbers. */
  readonly text: string;
  readonly url: string;
  /** The URL by which a `$ref` named the schema, if different from `url`. */
  readonly alias?: string | undefined;
  /** The path from the contract's folder. Empty for an inline schema. */
  readonly name: string;
}

export interface CompiledSchema {
  /** The setting in the contract: an inline schema or a path. */
  readonly written: Data;
  /** The keys of the record that the schema names. */
  readonly keys: readonly string[];
  /** The schema itself, then the files that it refers to. */
  readonly sources: readonly SchemaText[];
  /** `relevant` are the errors to report. `all` also has the errors of every branch. */
  validate(data: Data): { relevant: readonly SchemaError[]; all: readonly SchemaError[] };
}
