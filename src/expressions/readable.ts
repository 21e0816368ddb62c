// Lenient evaluation, for rules that look values up and can work with the readable part of a broken input. Any other
// rule is skipped on such an input.

import { ListValue, UnreadableInput, UnreadableValue, type Value } from '../model/value.js';
import { evaluate, withExpressionText } from './evaluate.js';
import { type Builtin, BuiltinCall } from './functions/builtin.js';
import { PathReader } from './paths.js';
import { evaluateReused, letFrameOf } from './remember.js';
import type { Frame, Scope } from './scope.js';
import { type Binding, type CallNode, type Expression, type Node, type ReusedNode, unwrapped } from './syntax.js';
import { Trace } from './trace.js';

/** The part of a value that can be read, and the stand-ins for the rest. */
interface Readable {
  readonly value: Value;
  readonly gaps: readonly UnreadableValue[];
}

const readableParts = new WeakMap<Value, Readable>();
/** Copies of nodes, so that a lenient result is cached apart from the strict failure of the same node. */
const lenientCopies = new WeakMap<ReusedNode, ReusedNode>();

/** As `evaluateExpression`, but what cannot be read is an `UnreadableValue` in the result. */
export function evaluateLeniently(expression: Expression, scope: Scope): Value {
  return withExpressionText(expression, () => evaluateOrSalvage(expression.node, quietFrame(scope)));
}

/**
 * As `evaluateLeniently`, with one result for each item of a list or object literal. An item that many records share
 * then gives the same `Value` each time, even if the other items differ.
 */
export function evaluateItems(expression: Expression, scope: Scope): Value[] {
  const itemsOf = (wrapped: Node, frame: Frame): Value[] => {
    const node = unwrapped(wrapped);
    if (node.kind === 'list' || node.kind === 'object') return node.items.flatMap((item) => itemsOf(item, frame));
    if (node.kind === 'call' && node.name === 'flat') return itemsOf(node.args[0] as Node, frame);
    if (node.kind === 'let') return itemsOf(nodeOf(node.binding), quietFrame(letFrameOf(scope, node.binding).scope()));
    return [evaluateOrSalvage(wrapped, frame)];
  };
  return withExpressionText(expression, () => itemsOf(expression.node, quietFrame(scope)));
}

export function readablePartOf(whole: Value): Readable {
  if (!(whole instanceof ListValue || whole instanceof UnreadableValue)) return { value: whole, gaps: [] };
  let readable = readableParts.get(whole);
  if (!readable) {
    const gaps = new Set<UnreadableValue>();
    readable = { value: withoutStandIns(whole, gaps) ?? new ListValue([]), gaps: [...gaps] };
    readableParts.set(whole, readable);
  }
  return readable;
}

/** The rows of a file with a broken row. Any other value is returned unchanged. */
export function opened(value: Value): Value {
  return (value instanceof UnreadableValue && value.damage.parts) || value;
}

/** Adds each stand-in that is left out to `gaps`. */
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

function quietFrame(scope: Scope): Frame {
  return { scope, trace: new Trace(scope), parameters: [], isQuiet: true };
}

function nodeOf({ expression }: Binding): Node {
  return (expression as Expression).node;
}

function evaluateOrSalvage(node: Node, frame: Frame, soft = false): Value {
  try {
    return evaluate(node, frame, soft);
  } catch (error) {
    if (!(error instanceof UnreadableInput)) throw error;
    const { place, damage } = error.value;
    // This stand-in has no raw text, since a calculated result is written in no file.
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

/** Evaluates a node on the readable part of its input. Undefined for a node that needs all the input, such as a sum. */
function salvage(node: Node, frame: Frame, soft: boolean, broken: UnreadableValue): Value | undefined {
  switch (node.kind) {
    case 'reused': {
      const copy = lenientCopies.get(node) ?? { ...node, node: { ...node.node } };
      lenientCopies.set(node, copy);
      return evaluateReused(copy, frame, soft, evaluateOrSalvage);
    }
    case 'special':
      return broken;
    case 'let':
      return evaluateOrSalvage(nodeOf(node.binding), quietFrame(letFrameOf(frame.scope, node.binding).scope()), soft);
    case 'list':
      return new ListValue(node.items.map((item) => evaluateOrSalvage(item, frame)));
    case 'binary':
      return node.operator === '??' ? evaluateOrSalvage(node.left, frame, true) : undefined;
    case 'path': {
      const base = evaluateOrSalvage(node.base, frame, soft || node.softFrom < 0);
      return orStandIn(() => new PathReader(node, frame, soft, evaluate, true).read(base));
    }
    case 'call':
      return node.builtin.alsoReads === 'folder' ? broken : salvageCall(node, frame);
    default:
      return undefined;
  }
}

function salvageCall(node: CallNode, frame: Frame): Value | undefined {
  if (!['map', 'filter', 'flat', 'distinct', 'keys', 'values'].includes(node.name)) return undefined;
  const first = evaluateOrSalvage(node.args[0] as Node, frame);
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
