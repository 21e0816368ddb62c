// Compares the fields of a record with those of its earlier version.

import { comparable, isEmptyCell, proseBodyOf } from '../../../documents/comparable.js';
import { SectionValue } from '../../../documents/section-value.js';
import { identityOf, isEqual, isObject, isScalar, type Key } from '../../../model/data.js';
import { toText } from '../../../model/json.js';
import { isWildcard, type Path, pathText } from '../../../model/path.js';
import type { Place } from '../../../model/place.js';
import type { Value } from '../../../model/value.js';
import { listed, show } from '../../../model/wording.js';
import { hashOf } from '../../../util/hash.js';
import type { RuleContext } from '../../context.js';
import type { AtPath } from '../../forms.js';
import { earlierRecordOf } from '../shared.js';
import { alignLists } from './align.js';
import { describeChange } from './difference.js';

/** For each value, the values that it may become in one step. All are text. */
export type Steps = ReadonlyMap<string, readonly string[]>;

/** One field in both versions. A side is undefined where the field is absent. */
export interface FieldPair {
  readonly was: Value | undefined;
  readonly now: Value | undefined;
  /** In today's file. */
  readonly place: Place;
}

export function checkFrozen(path: Path, context: RuleContext): void {
  const advice = `${path.length > 0 ? 'it' : 'the record'} is frozen, so`;
  for (const field of fieldsAt(recordPair(context), path))
    if (isSet(field.was)) reportChanges('frozen', changesIn(field, []), advice, context);
}

export function checkEditable(paths: readonly Path[], context: RuleContext): void {
  const record = recordPair(context);
  const advice = `${paths.length > 0 ? `only ${listed(paths.map(pathText))}` : 'no field'} may change, so`;
  // The prose of a file is no field.
  const changes = record.was ? changesIn(record, paths).filter(({ was }) => !isWholeProse(was)) : [];
  reportChanges('editable', changes, advice, context);
}

export function checkTransitions({ path, expected }: AtPath<Steps>, context: RuleContext): void {
  for (const field of fieldsAt(recordPair(context), path)) {
    const { was, now } = field;
    if (!isSet(was)) continue;
    const from = toText(comparable(was));
    const reachable = reachableFrom(from, expected);
    const isKnown = expected.has(from) || [...expected.values()].some((targets) => targets.includes(from));
    if (isSet(now) && (!isKnown || reachable.has(toText(comparable(now))))) continue;
    const targets = [...reachable].slice(1).map((each) => show(each));
    const limit = targets.length > 0 ? `may become only ${listed(targets, 'or')}` : 'is final';
    reportChanges(
      'transitions',
      [field],
      isKnown ? `${show(was.data)} ${limit}, so` : 'it must keep a value, so',
      context,
    );
  }
}

/** The value itself comes first. */
function reachableFrom(from: string, steps: Steps): Set<string> {
  const reachable = new Set([from]);
  for (const state of reachable) for (const target of steps.get(state) ?? []) reachable.add(target);
  return reachable;
}

function recordPair(context: RuleContext): FieldPair {
  const { record, place } = context.scope;
  return { was: earlierRecordOf(context), now: record, place };
}

function isSet(value: Value | undefined): value is Value {
  return value !== undefined && value.data !== null;
}

function isWholeProse(value: Value | undefined): boolean {
  return value instanceof SectionValue && value.section.level === 0;
}

function memberPair({ was, now, place }: FieldPair, key: Key): FieldPair {
  const [before, after] = [was, now].map((holder) => {
    const member = holder?.member(key);
    return member && !isEmptyCell(member) ? member : undefined;
  });
  return { was: before, now: after, place: after?.place ?? place.child(key) };
}

/** The members of both sides. The elements of a list have no key, so each goes with the one that is most like it. */
function memberPairs(pair: FieldPair): [Key, FieldPair][] {
  const { was, now, place } = pair;
  if (!Array.isArray(was?.data) || !Array.isArray(now?.data))
    return Array.from(new Set([was, now].flatMap(keysOf)), (key) => [key, memberPair(pair, key)]);
  const [before, after] = [was.members(), now.members()];
  return alignLists(before.map(comparable), after.map(comparable)).map(([from, to]) => {
    const [key, element] = [to ?? from ?? 0, after[to ?? -1]];
    return [key, { was: before[from ?? -1], now: element, place: element?.place ?? place.child(key) }];
  });
}

function keysOf(value: Value | undefined): Key[] {
  return Array.isArray(value?.data) ? [...value.data.keys()] : (value?.keys() ?? []);
}

/** Undefined unless both sides are files with prose. */
function bodyPair({ was, now }: FieldPair): FieldPair | undefined {
  const [before, after] = [was, now].map((side) => side && proseBodyOf(side));
  return before && after && { was: new SectionValue(before), now: new SectionValue(after), place: after.place };
}

/** The fields that the path leads to in the earlier version. */
function fieldsAt(pair: FieldPair, [step, ...rest]: Path): FieldPair[] {
  if (!pair.was || step === undefined) return pair.was ? [pair] : [];
  if (isWildcard(step)) return memberPairs(pair).flatMap(([, member]) => fieldsAt(member, rest));
  return fieldsAt((step === '$body' && bodyPair(pair)) || memberPair(pair, step), rest);
}

/** The innermost fields that differ, outside the `free` paths. A list is one field, unless such a path leads into it. */
function changesIn(pair: FieldPair, free: readonly Path[]): FieldPair[] {
  const { was, now } = pair;
  if (free.some(({ length }) => length === 0)) return [];
  if (was && now ? isEqual(comparable(was), comparable(now)) : was === now) return [];
  const sides = [was, now].filter((side) => side !== undefined);
  const isEntered = sides.every(
    (side) => (isObject(side.data) && !(side instanceof SectionValue)) || (free.length > 0 && !isScalar(side.data)),
  );
  if (!isEntered || (sides.length === 1 && free.length === 0)) return [pair];
  const members =
    was instanceof SectionValue
      ? ['title', 'text'].map((key) => [key, memberPair(pair, key)] as const)
      : memberPairs(pair);
  const inFields = members.flatMap(([key, member]) => {
    const inner = free.filter(([step]) => step === key || isWildcard(step)).map((path) => path.slice(1));
    return changesIn(member, inner);
  });
  const body = bodyPair(pair);
  return body ? [...inFields, ...changesIn(body, [])] : inFields;
}

/** `advice` says why the change is refused, and ends in "so". */
function reportChanges(code: string, changes: readonly FieldPair[], advice: string, context: RuleContext): void {
  for (const { was, now, place } of changes) {
    const [target, value] = [was, now].map((side) => (side ? hashOf(identityOf(comparable(side))) : ''));
    const message = `${place.name} ${describeChange(was, now)}; ${advice} ${was ? 'restore' : 'remove'} it`;
    context.report({ code, place, target, value, message });
  }
}
