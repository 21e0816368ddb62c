import { type Data, isObject } from '../model/data.js';
import { isExact } from '../model/number.js';

/** Allowed at the top and in any block, and change nothing. */
export const NOTE_KEYS = ['$schema', '_comment', 'description'];

export const TOP_KEYS = [
  ...['contract', 'files', 'folders', 'ignore', 'constants', 'blocks', 'fixtures', 'limits'],
  ...['hooks', 'tools', 'budget', 'answer', 'measures'],
];

/** `foreign` is some other tool's file of the same name, such as an ABI. */
export type Form = 'versioned' | 'flat' | 'foreign';

export function formOf(data: Data): Form {
  if (!isObject(data)) return 'foreign';
  const keys = Object.keys(data).filter((key) => !NOTE_KEYS.includes(key));
  if (keys.includes('files') || keys.includes('folders')) return 'versioned';
  if (keys.includes('contract')) {
    // Other files have a "contract" too: an address, a name, an order number.
    const isVersion = isExact(data.contract) && Number(data.contract) < 100;
    return isVersion || (keys.length > 1 && keys.every((key) => TOP_KEYS.includes(key))) ? 'versioned' : 'foreign';
  }
  return keys.length > 0 && keys.every((key) => /[./*?{[]/.test(key)) ? 'flat' : 'foreign';
}
