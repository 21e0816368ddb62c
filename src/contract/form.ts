import { type Data, isObject } from '../model/data.js';
import { isExact } from '../numbers/exact.js';
import { NOTES } from '../settings/declared.js';
import { TOP } from './top.js';

/** A key with a dot, a slash or a wildcard, or a well-known name such as Makefile or LICENSE. */
const FILE_NAME = /[./*?{[]|^[A-Z][a-z]+file$|^(?:README|LICEN[CS]E|CHANGELOG|NOTICE|CODEOWNERS|VERSION)$/;

/** `foreign` is some other tool's file of the same name, such as an ABI. */
type ContractForm = 'versioned' | 'flat' | 'foreign';

export function formOf(data: Data): ContractForm {
  if (!isObject(data)) return 'foreign';
  const keys = Object.keys(data).filter((key) => !Object.hasOwn(NOTES, key));
  if (keys.includes('files') || keys.includes('folders')) return 'versioned';
  if (keys.includes('contract')) {
    // Other files have a "contract" too: an address, a name, an order number.
    const isVersion = isExact(data.contract) && Number(data.contract) < 100;
    return isVersion || (keys.length > 1 && keys.every((key) => Object.hasOwn(TOP.keys, key)))
      ? 'versioned'
      : 'foreign';
  }
  return keys.length > 0 && keys.every((key) => FILE_NAME.test(key)) ? 'flat' : 'foreign';
}
