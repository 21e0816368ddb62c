import type { Data } from '../../model/data.js';
import type { Code } from '../../model/finding.js';
import type { Mutant } from '../../model/mutant.js';
import { isWildcard, type Path, pathText } from '../../model/path.js';
import { ListValue, ObjectValue, type Value } from '../../model/value.js';
import type { Clause, Site } from '../directive.js';
import { follow, reachesField, recordField } from '../select.js';
import { removing, removingAll, repeating, setting } from './change.js';
import { storedAt } from './stored.js';
import { withLength } from './wrong-values.js';

/** The values at a path, null or not. */
export function valuesAt({ scope }: Site, path: Path): Value[] {
  return follow(recordField(scope), path)
    .filter(reachesField)
    .map(({ value }) => value);
}

/** A clause on the fields at a path, which puts each of the wrong values there. */
export function fieldClause(code: Code, path: Path, wrong: (data: Data) => readonly Data[]): Clause {
  return {
    code,
    target: pathText(path),
    needs: path,
    *mutants(site) {
      for (const value of valuesAt(site, path)) for (const data of wrong(value.data)) yield setting(value, data);
    },
  };
}

/** Takes away the last field that the path names. */
export function* removingField(site: Site, path: Path): Generator<Mutant> {
  const last = path.findLastIndex((step) => !isWildcard(step));
  const key = path[last];
  if (typeof key === 'number') for (const list of valuesAt(site, path.slice(0, last))) yield* resizing(list, key);
  else if (key !== undefined) yield* valuesAt(site, path.slice(0, last + 1)).map(removing);
}

/** Ways to give a text, list or object that length. */
export function* resizing(value: Value, length: number): Generator<Mutant> {
  const isMadeUp = value instanceof ListValue || value instanceof ObjectValue;
  if (isMadeUp && length >= 0) {
    const members = value.members();
    const last = members.at(-1);
    if (length < members.length) yield removingAll(members.slice(length));
    else if (last && length > members.length) yield* repeating(last, length - members.length);
  }
  const resized = isMadeUp && !storedAt(value.place) ? undefined : withLength(value.data ?? '', length);
  if (resized !== undefined) yield setting(value, resized);
}
