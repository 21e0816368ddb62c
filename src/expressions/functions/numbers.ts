import { decimalIn, decimalOfFile, markAdvice, readCell } from '../../documents/decimal-mark.js';
import type { Value } from '../../model/value.js';
import { show } from '../../model/wording.js';
import { absolute, compare, type Exact, isExact, type Rounding, round } from '../../numbers/exact.js';
import { expectType } from '../unevaluable.js';
import type { BuiltinCall, Builtins } from './builtin.js';

const MODES: readonly Rounding[] = ['half-up', 'half-even'];

function roundingMode(value: Value): Rounding | undefined {
  return MODES.find((mode) => mode === value.data);
}

function roundTo(call: BuiltinCall): Value {
  const mode = call.isGiven(2) ? roundingMode(call.value(2)) : 'half-up';
  if (!mode) throw call.wrongType(2, "'half-up' or 'half-even'");
  return call.result(round(call.number(0), call.isGiven(1) ? call.integer(1) : 0, mode));
}

function clamp(call: BuiltinCall): Value {
  const [value, low, high] = [call.number(0), call.number(1), call.number(2)];
  if (compare(low, high) > 0)
    throw call.failure(1, `the low end of clamp, ${show(low)}, is above the high end, ${show(high)}`);
  return call.calculated(compare(value, low) < 0 ? low : compare(value, high) > 0 ? high : value, '+', [call.value(0)]);
}

function band(call: BuiltinCall): Value {
  const [value, floors] = [call.number(0), call.object(1)];
  let best: { label: string; floor: Exact } | undefined;
  for (const label of floors.keys()) {
    const floor = expectType(floors.member(label) as Value, 'number', `the floor of ${show(label)}`);
    if (compare(floor, value) <= 0 && (!best || compare(floor, best.floor) > 0)) best = { label, floor };
  }
  if (!best) throw call.failure(0, `${call.name(0)} is ${show(value)}, which is below every band`);
  return call.result(best.label);
}

function readNumber(call: BuiltinCall): Value {
  if (isExact(call.value(0).data)) return call.value(0);
  const [text, origin] = [call.text(0), call.value(0).place?.origin];
  // Text from another file uses the decimal mark of that file's entry.
  const decimal = (origin === call.frame.scope.file ? undefined : decimalOfFile(origin)) ?? call.node.decimal;
  const number = readCell(text, origin, decimal);
  if (number !== undefined) return call.result(number);
  const examples = decimalIn(origin, decimal) === '.' ? '1234.5, $1,234.50 or 20%' : '1234,5, 1.234,50 € or 20%';
  throw call.wrongType(0, `a number written like ${examples}${markAdvice(text, origin, decimal)}`);
}

export const numberFunctions: Builtins = {
  abs: { takes: [1, 1], run: (call) => call.calculated(absolute(call.number(0)), '+') },
  floor: { takes: [1, 1], run: (call) => call.result(round(call.number(0), 0, 'floor')) },
  ceil: { takes: [1, 1], run: (call) => call.result(round(call.number(0), 0, 'ceil')) },
  round: {
    takes: [1, 3],
    checkLiterals([, , mode]) {
      if (mode && !roundingMode(mode))
        throw new SyntaxError(`the mode is 'half-up' or 'half-even', not ${show(mode.data)}`);
    },
    run: roundTo,
  },
  clamp: { takes: [3, 3], run: clamp },
  band: { takes: [2, 2], readsWholeValues: true, run: band },
  number: { takes: [1, 1], run: readNumber },
};
