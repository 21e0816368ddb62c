import { type Data, type DataObject, isObject, type Key, memberOf, setMember } from '../../../model/data.js';
import { toDouble } from '../../../model/decimal.js';
import { Fraction } from '../../../model/number.js';

function holdsFraction(data: Data): boolean {
  if (typeof data !== 'object' || data === null) return false;
  if (Array.isArray(data)) return data.some(holdsFraction);
  if (data instanceof Fraction) return true;
  for (const key in data) if (holdsFraction(data[key] as Data)) return true;
  return false;
}

/** The data as Ajv can read it, with doubles for long numbers. It is copied only if it has any. */
export function toPlain(data: Data): Data {
  if (!holdsFraction(data)) return data;
  if (Array.isArray(data)) return data.map(toPlain);
  if (!isObject(data)) return toDouble(data as Fraction);
  const copy: DataObject = {};
  for (const [key, item] of Object.entries(data)) setMember(copy, key, toPlain(item));
  return copy;
}

/** The keys that a JSON Pointer stands for in the data, with numbers for the positions in lists. */
export function pointerKeys(pointer: string, root: Data): Key[] {
  let data = root;
  return pointer
    .split('/')
    .slice(1)
    .map((escaped) => {
      const key = Array.isArray(data) ? Number(escaped) : escaped.replaceAll('~1', '/').replaceAll('~0', '~');
      data = memberOf(data, key) ?? null;
      return key;
    });
}
