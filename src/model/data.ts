import { compare, type Exact, Fraction, isExact, toFraction } from '../numbers/exact.js';

/** What every reader produces: JSON's values, with exact numbers. */
export type Data = null | boolean | string | Exact | Data[] | DataObject;
export interface DataObject {
  [key: string]: Data;
}

export type Key = string | number;
export type DataType = 'null' | 'boolean' | 'string' | 'number' | 'array' | 'object';

export function isObject(data: unknown): data is DataObject {
  return typeof data === 'object' && data !== null && !Array.isArray(data) && !(data instanceof Fraction);
}

class UnreadableData {}

/** An object that calls `refuse` on any access to its members, so that it is never mistaken for an empty object. */
export function unreadableData(refuse: () => never): Data {
  return new Proxy(new UnreadableData(), { get: refuse, ownKeys: refuse, getOwnPropertyDescriptor: refuse }) as Data;
}

export function isUnreadableData(data: Data): boolean {
  return data instanceof UnreadableData;
}

export function typeOf(data: Data): DataType {
  if (data === null) return 'null';
  if (typeof data === 'string') return 'string';
  if (typeof data === 'boolean') return 'boolean';
  if (isExact(data)) return 'number';
  return Array.isArray(data) ? 'array' : 'object';
}

export function isScalar(data: Data): boolean {
  return !Array.isArray(data) && !isObject(data);
}

/** Reads own members only, so `constructor` and `__proto__` are ordinary keys. */
export function memberOf(data: Data, key: Key): Data | undefined {
  if (typeof key === 'number') return Array.isArray(data) ? data[key] : undefined;
  return isObject(data) && Object.hasOwn(data, key) ? data[key] : undefined;
}

/** As `memberOf`, for reading one key many times. */
export function memberReader(key: Key): (data: Data) => Data | undefined {
  if (typeof key === 'number' || key in Object.prototype) return (data) => memberOf(data, key);
  return (data) => (isObject(data) ? data[key] : undefined);
}

export function dataAt(root: Data, keys: readonly Key[]): Data | undefined {
  return keys.reduce<Data | undefined>((data, key) => (data === undefined ? undefined : memberOf(data, key)), root);
}

/** For JSON from another program, where absent and null mean the same. */
export function memberAt(data: Data | undefined, ...keys: string[]): Data {
  return dataAt(data ?? null, keys) ?? null;
}

/** The text at the keys, if there is any. */
export function textAt(data: Data | undefined, ...keys: string[]): string | undefined {
  const found = memberAt(data, ...keys);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

/** Assigns without calling a setter such as `__proto__`. */
export function setMember(holder: object, key: Key, value: unknown): void {
  if (key in holder)
    Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
  else (holder as Record<Key, unknown>)[key] = value;
}

type SameNumber = (a: Exact, b: Exact) => boolean;
const exactly: SameNumber = (a, b) => compare(a, b) === 0;

export function isEqual(a: Data, b: Data | undefined, sameNumber: SameNumber = exactly): boolean {
  if (a === b) return true;
  if (isExact(a)) return isExact(b) && sameNumber(a, b);
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => isEqual(item, b[index], sameNumber));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, item]) => isEqual(item, memberOf(b, key), sameNumber))
  );
}

/** A key for sets and maps. Two values have the same key exactly when they are equal. */
export function identityOf(data: Data): string {
  if (typeof data === 'string') return `"${data.length}:${data}`;
  if (data === null || typeof data === 'boolean' || Number.isSafeInteger(data)) return String(data);
  if (isExact(data)) {
    const { numerator, denominator } = toFraction(data);
    return denominator === 1n ? String(numerator) : `${numerator}/${denominator}`;
  }
  if (Array.isArray(data)) return `[${data.map(identityOf).join()}]`;
  const members = Object.entries(data).map(([key, item]) => `${identityOf(key)}=${identityOf(item)}`);
  return `{${members.sort().join()}}`;
}

export function countCodePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** Orders by code unit, which no locale can change. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
