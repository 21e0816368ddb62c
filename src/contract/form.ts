import { type Data, isObject } from '../model/data.js';
import { isExact } from '../numbers/exact.js';

/** Allowed at the top and in any block, and change nothing. */
export const NOTE_KEYS = ['$schema', '_comment', 'description'];

export const TOP_KEYS = [
  ...['contract', 'files', 'folders', 'ignore', 'gitignore', 'schemas', 'constants', 'blocks', 'fixtures', 'limits'],
  ...['hooks', 'tools', 'budget', 'answer', 'measures', 'extends', 'severities'],
];

/** With a dot, a slash or a wildcard, or named as Makefile and LICENSE are. */
const FILE_NAME = /[./*?{[]|^[A-Z][a-z]+file$|^(?:README|LICEN[CS]E|CHANGELOG|NOTICE|CODEOWNERS|VERSION)$/;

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
  return keys.length > 0 && keys.every((key) => FILE_NAME.test(key)) ? 'flat' : 'foreign';
}
