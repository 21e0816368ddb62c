// Evaluation for lookups, which run on what can be read. Any other rule is skipped when it meets a broken input.

import { ListValue, UnreadableInput, UnreadableValue, type Value } from '../model/value.js';
import { evaluate, explained } from './evaluate.js';
import { type Builtin, BuiltinCall } from './functions/builtin.js';
import { PathReader } from './paths.js';
import { evaluateReused, frameOfLet } from './remember.js';
import type { Frame, Scope } from './scope.js';
import { type Binding, type CallNode, type Expression, type Node, type ReusedNode, unwrapped } from './syntax.js';
import { Trace } from './trace.js';

/** The part of a value that can be read, and the stand-ins for the rest. */
export interface Readable {
  readonly value: Value;
  readonly gaps: readonly UnreadableValue[];
}

const knownParts = new WeakMap<Value, Readable>();
/** A lenient result is cached apart from the failure of the same node. */
const lenientTwins = new WeakMap<ReusedNode, ReusedNode>();

/** As `evaluateExpression`, but what cannot be read is an `UnreadableValue` in the result. */
export function evaluateLeniently(expression: Expression, scope: Scope): Value {
  return explained(expression, () => lenient(expression.node, frameOn(scope)));
}

/**
 * As `evaluateLeniently`, with one result for each item of a list or an object that the expression spells out.
 * An item that is the same for many records then gives the same value each time, whatever stands beside it.
 */
export function evaluateItems(expression: Expression, scope: Scope): Value[] {
  const itemsOf = (wrapped: Node, frame: Frame): Value[] => {
    const node = unwrapped(wrapped);
    if (node.kind === 'list' || node.kind === 'object') return node.items.flatMap((item) => itemsOf(item, frame));
    if (node.kind === 'call' && node.name === 'flat') return itemsOf(node.args[0] as Node, frame);
    if (node.kind === 'let') return itemsOf(nodeOf(node.binding), frameOn(frameOfLet(scope, node.binding).scope()));
    return [lenient(wrapped, frame)];
  };
  return explained(expression, () => itemsOf(expression.node, frameOn(scope)));
}

export function readablePartOf(whole: Value): Readable {
  if (!(whole instanceof ListValue || whole instanceof UnreadableValue)) return { value: whole, gaps: [] };
  let readable = knownParts.get(whole);
  if (!readable) {
    const gaps = new Set<UnreadableValue>();
    readable = { value: withoutStandIns(whole, gaps) ?? new ListValue([]), gaps: [...gaps] };
    knownParts.set(whole, readable);
  }
  return readable;
}

/** A file with a broken row becomes its rows. */
export function opened(value: Value): Value {
  return (value instanceof UnreadableValue && value.damage.parts) || value;
}

/** Adds to `gaps` what it leaves out. */
function withoutStandIns(value: Value, gaps: Set<UnreadableValue>): Value | undefined {
  if (value instanceof UnreadableValue) {
    if (!value.damage.parts) gaps.add(value);
    return value.damage.parts && withoutStandIns(value.damage.parts, gaps);
  }
  if (!(value instanceof ListValue)) return value;
  const elements = value.members().map((element) => withoutStandIns(element, gaps));
  if (elements.every((element, index) => element === value.member(index))) return value;
  return new ListValue(
    elements.filter((element) => element !== undefined),
    value.place,
  );
}

function frameOn(scope: Scope): Frame {
  return { scope, trace: new Trace(scope), parameters: [], isQuiet: true };
}

function nodeOf({ expression }: Binding): Node {
  return (expression as Expression).node;
}

function lenient(node: Node, frame: Frame, soft = false): Value {
  try {
    return evaluate(node, frame, soft);
  } catch (error) {
    if (!(error instanceof UnreadableInput)) throw error;
    const { place, damage } = error.value;
    // What would be calculated from a broken input is in no text.
    const unknown = new UnreadableValue(place, { reason: damage.reason });
    return orStandIn(() => salvage(node, frame, soft, error.value) ?? unknown, unknown);
  }
}

function orStandIn(run: () => Value, standIn?: Value): Value {
  try {
    return run();
  } catch (error) {
    if (error instanceof UnreadableInput) return standIn ?? error.value.opaque;
    throw error;
  }
}

/** Undefined for a node whose result on a part of its input is no part of its result, such as a sum. */
function salvage(node: Node, frame: Frame, soft: boolean, broken: UnreadableValue): Value | undefined {
  switch (node.kind) {
    case 'reused': {
      const twin = lenientTwins.get(node) ?? { ...node, node: { ...node.node } };
      lenientTwins.set(node, twin);
      return evaluateReused(twin, frame, soft, lenient);
    }
    case 'special':
      return broken;
    case 'let':
      return lenient(nodeOf(node.binding), frameOn(frameOfLet(frame.scope, node.binding).scope()), soft);
    case 'list':
      return new ListValue(node.items.map((item) => lenient(item, frame)));
    case 'binary':
      return node.operator === '??' ? lenient(node.left, frame, true) : undefined;
    case 'path': {
      const base = lenient(node.base, frame, soft || node.softFrom < 0);
      return orStandIn(() => new PathReader(node, frame, soft, evaluate, true).read(base));
    }
    case 'call':
      return node.builtin.looksIn === 'folder' ? broken : salvageCall(node, frame);
    default:
      return undefined;
  }
}

function salvageCall(node: CallNode, frame: Frame): Value | undefined {
  if (!['map', 'filter', 'flat', 'distinct', 'keys', 'values'].includes(node.name)) return undefined;
  const first = lenient(node.args[0] as Node, frame);
  const list = opened(first);
  if (list instanceof UnreadableValue) return list;
  const callOn = (value: Value): BuiltinCall => new BuiltinCall(node, [value], frame, false, evaluate);
  const call = callOn(list);
  const [apply, test] = [call.lambda(), call.test()];
  if (node.name === 'map')
    return call.listResult(call.list(0).map((element, index) => orStandIn(() => apply(element, index))));
  if (node.name === 'filter')
    return call.listResult(call.list(0).filter((each, index) => each instanceof UnreadableValue || test(each, index)));
  if (node.name === 'flat')
    return call.listResult(
      call
        .list(0)
        .map(opened)
        .flatMap((each) => (Array.isArray(each.data) ? each.members() : each)),
    );
  const { value, gaps } = readablePartOf(list);
  return call.listResult([...(node.builtin as Builtin).run(callOn(value)).members(), ...gaps]);
}
