// The first pass of an expression: closures that work on plain data and keep nothing for a message. Whatever reads a
// file, prose or a place, and every failure, is left to `evaluate`.

import { mayHoldCells } from '../documents/cells.js';
import { type Data, type DataObject, isObject, memberOf, memberReader } from '../model/data.js';
import { EVERY_ELEMENT, isWildcard, type Step } from '../model/path.js';
import { Value } from '../model/value.js';
import { isExact, negate } from '../numbers/exact.js';
import { type Builtin, BuiltinCall } from './functions/builtin.js';
import { applyOperator } from './operators.js';
import { currentInputs, letFrameOf } from './remember.js';
import { type Evaluate, hasPlainRecord, type PlainResult, type Scope } from './scope.js';
import { fileFacts } from './specials.js';
import {
  type BinaryNode,
  type Binding,
  type CallNode,
  type Dependency,
  type Expression,
  isNode,
  type Node,
  type PathNode,
  RegexValue,
  unwrapped,
} from './syntax.js';
import { Trace } from './trace.js';

/** Gives undefined where only `evaluateExpression` can decide. `parameters` are those of the lambdas around. */
type Plain<Result = Data> = (scope: Scope, parameters: readonly Value[]) => Result | undefined;

export type PlainForm = (scope: Scope) => Data | undefined;

/** The functions that need only the data of their arguments. */
const PLAIN_FUNCTIONS = new Set(
  `abs floor ceil round clamp band sum product avg min max length lower upper trim startsWith endsWith matches
  addDays addMonths daysBetween type keys values map filter find every some includes indexOf`.split(/\s+/),
);

/** These treat a cell that looks like a number unlike other text, and only its place tells that it is a cell. */
const REFUSES_NUMERIC_CELLS = new Set(['+', '<', '<=', '>', '>=', 'min', 'max']);

const NO_PARAMETERS: readonly Value[] = [];
const UNDECIDED = (): undefined => undefined;

const forms = new WeakMap<Expression, PlainForm>();
const operands = new WeakMap<Node | Binding, Plain<Value>>();

/** The evaluator gives the same data as `evaluateExpression`, or undefined. */
export function plainForm(expression: Expression): PlainForm {
  const known = forms.get(expression);
  if (known) return known;
  let plain: Plain | undefined;
  const form: PlainForm = (scope) => {
    try {
      plain ??= compile(expression.node, false);
      return plain(scope, NO_PARAMETERS);
    } catch {
      // `evaluate` will fail too, and say why.
      return undefined;
    }
  };
  forms.set(expression, form);
  return form;
}

function compile(node: Node, soft: boolean): Plain {
  const fixed = fixedValue(node);
  // As plain data, a regex would pass for the text of its source.
  if (fixed) return fixed instanceof RegexValue ? UNDECIDED : () => fixed.data;
  switch (node.kind) {
    case 'special':
      if (node.name === '$file') return ({ file, environment }) => fileFacts(file, environment).data;
      return node.name === '$' ? recordData : UNDECIDED;
    case 'let':
    case 'reused':
    case 'parameter': {
      const operand = operandOf(node);
      return (scope, parameters) => operand(scope, parameters)?.data;
    }
    case 'path':
      return compilePath(node, soft);
    case 'binary':
      return compileBinary(node, soft);
    case 'call':
      return compileCall(node);
    case 'has':
      return hasWildcard(unwrapped(node.operand))
        ? UNDECIDED
        : then(compile(node.operand, true), (data) => data !== null);
    case 'not':
      return then(compile(node.operand, false), (data) => (typeof data === 'boolean' ? !data : undefined));
    case 'negate':
      return then(compile(node.operand, false), (data) => (isExact(data) ? negate(data) : undefined));
    case 'choice': {
      const [ifTrue, ifFalse] = [compile(node.ifTrue, false), compile(node.ifFalse, false)];
      return then(compile(node.test, false), (test, scope, parameters) =>
        typeof test === 'boolean' ? (test ? ifTrue : ifFalse)(scope, parameters) : undefined,
      );
    }
    default:
      return UNDECIDED;
  }
}

