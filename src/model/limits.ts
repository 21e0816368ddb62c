import { LimitError } from '../util/errors.js';

/** Named as in the contract's `limits`. */
export interface Limits {
  readonly data_mb: number;
  readonly text_mb: number;
  readonly depth: number;
  readonly seconds: number;
  /** Whether the contract sets `data_mb`. The default does not apply to a file that is read a part at a time. */
  readonly setsDataSize?: boolean;
}

export const MEGABYTE = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = { data_mb: 64, text_mb: 4, depth: 200, seconds: 10 };

export function tooDeep(depth: number, offset: number): LimitError {
  return new LimitError(`nested more than ${depth} levels deep; flatten it, or raise limits.depth`, offset);
}

/** A string in Node holds at most 512 MB. */
export const MAX_WHOLE_MB = 500;
