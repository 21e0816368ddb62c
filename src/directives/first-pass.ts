// Nearly all records pass. A test on plain data shows that without building the values and places of a finding.

import type { Scope } from '../expressions/scope.js';
import { type Data, type DataObject, isObject, memberReader } from '../model/data.js';
import { EVERY_ELEMENT, isWildcard, type Path } from '../model/path.js';
import type { RuleContext } from './context.js';

/**
 * True only if the rule is sure to find nothing in the scope's record, which is plain data. `peers` is set where the
 * record is one of a group, and may note a record that passes.
 */
export type FirstPass = (scope: Scope, peers?: Pick<RuleContext, 'memory'>) => boolean;

type Test = (data: Data) => boolean;

/** Tests every field at the path. A null or a wrong kind of value on the way fails. A missing key gives `ifMissing`. */
export function everyField(path: Path, test: Test, ifMissing: boolean): Test {
  return path.reduceRight((next: Test, step): Test => {
    const isHolder = step === EVERY_ELEMENT || typeof step === 'number' ? Array.isArray : isObject;
    if (isWildcard(step)) return (data) => isHolder(data) && Object.values(data as DataObject).every(next);
    const read = memberReader(step);
    return (data) => {
      const member = read(data);
      return member === undefined ? ifMissing && isHolder(data) : next(member);
    };
  }, test);
}

export function recordFirstPass(test: Test): FirstPass {
  // Only a field can be nullable. A record that is null is a fault.
  return ({ record: { data } }) => data !== null && test(data);
}

/** For a rule on the value of a field. A missing field passes unless `isRequired` is set. */
export function fieldFirstPass(path: Path, mayBeNull: boolean, accepts: Test, isRequired = false): FirstPass {
  const [key] = path;
  if (typeof key !== 'string' || path.length > 1 || key in Object.prototype)
    return recordFirstPass(everyField(path, (data) => (data === null ? mayBeNull : accepts(data)), !isRequired));
  // The commonest path by far, in one call instead of four.
  return ({ record: { data } }) => {
    if (!isObject(data)) return false;
    const member = data[key];
    return member === undefined ? !isRequired : member === null ? mayBeNull : accepts(member);
  };
}
