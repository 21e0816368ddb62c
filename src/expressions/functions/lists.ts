import { countCodePoints, type Data, identityOf, isEqual, typeOf } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { DerivedValue, ListValue, UnreadableValue, type Value } from '../../model/value.js';
import { add } from '../../numbers/exact.js';
import { LimitError } from '../../util/errors.js';
import { includes, order } from '../operators.js';
import { lastPlace, wrongType } from '../unevaluable.js';
import type { BuiltinCall, Builtins } from './builtin.js';
import { candidatesOf } from './lookup.js';

const MAX_RANGE_LENGTH = 1_000_000;

/** The first argument if it is text; undefined if it is a list. */
function textOrList(call: BuiltinCall): string | undefined {
  const { data } = call.value(0);
  if (typeof data === 'string') return data;
  if (!Array.isArray(data)) throw call.wrongType(0, 'a list or text');
  return undefined;
}

function* elementsWhere(call: BuiltinCall, wanted: boolean): Generator<Value, undefined> {
  const test = call.test();
  for (const [index, element] of candidatesOf(call, !wanted)) if (test(element, index) === wanted) yield element;
}

/** The first element whose test gives `wanted`. That element is also traced for the message. */
function traceFirstWhere(call: BuiltinCall, wanted: boolean): Value | undefined {
  const [found] = elementsWhere(call, wanted);
  if (found && !call.frame.isQuiet) {
    const name = found.place?.key === undefined ? 'element' : found.place.name;
    call.frame.trace.show(`${name}, the first that ${wanted ? 'passes' : 'fails'},`, found);
  }
  return found;
}

function slice(call: BuiltinCall): Value {
  const text = textOrList(call);
  const [start, end] = [call.integer(1), call.isGiven(2) ? call.integer(2) : undefined];
  if (text === undefined) return call.listResult(call.list(0).slice(start, end));
  const characters = [...text];
  return call.value(0).part(characters.slice(0, start).join('').length, characters.slice(start, end).join(''));
}

function indexOf(call: BuiltinCall): number {
  const text = textOrList(call);
  if (text === undefined) return call.list(0).findIndex(({ data }) => isEqual(data, call.value(1).data));
  const index = text.indexOf(call.text(1));
  return index < 0 ? index : countCodePoints(text.slice(0, index));
}

function sort(call: BuiltinCall): Value {
  const keyOf = call.lambda();
  const text = call.isGiven(1) ? call.source(1) : `an element of ${call.source(0)}`;
  const keyed = call.list(0).map((element, index) => ({ element, value: keyOf(element, index), text }));
  return call.listResult(keyed.sort(order).map(({ element }) => element));
}

function flattened(value: Value): Value | readonly Value[] {
  if (value instanceof UnreadableValue) value.refuse();
  return Array.isArray(value.data) ? value.members() : value;
}

function distinct(call: BuiltinCall): Value {
  const firsts = new Map<string, Value>();
  for (const element of call.list(0)) {
    const identity = identityOf(element.data);
    if (!firsts.has(identity)) firsts.set(identity, element);
  }
  return call.listResult([...firsts.values()]);
}

function join(call: BuiltinCall): Value {
  const texts = call.list(0).map((element) => {
    if (['string', 'number', 'boolean'].includes(typeOf(element.data))) return toText(element.data);
    throw wrongType(element, `an element of ${call.source(0)}`, 'text or a number');
  });
  return call.result(texts.join(call.isGiven(1) ? call.text(1) : ','));
}

function range(call: BuiltinCall): Value {
  const length = Math.max(0, call.integer(1) - call.integer(0) + 1);
  if (length > MAX_RANGE_LENGTH) {
    throw new LimitError(
      `${call.node.text} has over 1,000,000 numbers, too many to walk whatever limits.seconds allows`,
    );
  }
  const place = lastPlace(call.values);
  return new ListValue(
    Array.from({ length }, (_, index) => new DerivedValue(add(call.number(0), index), place)),
    place,
  );
}

export const listFunctions: Builtins = {
  length: {
    takes: [1, 1],
    run(call) {
      const text = textOrList(call);
      return call.result(text === undefined ? (call.value(0).data as Data[]).length : countCodePoints(text));
    },
  },
  map: { takes: [2, 2], takesLambda: true, run: (call) => call.listResult(call.list(0).map(call.lambda())) },
  filter: { takes: [2, 2], takesLambda: true, run: (call) => call.listResult([...elementsWhere(call, true)]) },
  find: {
    takes: [2, 2],
    takesLambda: true,
    run: (call) => elementsWhere(call, true).next().value ?? call.result(null),
  },
  every: { takes: [2, 2], takesLambda: true, run: (call) => call.result(!traceFirstWhere(call, false)) },
  some: { takes: [2, 2], takesLambda: true, run: (call) => call.result(traceFirstWhere(call, true) !== undefined) },
  includes: {
    takes: [2, 2],
    readsWholeValues: true,
    run: (call) =>
      call.result(
        textOrList(call)?.includes(call.text(1)) ??
          includes(call.value(0), call.value(1).data, call.frame.scope.environment.corrections.clock),
      ),
  },
  indexOf: { takes: [2, 2], readsWholeValues: true, run: (call) => call.result(indexOf(call)) },
  slice: { takes: [2, 3], run: slice },
  flat: {
    takes: [1, 1],
    run: (call) => call.listResult(call.list(0).flatMap(flattened)),
  },
  sort: { takes: [1, 2], takesLambda: true, run: sort },
  distinct: { takes: [1, 1], readsWholeValues: true, run: distinct },
  join: { takes: [1, 2], run: join },
  range: { takes: [2, 2], run: range },
};