function recordData(scope: Scope): Data | undefined {
  return hasPlainRecord(scope) ? scope.record.data : undefined;
}

/** Goes on from what an earlier closure gave. */
type Next<Result = Data> = (data: Data, scope: Scope, parameters: readonly Value[]) => Result | undefined;

function then<Result>(first: Plain, next: Next<Result>): Plain<Result> {
  if (first === UNDECIDED) return UNDECIDED;
  return (scope, parameters) => {
    const data = first(scope, parameters);
    return data === undefined ? undefined : next(data, scope, parameters);
  };
}

/** The value of a literal or a constant, or of a list or an object of those. */
function fixedValue(wrapped: Node): Value | undefined {
  const node = unwrapped(wrapped);
  if (node.kind === 'literal' || node.kind === 'constant') return node.value;
  if (node.kind !== 'list' && node.kind !== 'object') return undefined;
  const items = node.items.map(fixedValue);
  if (!items.every((item): item is Value => item?.constructor === Value)) return undefined;
  const data = items.map((item) => item.data);
  return new Value(
    node.kind === 'list' ? data : Object.fromEntries(node.keys.map((key, index) => [key, data[index] as Data])),
  );
}

/** Operators and functions take a `Value`. One that is fixed or remembered keeps its regex or its list index. */
function operandOf(node: Node): Plain<Value> {
  const key = node.kind === 'let' ? node.binding : node;
  const operand = operands.get(key) ?? compileOperand(node);
  operands.set(key, operand);
  return operand;
}

function compileOperand(node: Node): Plain<Value> {
  const fixed = fixedValue(node);
  if (fixed) return () => fixed;
  if (node.kind === 'parameter') return (_, parameters) => parameters[node.slot];
  if (node.kind === 'reused') return remembered(operandOf(node.node), node.dependencies);
  if (node.kind !== 'let') return then(compile(node, false), (data) => new Value(data));
  const { binding } = node;
  const defined = operandOf((binding.expression as Expression).node);
  const inOwnScope: Plain<Value> = (scope) => defined(letFrameOf(scope, binding).scope(), NO_PARAMETERS);
  return defined === UNDECIDED ? UNDECIDED : remembered(inOwnScope, [binding]);
}

function remembered(operand: Plain<Value>, dependencies: readonly Dependency[]): Plain<Value> {
  if (operand === UNDECIDED) return UNDECIDED;
  return (scope, parameters) => {
    const { plainResults, corrections } = scope.environment;
    const inputs = currentInputs(dependencies, scope, parameters);
    const known = plainResults.get(operand);
    // Only `evaluate` knows which corrections matter. Starting again after each one would be quadratic.
    if (known?.inputs.every((input, index) => input === inputs[index]))
      return known.time === corrections.clock ? known.value : undefined;
    // Stored first, so that an operand that throws is not tried again for each record.
    const result: PlainResult = { inputs, time: corrections.clock, value: undefined };
    plainResults.set(operand, result);
    result.value = operand(scope, parameters);
    return result.value;
  };
}

function hasWildcard(node: Node): boolean {
  return node.kind === 'path' && node.steps.some(isWildcard);
}

function compilePath(node: PathNode, soft: boolean): Plain {
  const { base, steps, softFrom } = node;
  if (softFrom !== Number.POSITIVE_INFINITY || (soft && hasWildcard(node))) return UNDECIDED;
  const follow = steps.reduceRight<Next>(
    (next, step, index) => compileStep(step, next, soft, steps.slice(index + 1).some(isWildcard)),
    (data) => data,
  );
  return then(compile(base, soft), follow);
}

