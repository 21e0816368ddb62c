import type { Data } from '../model/data.js';

/** The value after a round trip through JSON. */
export function toData(value: unknown): Data {
  return JSON.parse(
    JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? String(each) : each)) ?? '{}',
  ) as Data;
}
