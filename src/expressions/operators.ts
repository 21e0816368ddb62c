import { cellAdvice, isNumericCell, isTextCell } from '../documents/cells.js';
import { compareText, type Data, isEqual, isObject, typeOf } from '../model/data.js';
import type { Value } from '../model/value.js';
import { cut, describe, show } from '../model/wording.js';
import {
  add,
  compare,
  divide,
  type Exact,
  isExact,
  isInteger,
  multiply,
  power,
  remainder,
  subtract,
  toFraction,
} from '../numbers/exact.js';
import { readFigure } from '../numbers/figure.js';
import type { BinaryNode } from './syntax.js';
import { instantKey, instantOf, orderTexts } from './text-order.js';
import { displayName, expectType, isField, Unevaluable, wrongType } from './unevaluable.js';

/** A value with the expression that gave it, for messages. */
export interface Operand {
  readonly value: Value;
  readonly text: string;
}

/** Applies an operator that does not short-circuit. `clock` is `Corrections.clock`. */
export function applyOperator(node: BinaryNode, leftValue: Value, rightValue: Value, clock: number): Data {
  const left = { value: leftValue, text: node.left.text };
  const right = { value: rightValue, text: node.right.text };
  switch (node.operator) {
    case '==':
      return equals(left, right);
    case '!=':
      return !equals(left, right);
    case '<':
      return order(left, right) < 0;
    case '<=':
      return order(left, right) <= 0;
    case '>':
      return order(left, right) > 0;
    case '>=':
      return order(left, right) >= 0;
    case 'in':
      return isIn(left, right, clock);
    case '+':
      return plus(left, right);
    case '-':
      return subtract(number(left), number(right));
    case '*':
      return multiply(number(left), number(right));
    case '/':
      return divide(number(left), divisor(right));
    case '%':
      return remainder(number(left), divisor(right));
    default:
      return raise(left, right);
  }
}

function number({ value, text }: Operand): Exact {
  return expectType(value, 'number', text);
}

function divisor(operand: Operand): Exact {
  const { value, text } = operand;
  if (compare(number(operand), 0) !== 0) return number(operand);
  throw new Unevaluable(`division by zero${text === '0' ? '' : `: ${displayName(value, text)} is 0`}`, {
    place: value.place,
  });
}

function raise(base: Operand, exponent: Operand): Exact {
  const [value, times] = [number(base), number(exponent)];
  if (!isInteger(times)) throw wrongType(exponent.value, exponent.text, 'a whole number');
  return power(compare(times, 0) < 0 ? divisor(base) : value, toFraction(times).numerator);
}

function plus(left: Operand, right: Operand): Data {
  const [a, b] = [left.value.data, right.value.data];
  if (isExact(a) && isExact(b)) return add(a, b);
  if (isNumericCell(left.value) && isNumericCell(right.value)) throw wrongType(left.value, left.text, 'a number');
  if (typeof a === 'string' && typeof b === 'string') return a + b;
  throw notNumbersOrTexts(left, right, 'added to');
}

/** Orders two numbers or two texts. */
export function order(left: Operand, right: Operand): number {
  const [a, b] = [left.value.data, right.value.data];
  if (isExact(a) && isExact(b)) return compare(a, b);
  if (typeof a !== 'string' || typeof b !== 'string') throw notNumbersOrTexts(left, right, 'compared with');
  // As text, the cell "9" comes after "10".
  const [x, y] = isTextCell(left.value) && isTextCell(right.value) ? [readFigure(a), readFigure(b)] : [];
  if (x !== undefined && y !== undefined && compare(x, y) !== compareText(a, b))
    throw wrongType(left.value, left.text, 'a number');
  const sign = orderTexts(a, b);
  if (sign !== undefined) return sign;
  const [bare, zoned] = instantOf(a)?.hasZone ? [right, left] : [left, right];
  const name = ({ value, text }: Operand): string => `${displayName(value, text)}, ${show(value.data)},`;
  throw new Unevaluable(`${name(bare)} has no time zone, and ${name(zoned)} has one (give both a zone)`, {
    place: bare.value.place ?? zoned.value.place,
  });
}

function equals(left: Operand, right: Operand): boolean {
  const [a, b] = [left.value.data, right.value.data];
  if (a !== null && b !== null && typeOf(a) !== typeOf(b)) throw mismatch(left, right, 'compared with');
  return a !== b && instantOf(a) && instantOf(b) ? order(left, right) === 0 : isEqual(a, b);
}

const instantsIn = new WeakMap<Value, ReadonlySet<string | undefined>>();

/** Whether a list has an element that `==` would call equal. */
export function includes(list: Value, data: Data, clock: number): boolean {
  const key = instantKey(data);
  if (key === undefined) return list.holds(data, clock);
  if (!instantsIn.has(list)) instantsIn.set(list, new Set((list.data as Data[]).map(instantKey)));
  return instantsIn.get(list)?.has(key) === true;
}

function isIn(left: Operand, right: Operand, clock: number): boolean {
  if (Array.isArray(right.value.data)) return includes(right.value, left.value.data, clock);
  if (!isObject(right.value.data)) throw wrongType(right.value, right.text, 'a list or an object');
  return right.value.member(expectType(left.value, 'string', left.text)) !== undefined;
}

function notNumbersOrTexts(left: Operand, right: Operand, verb: string): Unevaluable {
  const invalid = [left, right].find(({ value }) => !isExact(value.data) && typeof value.data !== 'string');
  return invalid ? wrongType(invalid.value, invalid.text, 'a number or text') : mismatch(left, right, verb);
}

/** Picks the operand to blame: data before a literal, a field before a result, and text before a number, as in "42". */
function mismatch(left: Operand, right: Operand, verb: string): Unevaluable {
  const blameScore = ({ value }: Operand): number =>
    (value.place ? 4 : 0) + (isField(value) ? 2 : 0) + (typeof value.data === 'string' ? 1 : 0);
  const [blamed, other] = blameScore(right) > blameScore(left) ? [right, left] : [left, right];
  const otherName = other.value.place ? `${cut(other.text)}, ` : '';
  return new Unevaluable(
    `${displayName(blamed.value, blamed.text)} is ${describe(blamed.value.data)}, which cannot be ${verb} ${otherName}${describe(other.value.data)}${isExact(other.value.data) ? cellAdvice(blamed.value) : ''}`,
    { place: blamed.value.place, otherPlace: isField(other.value) ? other.value.place : undefined },
  );
}
