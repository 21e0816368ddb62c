// Changes a caller's value, such as a tool's result, without touching the original.

/** A member that is changed to this is left out. */
export const REMOVED = Symbol('removed');

/** A model is given the JSON of a result, and a database's row may keep its fields behind `toJSON`. */
export function asModelSees(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return undefined;
  if (value instanceof Error) return { name: value.name, message: value.message };
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  return 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON() : value;
}

/** A copy with its members and keys changed; or the value itself, if none changes. */
export function mapMembers(
  value: unknown,
  change: (key: string, member: unknown) => unknown,
  changeKey = (key: string): string => key,
): unknown {
  const source = asModelSees(value);
  if (typeof source !== 'object' || source === null) return value;
  const isList = Array.isArray(source);
  const before = Object.entries(source);
  const after = before.map(([key, member]) => [isList ? key : changeKey(key), change(key, member)] as const);
  if (after.every(([key, member], index) => key === before[index]?.[0] && Object.is(member, before[index]?.[1])))
    return value;
  const kept = after.filter(([, member]) => member !== REMOVED);
  return isList ? kept.map(([, member]) => member) : Object.fromEntries(kept);
}
