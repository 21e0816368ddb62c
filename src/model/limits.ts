import { LimitError } from './errors.js';

/** Named as in the contract's `limits`. */
export interface Limits {
  readonly data_mb: number;
  readonly text_mb: number;
  readonly depth: number;
  readonly seconds: number;
}

export const DEFAULT_LIMITS: Limits = { data_mb: 64, text_mb: 4, depth: 200, seconds: 10 };

export function tooDeep(depth: number, offset: number): LimitError {
  return new LimitError(`nested more than ${depth} levels deep; flatten it, or raise limits.depth`, offset);
}
