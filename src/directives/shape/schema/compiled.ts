import type { Data } from '../../../model/data.js';
import type { SchemaError } from './ajv.js';

/** A schema in the contract, or in a file of its own. */
export interface SchemaText {
  readonly data: Data;
  /** With every digit of its numbers. */
  readonly text: string;
  readonly url: string;
  /** The URL by which a `$ref` named it, if that is another. */
  readonly alias?: string | undefined;
  /** From the contract's folder; empty for a schema in the contract itself. */
  readonly name: string;
}

export interface CompiledSchema {
  /** The schema as the contract gives it: itself, or its path. */
  readonly written: Data;
  /** The keys of the record that it names. */
  readonly keys: readonly string[];
  /** The schema itself, then the files that it refers to. */
  readonly sources: readonly SchemaText[];
  /** `meant` are the errors to report, and `all` has those of every branch too. */
  validate(data: Data): { meant: readonly SchemaError[]; all: readonly SchemaError[] };
}
