import { proseBodyOf } from '../../documents/comparable.js';
import { SectionValue } from '../../documents/section-value.js';
import { isObject, isScalar } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import type { Value } from '../../model/value.js';
import { addMember, removeValue, setValue } from './change.js';
import { shortenSection } from './prose.js';
import { JUNK } from './stored.js';

const MAX_MEMBERS = 12;

/** A few ways to change or cut the value, for the rules that compare it with its earlier version. */
export function editsOf(value: Value): Mutant[] {
  const section = value instanceof SectionValue ? value.section : proseBodyOf(value);
  const members = value instanceof SectionValue ? [] : value.members().slice(0, MAX_MEMBERS);
  return [
    ...(section ? shortenSection(section) : []),
    ...[...(isScalar(value.data) ? [value] : []), ...members].map((each) => setValue(each, JUNK)),
    ...(isObject(value.data) ? [addMember(value, [JUNK], JUNK)] : []),
    removeValue(value),
  ];
}
