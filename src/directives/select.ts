import { cellAdvice } from '../documents/cells.js';
import type { Scope } from '../expressions/scope.js';
import { isObject, type Key } from '../model/data.js';
import { EVERY_ELEMENT, isWildcard, type Path } from '../model/path.js';
import type { Place } from '../model/place.js';
import { UnreadableValue, type Value } from '../model/value.js';
import { describe } from '../model/wording.js';
import type { RuleContext } from './context.js';

export interface Field {
  readonly value: Value;
  readonly place: Place;
  readonly holder?: Value;
  readonly key?: Key;
}

export interface Missing {
  readonly kind: 'missing';
  readonly place: Place;
  readonly holder: Value;
  readonly key: Key;
  /** The steps of the path after the missing key. */
  readonly rest: Path;
}

/** The field at a path, or the obstacle on the way. With an empty `rest`, a `null` is the field itself. */
export type PathResult =
  | Missing
  | (Field & { readonly kind: 'found' })
  | (Field & { readonly kind: 'null'; readonly rest: Path })
  | (Field & { readonly kind: 'wrong'; readonly wanted: string });

/** Whether the field is present, even if it is null. */
export function reachesField(result: PathResult): result is PathResult & Field & { readonly kind: 'found' | 'null' } {
  return result.kind === 'found' || (result.kind === 'null' && result.rest.length === 0);
}

export function recordField({ record, place }: Scope): Field {
  return { value: record, place };
}

/** Gives one result for each field that the path's wildcards lead to. Reports nothing. */
export function followPath(from: Field, path: Path): PathResult[] {
  const results: PathResult[] = [];
  descend(from.value, from.place, from.holder, from.key, path, 0, results);
  return results;
}

function descend(
  value: Value,
  place: Place,
  holder: Value | undefined,
  key: Key | undefined,
  path: Path,
  depth: number,
  results: PathResult[],
): void {
  const step = path[depth];
  const wantsList = step === EVERY_ELEMENT || typeof step === 'number';
  if (value.data === null && holder) {
    results.push({ kind: 'null', value, place, holder, key, rest: path.slice(depth) });
  } else if (step === undefined) {
    results.push({ kind: 'found', value, place, holder, key });
  } else if (wantsList ? !Array.isArray(value.data) : !isObject(value.data)) {
    results.push({ kind: 'wrong', value, place, wanted: wantsList ? 'a list' : 'an object' });
  } else if (isWildcard(step)) {
    const keys = wantsList ? undefined : value.keys();
    value.members().forEach((member, index) => {
      descend(member, member.place ?? place, value, keys?.[index] ?? index, path, depth + 1, results);
    });
  } else {
    const member = value.member(step);
    if (member) descend(member, member.place ?? place.child(step), value, step, path, depth + 1, results);
    else
      results.push({
        kind: 'missing',
        place: place.child(step),
        holder: value,
        key: step,
        rest: path.slice(depth + 1),
      });
  }
}

export function reportWrongType(
  context: RuleContext,
  { value, place }: Field,
  wanted: string,
  parts?: string[],
  advice = wanted.startsWith('a number') ? cellAdvice(value) : '',
): void {
  if (value instanceof UnreadableValue) value.refuse();
  context.report({
    parts,
    code: 'types',
    target: wanted,
    value: value.data,
    fault: 'type',
    place,
    message: `${place.name} is ${describe(value.data)}; it must be ${wanted}${advice}`,
  });
}

/** Reports a path that ran into a null or the wrong kind of value. The engine drops the nulls that are nullable. */
export function reportObstacle(context: RuleContext, result: PathResult): void {
  const { place } = result;
  if (result.kind === 'wrong') {
    reportWrongType(context, result, result.wanted);
    context.skip({
      kind: 'unevaluable',
      reason: `${place.generalName} is not ${result.wanted}`,
      faultyFile: place.origin.path,
    });
  }
  if (result.kind === 'null')
    context.report({
      code: 'nullable',
      fault: 'null',
      unlessNullable: true,
      place,
      message: `${place.name} is null; give it a value`,
    });
}

/** The values at a path, including nulls. Reports nothing. */
export function valuesAt({ scope }: RuleContext, path: Path): Value[] {
  return followPath(recordField(scope), path)
    .filter(reachesField)
    .map(({ value }) => value);
}
