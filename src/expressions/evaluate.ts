import { isObject } from '../model/data.js';
import { isWildcard } from '../model/path.js';
import { SkipRule } from '../model/skip.js';
import { AbsentValue, CalculatedValue, ListValue, ObjectValue, UnreadableValue, type Value } from '../model/value.js';
import { cut, escapeControls, show } from '../model/wording.js';
import { isExact, negate } from '../numbers/exact.js';
import { NeedsWholeFile } from '../util/errors.js';
import type { Template } from './compile.js';
import { type Builtin, BuiltinCall } from './functions/builtin.js';
import { BUILTINS } from './functions/index.js';
import { applyOperator } from './operators.js';
import { PathReader } from './paths.js';
import { evaluateLet, evaluateReused } from './remember.js';
import type { Frame, Scope } from './scope.js';
import { specialValue } from './specials.js';
import { type BinaryNode, type CallNode, type Expression, type Node, type PathNode, unwrapped } from './syntax.js';
import { showValue, Trace } from './trace.js';
import { derive, expectType, isField, lastPlace, Unevaluable } from './unevaluable.js';

const COMPARISONS: ReadonlySet<string> = new Set(['==', '!=', '<', '<=', '>', '>=', 'in']);

/** Throws Unevaluable, SkipRule or LimitError. `trace` records the values read. */
export function evaluateExpression(expression: Expression, scope: Scope, trace = new Trace(scope)): Value {
  const frame: Frame = { scope, trace, parameters: [], isQuiet: false };
  const { node } = expression;
  return withExpressionText(expression, () =>
    node.kind === 'let' ? evaluateLet(node.binding, frame, false, evaluate, true) : evaluate(node, frame),
  );
}

export function evaluateCondition(expression: Expression, scope: Scope, trace?: Trace): boolean {
  const value = evaluateExpression(expression, scope, trace);
  return withExpressionText(expression, () => expectType(value, 'boolean', expression.text));
}

/** The text to show for an expression. The bare name of a `let` is followed by its formula. */
export function formulaOf({ node, text }: Expression): string {
  const definition = node.kind === 'let' ? node.binding.expression?.text : undefined;
  return escapeControls(definition === undefined ? text : `${text} = ${definition}`);
}

/** A failed expression is rendered as its error, since throwing would lose the finding that the message is for. */
export function renderTemplate(template: Template, scope: Scope): string {
  const render = (expression: Expression): string => {
    try {
      const value = evaluate(expression.node, { scope, trace: new Trace(scope), parameters: [], isQuiet: true });
      return typeof value.data === 'string'
        ? cut(value.data, 200)
        : Array.isArray(value.data)
          ? show(value.data, 200)
          : showValue(value);
    } catch (error) {
      if (error instanceof Unevaluable) return `(${error.message})`;
      if (error instanceof SkipRule) return `{${expression.text}}`;
      throw error;
    }
  };
  return template.map((part) => (typeof part === 'string' ? part : render(part))).join('');
}

export function withExpressionText<Result>({ text }: Expression, run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    if (error instanceof NeedsWholeFile) throw new NeedsWholeFile(`\`${cut(text, 160)}\` needs all rows at once`);
    if (!(error instanceof Unevaluable)) throw error;
    throw new Unevaluable(error.message, error.blame, text);
  }
}

export function evaluate(node: Node, frame: Frame, soft = false): Value {
  switch (node.kind) {
    case 'literal':
      return node.value;
    case 'path':
      return traceRead(node, evaluatePath(node, frame, soft), frame);
    case 'constant':
    case 'special':
    case 'parameter':
      return traceRead(node, evaluateName(node, frame, soft), frame);
    case 'let':
      return traceShown(node, evaluateName(node, frame, soft), frame);
    case 'reused':
      return evaluateReused(node, frame, soft, evaluate);
    case 'call':
      return evaluateCall(node, frame, soft);
    case 'binary':
      return evaluateBinary(node, frame, soft);
    case 'choice':
      return evaluate(isTrue(evaluate(node.test, frame), node.test) ? node.ifTrue : node.ifFalse, frame);
    case 'has':
      return evaluateHas(node.operand, frame);
    case 'not':
    case 'negate': {
      const value = evaluate(node.operand, frame);
      if (node.kind === 'not') return derive(!isTrue(value, node.operand), value);
      return new CalculatedValue(negate(expectType(value, 'number', node.operand.text)), value.place, '-', [value]);
    }
    case 'list':
    case 'object': {
      const items = node.items.map((item) => evaluate(item, frame));
      if (node.kind === 'list') return new ListValue(items, lastPlace(items));
      return ObjectValue.of(
        node.keys.map((key, index) => [key, items[index] as Value]),
        lastPlace(items),
      );
    }
    case 'lambda':
      throw new TypeError('the parser lets a lambda stand only where a function calls it');
  }
}

