import { type Data, type DataObject, isObject, type Key, memberOf, setMember } from '../../../model/data.js';
import { toDouble } from '../../../numbers/decimal.js';
import { Fraction } from '../../../numbers/exact.js';

/** Maps each copy that `toPlain` made to the original list or object, whose numbers are exact. */
export type Originals = Map<object, Data>;

function holdsFraction(data: Data): boolean {
  if (typeof data !== 'object' || data === null) return false;
  if (Array.isArray(data)) return data.some(holdsFraction);
  if (data instanceof Fraction) return true;
  for (const key in data) if (holdsFraction(data[key] as Data)) return true;
  return false;
}

/** The data as Ajv can read it, with doubles for long numbers. Only the parts that hold such numbers are copied. */
export function toPlain(data: Data, originals: Originals): Data {
  if (!holdsFraction(data)) return data;
  if (data instanceof Fraction) return toDouble(data);
  const copy: Data[] | DataObject = isObject(data) ? {} : [];
  for (const [key, item] of Object.entries(data as DataObject)) setMember(copy, key, toPlain(item, originals));
  originals.set(copy, data);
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
