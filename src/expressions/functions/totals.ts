import { CalculatedValue, Value } from '../../model/value.js';
import { add, divide, type Exact, multiply } from '../../numbers/exact.js';
import { type Operand, order } from '../operators.js';
import { expectType } from '../unevaluable.js';
import type { Builtin, BuiltinCall, Builtins } from './builtin.js';

/** The elements of a single list, or else the arguments themselves. */
function operandsOf(call: BuiltinCall): Operand[] {
  if (call.isGiven(1)) return call.values.map((value, index) => ({ value, text: call.source(index) }));
  const text = `an element of ${call.source(0)}`;
  return call.list(0).map((value) => ({ value, text }));
}

function nonEmptyOperandsOf(call: BuiltinCall): Operand[] {
  const operands = operandsOf(call);
  if (operands.length === 0)
    throw call.failure(0, `${call.name(0)} is empty, and ${call.node.name} needs at least one value`);
  return operands;
}

function fold(operands: readonly Operand[], combine: (a: Exact, b: Exact) => Exact, start: Exact): Exact {
  return operands.reduce((total, { value, text }) => combine(total, expectType(value, 'number', text)), start);
}

function valuesOf(operands: readonly Operand[]): Value[] {
  return operands.map(({ value }) => value);
}

function extreme(call: BuiltinCall, sign: 1 | -1): Value {
  const operands = nonEmptyOperandsOf(call);
  // The first operand is compared with itself, so that a single value of the wrong type fails too.
  const best = operands.reduce((found, next) => (order(next, found) * sign > 0 ? next : found), operands[0] as Operand);
  return best.value.place || best.value instanceof CalculatedValue ? best.value : call.result(best.value.data);
}

function variadic(run: Builtin['run']): Builtin {
  return { takes: [1, Number.POSITIVE_INFINITY], run };
}

export const totalFunctions: Builtins = {
  sum: variadic((call) => {
    const operands = operandsOf(call);
    return call.calculated(fold(operands, add, 0), '+', valuesOf(operands));
  }),
  product: variadic((call) => {
    const operands = operandsOf(call);
    return call.calculated(fold(operands, multiply, 1), '*', valuesOf(operands));
  }),
  avg: variadic((call) => {
    const operands = nonEmptyOperandsOf(call);
    const sum = call.calculated(fold(operands, add, 0), '+', valuesOf(operands));
    return call.calculated(divide(sum.data as Exact, operands.length), '*', [sum, new Value(operands.length)]);
  }),
  min: variadic((call) => extreme(call, -1)),
  max: variadic((call) => extreme(call, 1)),
};