function isTrue(value: Value, node: Node): boolean {
  return expectType(value, 'boolean', node.text);
}

function traceShown(node: Node, value: Value, frame: Frame): Value {
  if (!frame.isQuiet) frame.trace.show(node.text, value);
  return value;
}

function traceRead(node: Node, value: Value, frame: Frame): Value {
  frame.trace.read(value);
  // Inside a lambda, only lookups such as `scores[name]` are shown, since the message would otherwise lack them.
  const isLookup = frame.isQuiet && node.kind === 'path' && node.base.kind !== 'parameter' && isField(value);
  if (isLookup && value.place) frame.trace.show(value.place, value);
  return traceShown(node, value, frame);
}

/** Evaluates the base of a path without recording it as a value that the rule read. */
function evaluateName(node: Node, frame: Frame, soft: boolean): Value {
  if (node.kind === 'special') return specialValue(node.name, frame.scope);
  if (node.kind === 'parameter') return frame.parameters[node.slot] as Value;
  if (node.kind === 'let') return evaluateLet(node.binding, frame, soft, evaluate);
  return node.kind === 'constant' ? node.value : evaluate(node, frame, soft);
}

function evaluatePath(node: PathNode, frame: Frame, soft: boolean): Value {
  const base = evaluateName(node.base, frame, soft || node.softFrom < 0);
  return new PathReader(node, frame, soft, evaluate).read(base);
}

/** Over a wildcard, the path must be present in every element. */
function evaluateHas(operand: Node, frame: Frame): Value {
  const value = evaluate(operand, frame, true);
  const path = unwrapped(operand);
  const isSpread = path.kind === 'path' && path.steps.some(isWildcard) && Array.isArray(value.data);
  return derive(isSpread ? value.members().every(({ data }) => data !== null) : value.data !== null, value);
}

function evaluateCall(node: CallNode, frame: Frame, soft: boolean): Value {
  const { builtin, args, isOptional } = node;
  const continuesPath = isOptional || (soft && builtin.alsoReads === 'record' && args.length > 1);
  const values: Value[] = [];
  for (const arg of args) {
    if (arg.kind === 'lambda') continue;
    const isReceiver = continuesPath && values.length === 0;
    const value = evaluate(arg, frame, isReceiver);
    if (isReceiver && value.data === null) return value;
    if (value instanceof UnreadableValue) value.refuse();
    values.push(value);
  }
  const result = (BUILTINS.get(node.name) as Builtin).run(
    new BuiltinCall(node, values, frame, soft || isOptional, evaluate),
  );
  frame.trace.locate(result);
  return result;
}

function evaluateBinary(node: BinaryNode, frame: Frame, soft: boolean): Value {
  const { operator } = node;
  const left = evaluate(node.left, frame, operator === '??');
  if (operator === '??') return left.data === null ? evaluate(node.right, frame, soft) : left;
  if (operator === '&&' || operator === '||') {
    if (isTrue(left, node.left) === (operator === '||')) return left;
    const right = evaluate(node.right, frame);
    return derive(isTrue(right, node.right), left, right);
  }
  const right = evaluate(node.right, frame);
  if (left instanceof UnreadableValue) left.refuse();
  if (right instanceof UnreadableValue) right.refuse();
  if (COMPARISONS.has(operator)) {
    frame.trace.sawWholeValue ||= Array.isArray(left.data) || isObject(left.data) || isObject(right.data);
    traceOperand(node.left, left, frame);
    traceOperand(node.right, right, frame);
  }
  const result = applyOperator(node, left, right, frame.scope.environment.corrections.clock);
  return isExact(result)
    ? new CalculatedValue(result, right.place ?? left.place, operator, [left, right])
    : derive(result, left, right);
}

/** The value of a side of a comparison says more in a message than the fields behind that value. */
function traceOperand(side: Node, value: Value, frame: Frame): void {
  const { kind } = unwrapped(side);
  const isFixed = side.kind === 'reused' && side.dependencies.length === 0;
  if ((kind === 'call' || kind === 'binary') && !isFixed && !(value instanceof AbsentValue))
    traceShown(side, value, frame);
}
