import { cellAdvice } from '../documents/cells.js';
import { type Data, type DataObject, type DataType, typeOf } from '../model/data.js';
import type { Place } from '../model/place.js';
import { SkipRule } from '../model/skip.js';
import { AbsentValue, DerivedValue, ListValue, ObjectValue, UnreadableValue, type Value } from '../model/value.js';
import { cut, describe, typeName } from '../model/wording.js';
import type { Exact } from '../numbers/exact.js';
import { LimitError, StacklessError } from '../util/errors.js';

interface Blame {
  /** The field or section at fault. */
  readonly place?: Place;
  /** The other side of a comparison, which could equally be at fault. */
  readonly otherPlace?: Place;
  /** The path of a missing file, from the root. */
  readonly missingFile?: string;
  /** The failures of later elements of the same path, so that one run reports them all. */
  readonly others?: readonly Unevaluable[];
  /** The values of the elements of the path that did not fail. */
  readonly partial?: { readonly path: string; readonly value: Value };
}

/** A rule has no answer on this data. */
export class Unevaluable extends StacklessError {
  constructor(
    reason: string,
    readonly blame: Blame = {},
    /** The text of the expression that has no value, if the failure arose in one. */
    readonly expression?: string,
  ) {
    super(reason);
  }
}

interface TypedData {
  boolean: boolean;
  string: string;
  number: Exact;
  array: Data[];
  object: DataObject;
  null: null;
}

/** Whether the value is stored in the file at its place, and not derived from stored data. */
export function isField(value: Value): boolean {
  return (
    value.place?.key !== undefined &&
    !(value instanceof DerivedValue || value instanceof ListValue || value instanceof ObjectValue)
  );
}

/** What a message calls a value: its path if it is a field, and otherwise the expression that gave it. */
export function displayName(value: Value, text: string): string {
  return value.place && (isField(value) || text === '$' || value instanceof AbsentValue)
    ? value.place.name
    : cut(text, 100);
}

export function wrongType(value: Value, text: string, wanted: string): Unevaluable {
  if (value instanceof UnreadableValue) value.refuse();
  const found = value instanceof AbsentValue ? 'missing' : `${describe(value.data)}, not ${wanted}`;
  return new Unevaluable(`${displayName(value, text)} is ${found}${/number$/.test(wanted) ? cellAdvice(value) : ''}`, {
    place: value.place,
  });
}

/** The data of a value that must be of one type. `text` is the expression that gave it. */
export function expectType<Type extends DataType>(value: Value, type: Type, text: string): TypedData[Type] {
  if (typeOf(value.data) !== type) throw wrongType(value, text, typeName(type));
  return value.data as TypedData[Type];
}

export function lastPlace(operands: readonly Value[]): Place | undefined {
  return operands.findLast((operand) => operand.place)?.place;
}

export function derive(data: Data, ...operands: Value[]): Value {
  return new DerivedValue(data, lastPlace(operands));
}

/** Undefined if `evaluate` has no answer on this data, skips the rule or hits a limit. */
export function ifEvaluable<Result>(evaluate: () => Result): Result | undefined {
  try {
    return evaluate();
  } catch (error) {
    if (error instanceof Unevaluable || error instanceof SkipRule || error instanceof LimitError) return undefined;
    throw error;
  }
}

/** Nobody can mend the earlier version, so a fault there skips the rule and gives no finding. */
export function isAboutEarlier({ blame }: Unevaluable): boolean {
  return blame.place?.origin.isEarlier === true;
}
