// `customers.find(c => c.id == customer)` would walk the list once for each order. An index picks the few elements on
// which the test could succeed or fail to evaluate, and only those are tested.

import { type Data, identityOf, isScalar, typeOf } from '../../model/data.js';
import { UnreadableValue, type Value } from '../../model/value.js';
import { addTo } from '../../util/collections.js';
import { descendantsOf, type Node } from '../syntax.js';
import { instantKey, instantOf } from '../text-order.js';
import { Trace } from '../trace.js';
import { ifEvaluable } from '../unevaluable.js';
import type { BuiltinCall } from './builtin.js';

const MIN_INDEXED_LENGTH = 16;

/** A test that starts by comparing the element's `key` with `wanted`, which is the same for all elements. */
interface Comparison {
  readonly key: Node;
  readonly wanted: Node;
}

interface Index {
  readonly time: number;
  readonly elements: readonly Value[];
  readonly byKey: Map<string, number[]>;
  /** The position of the first key of each kind. The kind is undefined for a key that cannot be evaluated. */
  readonly firstOfKind: Map<string | undefined, number>;
}

/** By list, then by key expression. The index is undefined until the second search. */
const indexesByList = new WeakMap<Value, Map<Node, Index | undefined>>();
const comparisons = new WeakMap<Node, Comparison | undefined>();

/** `[position, element]` pairs, in order. Elements on which the test is sure to give `skipped` may be left out. */
export function candidatesOf(call: BuiltinCall, skipped: boolean): Iterable<readonly [number, Value]> {
  const [{ data }, lambda] = [call.value(0), call.node.args[1] as Node];
  if (!Array.isArray(data) || data.length < MIN_INDEXED_LENGTH) return call.list(0).entries();
  if (!comparisons.has(lambda)) comparisons.set(lambda, comparisonIn(lambda, skipped));
  const comparison = comparisons.get(lambda);
  const index = comparison && currentIndex(call, comparison.key);
  if (!index) return call.list(0).entries();
  const { elements, byKey, firstOfKind } = index;
  const wanted = ifEvaluable(() =>
    call.lambda(comparison.wanted, new Trace(call.frame.scope))(elements[0] as Value, 0),
  );
  if (!wanted || !isScalar(wanted.data)) return elements.entries();
  return inOrder(firstOfKind, byKey.get(equalityKey(wanted.data)) ?? [], elements);
}

/** Lazy, since a search for the first match must not pay for all the others. */
function* inOrder(
  firstOfKind: Index['firstOfKind'],
  matches: readonly number[],
  elements: readonly Value[],
): Generator<[number, Value]> {
  const others = [...firstOfKind.values()];
  for (let next = 0; next < matches.length || others.length > 0; ) {
    const position = Math.min(matches[next] ?? Number.POSITIVE_INFINITY, others[0] ?? Number.POSITIVE_INFINITY);
    if (position === matches[next]) next++;
    if (position === others[0]) others.shift();
    yield [position, elements[position] as Value];
  }
}

/** Builds the index on the second search of a list, since a single search is cheaper without an index. */
function currentIndex(call: BuiltinCall, key: Node): Index | undefined {
  const indexes = indexesByList.get(call.value(0)) ?? new Map<Node, Index | undefined>();
  indexesByList.set(call.value(0), indexes);
  const known = indexes.get(key);
  const isStale = known && call.frame.scope.environment.corrections.mayHaveChanged(key, known.time, false);
  const index = indexes.has(key) && !isStale ? (known ?? buildIndex(call, key)) : undefined;
  indexes.set(key, index);
  return index;
}

function buildIndex(call: BuiltinCall, key: Node): Index {
  const { scope } = call.frame;
  const index: Index = {
    time: scope.environment.corrections.clock,
    elements: call.list(0),
    byKey: new Map(),
    firstOfKind: new Map(),
  };
  const keyOf = call.lambda(key, new Trace(scope));
  index.elements.forEach((element, position) => {
    const value = ifEvaluable(() => keyOf(element, position));
    const type = value && !(value instanceof UnreadableValue) ? kindOf(value.data) : undefined;
    if (!index.firstOfKind.has(type)) index.firstOfKind.set(type, position);
    if (value && isScalar(value.data)) addTo(index.byKey, equalityKey(value.data), position);
  });
  return index;
}

function equalityKey(data: Data): string {
  return instantKey(data) ?? identityOf(data);
}

/** `==` may fail to evaluate on two values of different kinds. */
function kindOf(data: Data): string {
  return `${typeOf(data)} ${instantOf(data)?.hasZone}`;
}

function comparisonIn(lambda: Node, skipped: boolean): Comparison | undefined {
  if (lambda.kind !== 'lambda') return undefined;
  const { slot } = lambda;
  let test = lambda.body;
  while (test.kind === 'binary' && test.operator === (skipped ? '||' : '&&')) test = test.left;
  if (test.kind !== 'binary' || test.operator !== (skipped ? '!=' : '==')) return undefined;
  const isOwnParameter = (node: Node): boolean => node.kind === 'parameter' && node.slot >= slot;
  const isFromOutside = (node: Node): boolean =>
    node.kind === 'special' ||
    node.kind === 'let' ||
    (node.kind === 'parameter' && !isOwnParameter(node)) ||
    (node.kind === 'call' && node.builtin.alsoReads !== undefined);
  const { left, right } = test;
  return [
    { key: left, wanted: right },
    { key: right, wanted: left },
  ].find(({ key, wanted }) => !descendantsOf(key).some(isFromOutside) && !descendantsOf(wanted).some(isOwnParameter));
}
