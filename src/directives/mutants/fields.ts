import type { Data } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import { EVERY_ELEMENT, isWildcard, type Path, pathText } from '../../model/path.js';
import { ListValue, ObjectValue, type Value } from '../../model/value.js';
import type { Clause, RuleContext } from '../context.js';
import { valuesAt } from '../select.js';
import { addMember, removeValue, removeValues, repeatValue, setValue } from './change.js';
import { JUNK, storedAt } from './stored.js';
import { withLength } from './wrong-values.js';

/** A clause whose mutants put each of the wrong values in each field at the path. */
export function fieldClause(code: string, path: Path, wrong: (data: Data) => readonly Data[]): Clause {
  return {
    code,
    target: pathText(path),
    needs: path,
    *mutants(context) {
      for (const value of valuesAt(context, path)) for (const data of wrong(value.data)) yield setValue(value, data);
    },
  };
}

/** Removes the last field that the path names. */
export function* removeField(context: RuleContext, path: Path): Generator<Mutant> {
  const last = path.findLastIndex((step) => !isWildcard(step));
  const key = path[last];
  if (typeof key === 'number') for (const list of valuesAt(context, path.slice(0, last))) yield* resizeValue(list, key);
  else if (key !== undefined) yield* valuesAt(context, path.slice(0, last + 1)).map(removeValue);
}

/** Mutants that give a text, list or object the length. */
export function* resizeValue(value: Value, length: number): Generator<Mutant> {
  const isAssembled = value instanceof ListValue || value instanceof ObjectValue;
  if (isAssembled && length >= 0) {
    const members = value.members();
    const last = members.at(-1);
    if (length < members.length) yield removeValues(members.slice(length));
    else if (last && length > members.length) yield* repeatValue(last, length - members.length);
  }
  const resized = isAssembled && !storedAt(value.place) ? undefined : withLength(value.data ?? '', length);
  if (resized !== undefined) yield setValue(value, resized);
}

/** Starts from the deepest part of the path that the record has. */
export function* addField(context: RuleContext, path: Path): Generator<Mutant> {
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const keys = path.slice(depth).map((step) => (step === EVERY_ELEMENT ? 0 : isWildcard(step) ? JUNK : step));
    for (const holder of valuesAt(context, path.slice(0, depth))) yield addMember(holder, keys, JUNK);
  }
}