function compileStep(step: Step | Node, next: Next, soft: boolean, givesLists: boolean): Next {
  if (isWildcard(step))
    return (data, scope, parameters) => {
      if (step === EVERY_ELEMENT ? !Array.isArray(data) : !isObject(data) || hasNumberKeys(data)) return undefined;
      const found = Object.values(data as DataObject).map((member) => next(member, scope, parameters));
      return found.includes(undefined) ? undefined : ((givesLists ? found.flat() : found) as Data[]);
    };
  if (isNode(step)) {
    const keyOf = compile(step, false);
    return (data, scope, parameters) => {
      const key = keyOf(scope, parameters);
      const member = isOwnKey(key) ? memberOf(data, key) : undefined;
      return member === undefined ? undefined : next(member, scope, parameters);
    };
  }
  if (!isOwnKey(step)) return UNDECIDED;
  const read = memberReader(step);
  return (data, scope, parameters) => {
    const member = step === 'length' && Array.isArray(data) ? data.length : read(data);
    if (member !== undefined) return next(member, scope, parameters);
    return soft && (data === null || isObject(data)) ? next(null, scope, parameters) : undefined;
  };
}

/** `$file` and `$body` are no members of the data. */
function isOwnKey(key: unknown): key is string {
  return typeof key === 'string' && !key.startsWith('$');
}

/** JavaScript moves keys such as "2026" to the front, so only their places tell the order in which they are written. */
function hasNumberKeys(data: Data): boolean {
  return isObject(data) && /^\d/.test(Object.keys(data)[0] ?? '');
}

function mayBeCell(data: Data, { record, lets }: Scope): boolean {
  if (typeof data !== 'string') return false;
  for (let frame = lets; frame; frame = frame.outer) if (mayHoldCells(frame.scope().record)) return true;
  return mayHoldCells(record);
}

function compileBinary(node: BinaryNode, soft: boolean): Plain {
  const { operator } = node;
  if (operator === '??' || operator === '&&' || operator === '||') {
    const right = compile(node.right, soft && operator === '??');
    return then(compile(node.left, operator === '??'), (left, scope, parameters) => {
      if (operator === '??') return left ?? right(scope, parameters);
      const result = left === (operator === '&&') ? right(scope, parameters) : left;
      return typeof result === 'boolean' ? result : undefined;
    });
  }
  const [left, right] = [operandOf(node.left), operandOf(node.right)];
  if (left === UNDECIDED || right === UNDECIDED) return UNDECIDED;
  const refusesNumericCells = REFUSES_NUMERIC_CELLS.has(operator);
  return (scope, parameters) => {
    const first = left(scope, parameters);
    const second = first && right(scope, parameters);
    if (!first || !second || (refusesNumericCells && mayBeCell(first.data, scope))) return undefined;
    return applyOperator(node, first, second, scope.environment.corrections.clock);
  };
}

function compileCall(node: CallNode): Plain {
  if (!PLAIN_FUNCTIONS.has(node.name) || node.isOptional) return UNDECIDED;
  const parts = node.args.map((arg) => operandOf(arg.kind === 'lambda' ? arg.body : arg));
  if (parts.includes(UNDECIDED)) return UNDECIDED;
  const args = parts.filter((_, index) => node.args[index]?.kind !== 'lambda');
  const { run, readsWholeValues } = node.builtin as Builtin;
  const refusesNumericCells = REFUSES_NUMERIC_CELLS.has(node.name);
  return (scope, parameters) => {
    const values: Value[] = [];
    for (const arg of args) {
      const value = arg(scope, parameters);
      if (!value || (readsWholeValues && hasNumberKeys(value.data))) return undefined;
      values.push(value);
    }
    const frame = { scope, trace: new Trace(scope), parameters: parameters.slice(), isQuiet: true };
    const { data } = run(new BuiltinCall(node, values, frame, false, evaluateInLambda));
    return refusesNumericCells && mayBeCell(data, scope) ? undefined : data;
  };
}

const evaluateInLambda: Evaluate = (node, { scope, parameters }) => {
  const value = operandOf(node)(scope, parameters);
  if (!value) throw new RangeError('the first pass cannot decide this element');
  return value;
};
