import type { Mutant } from '../model/mutant.js';
import { show } from '../model/wording.js';
import { add, compare, type Exact } from '../numbers/exact.js';
import { COUNT, type Declared, type Member, object } from '../settings/declared.js';
import type { Clause } from './context.js';

/** Both ends are inclusive. */
export interface Bounds<Bound extends Exact = number> {
  readonly min: Bound | undefined;
  readonly max: Bound | undefined;
}

export function boundKeys<Bound extends Exact>(end: Declared<Bound>): Record<End, Member<Bound, unknown>> {
  return { min: end.key('The least allowed, itself included.'), max: end.key('The most allowed, itself included.') };
}

/** Checks an object with `boundKeys`: at least one of `neededKeys` must be set, and `min` must not exceed `max`. */
export function bounded<Given extends Bounds<Exact>>(
  declared: Declared<Given> & { readonly names: readonly string[] },
  neededKeys = ['min', 'max'],
): Declared<Given> {
  return declared.with({ minProperties: 1 }).map((given, setting) => {
    const { min, max } = given;
    const isSpeltRight = setting.memberKeys.every((key) => declared.names.includes(String(key)));
    if (isSpeltRight && !neededKeys.some((key) => setting.get(key)))
      setting.note(`${setting.label} checks nothing; give it "min" or "max"`);
    if (min !== undefined && max !== undefined && compare(min, max) > 0)
      setting.note(`in ${setting.label}, min (${show(min)}) is above max (${show(max)})`);
    return given;
  });
}

export const COUNT_BOUNDS: Declared<Bounds> = bounded(object(boundKeys(COUNT)));

export function isWithin(value: Exact, { min, max }: Bounds<Exact>): boolean {
  return (min === undefined || compare(value, min) >= 0) && (max === undefined || compare(value, max) <= 0);
}

/** "at least 3", "1 to 5". */
export function describeBounds({ min, max }: Bounds<Exact>): string {
  if (min === undefined) return `at most ${show(max ?? 0)}`;
  if (max === undefined) return `at least ${show(min)}`;
  return compare(min, max) === 0 ? `exactly ${show(min)}` : `${show(min)} to ${show(max)}`;
}

/** For a count outside its bounds: "it must have at most 100, so cut 30". */
export function describeGap(count: number, bounds: Bounds, removeVerb = 'remove'): string {
  const { min = 0, max = Number.POSITIVE_INFINITY } = bounds;
  return `it must have ${describeBounds(bounds)}, so ${count < min ? `add ${min - count}` : `${removeVerb} ${count - max}`}`;
}

type End = 'min' | 'max';

/** Which bound a value breaks, as the `parts` and `target` of a violation. */
export function brokenBound(value: Exact, { min, max }: Bounds<Exact>): { parts: End[]; target: string } {
  if (min !== undefined && compare(value, min) < 0) return { parts: ['min'], target: `min ${show(min)}` };
  if (max !== undefined && compare(value, max) > 0) return { parts: ['max'], target: `max ${show(max)}` };
  return { parts: [], target: '' };
}

/** One clause for each bound. `mutants` is given the value that is one past the bound. */
export function boundClauses<At, Bound extends Exact>(
  bounds: Bounds<Bound>,
  clause: Pick<Clause<At>, 'code' | 'target' | 'needs' | 'progress' | 'working'>,
  mutants: (at: At, beyond: Bound, end: End) => Iterable<Mutant>,
): Clause<At>[] {
  return (['min', 'max'] as const).flatMap((end) => {
    const bound = bounds[end];
    if (bound === undefined) return [];
    const beyond = add(bound, end === 'min' ? -1 : 1) as Bound;
    const cannotFire = clause.code !== 'ranges' && end === 'min' && bound === 0;
    return {
      ...clause,
      target: `${clause.target} ${end} ${show(bound)}`.trimStart(),
      part: end,
      keys: [end],
      whyImpossible: cannotFire ? 'nothing can count less than 0' : undefined,
      mutants: (at: At) => (cannotFire ? [] : mutants(at, beyond, end)),
    };
  });
}
