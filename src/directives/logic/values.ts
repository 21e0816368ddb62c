import type { Value } from '../../model/value.js';

/** The elements of a list, or a single value as a list of one, without nulls. */
export function presentValues(value: Value): Value[] {
  return (Array.isArray(value.data) ? value.members() : [value]).filter(({ data }) => data !== null);
}
