import type * as Jsonc from 'jsonc-parser';

/** Loaded only for a finding, a comment or a very long number: `JSON.parse` does the everyday work. */
export function jsonc(): typeof Jsonc {
  return require('jsonc-parser') as typeof Jsonc;
}
