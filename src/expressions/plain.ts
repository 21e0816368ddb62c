// The first pass of an expression: closures that work on plain data and keep nothing for a message. The closures cover
// the common rules on rows. Other expressions, and all failures, are left to `evaluate`.

import { mayHoldCells } from '../documents/cells.js';
import { type Data, isObject, memberReader } from '../model/data.js';
import { EVERY_ELEMENT, isWildcard, type Path, type Step } from '../model/path.js';
import { Value } from '../model/value.js';
import { isExact, negate } from '../numbers/exact.js';
import { type Builtin, BuiltinCall } from './functions/builtin.js';
import { applyOperator } from './operators.js';
import { type Frame, hasPlainRecord, type Scope } from './scope.js';
import {
  type BinaryNode,
  type CallNode,
  type Expression,
  type Node,
  type PathNode,
  RegexValue,
  unwrapped,
} from './syntax.js';
import { Trace } from './trace.js';

/** Gives undefined where only `evaluateExpression` can decide. */
export type PlainForm = (scope: Scope) => Data | undefined;

/** The functions that need only the data of their arguments. */
const PLAIN_FUNCTIONS = new Set(
  'abs floor ceil round clamp sum product avg length lower upper trim startsWith endsWith matches addDays addMonths daysBetween type'.split(
    ' ',
  ),
);
const COMPARES_OR_JOINS_TEXT = new Set(['+', '<', '<=', '>', '>=']);

const compiled = new WeakMap<Expression, PlainForm>();

/** The evaluator gives the same data as `evaluateExpression`, or undefined. */
export function plainForm(expression: Expression): PlainForm {
  const plain = compiled.get(expression) ?? undefinedOnError(compile(expression.node, false));
  compiled.set(expression, plain);
  return plain;
}

function undefinedOnError(plain: PlainForm | undefined): PlainForm {
  return (scope) => {
    try {
      return plain && hasPlainRecord(scope) ? plain(scope) : undefined;
    } catch {
      // `evaluate` will fail too, and say why.
      return undefined;
    }
  };
}

function compile(node: Node, soft: boolean): PlainForm | undefined {
  const fixed = fixedValue(node);
  // As plain data, a regex would pass for the text of its source.
  if (fixed) return fixed instanceof RegexValue ? undefined : () => fixed.data;
  switch (node.kind) {
    case 'special':
      return node.name === '$' ? ({ record }) => record.data : undefined;
    case 'path':
      return compilePath(node, soft);
    case 'binary':
      return compileBinary(node, soft);
    case 'call':
      return compileCall(node);
    case 'has':
      return then(compile(node.operand, true), (data) => data !== null);
    case 'not':
      return then(compile(node.operand, false), (data) => (typeof data === 'boolean' ? !data : undefined));
    case 'negate':
      return then(compile(node.operand, false), (data) => (isExact(data) ? negate(data) : undefined));
    case 'choice': {
      const [ifTrue, ifFalse] = [compile(node.ifTrue, false), compile(node.ifFalse, false)];
      const choose = (test: Data, scope: Scope): Data | undefined =>
        typeof test === 'boolean' ? (test ? ifTrue : ifFalse)?.(scope) : undefined;
      return then(compile(node.test, false), choose);
    }
    default:
      return undefined;
  }
}

function then(
  first: PlainForm | undefined,
  next: (data: Data, scope: Scope) => Data | undefined,
): PlainForm | undefined {
  if (!first) return undefined;
  return (scope) => {
    const data = first(scope);
    return data === undefined ? undefined : next(data, scope);
  };
}

/** The value of a literal, a constant, or a list of literals and constants. */
function fixedValue(wrapped: Node): Value | undefined {
  const node = unwrapped(wrapped);
  if (node.kind === 'literal' || node.kind === 'constant') return node.value;
  const items = node.kind === 'list' ? node.items.map(fixedValue) : [undefined];
  return items.every((item) => item !== undefined) ? new Value(items.map(({ data }) => data)) : undefined;
}

/** Operators and functions take a `Value`. A fixed operand reuses one `Value`, to keep its regex or list index. */
function compileOperand(node: Node): ((scope: Scope) => Value | undefined) | undefined {
  const fixed = fixedValue(node);
  if (fixed) return () => fixed;
  const plain = compile(node, false);
  if (!plain) return undefined;
  return (scope) => {
    const data = plain(scope);
    return data === undefined ? undefined : new Value(data);
  };
}

function compilePath({ base, steps, softFrom }: PathNode, soft: boolean): PlainForm | undefined {
  const isKey = (step: unknown): boolean => typeof step === 'string' && !step.startsWith('$');
  const isPlain = steps.every((step) => isKey(step) || (step === EVERY_ELEMENT && !soft));
  if (!isPlain || softFrom !== Number.POSITIVE_INFINITY || base.kind !== 'special' || base.name !== '$')
    return undefined;
  const follow = (steps as Path).reduceRight(
    (next: Follow, step, index) => compileStep(step, next, soft, steps.includes(EVERY_ELEMENT, index + 1)),
    (data) => data,
  );
  return ({ record }) => follow(record.data);
}

type Follow = (data: Data) => Data | undefined;

function compileStep(step: Step, next: Follow, soft: boolean, givesLists: boolean): Follow {
  if (isWildcard(step))
    return (data) => {
      const found = Array.isArray(data) ? data.map(next) : [undefined];
      return found.includes(undefined) ? undefined : ((givesLists ? found.flat() : found) as Data[]);
    };
  const read = memberReader(step);
  return (data) => {
    const member = step === 'length' && Array.isArray(data) ? data.length : read(data);
    if (member !== undefined) return next(member);
    return soft && (data === null || isObject(data)) ? null : undefined;
  };
}

function compileBinary(node: BinaryNode, soft: boolean): PlainForm | undefined {
  const { operator } = node;
  if (operator === '??' || operator === '&&' || operator === '||') {
    const right = compile(node.right, soft && operator === '??');
    return then(compile(node.left, operator === '??'), (left, scope) => {
      if (operator === '??') return left ?? right?.(scope);
      const result = left === (operator === '&&') ? right?.(scope) : left;
      return typeof result === 'boolean' ? result : undefined;
    });
  }
  const [left, right] = [compileOperand(node.left), compileOperand(node.right)];
  if (!left || !right) return undefined;
  const refusesNumericCells = COMPARES_OR_JOINS_TEXT.has(operator);
  return (scope) => {
    const first = left(scope);
    const second = first && right(scope);
    if (!first || !second) return undefined;
    // Cells that look like numbers are refused as text, and only their places tell that they are cells.
    if (refusesNumericCells && typeof first.data === 'string' && mayHoldCells(scope.record)) return undefined;
    return applyOperator(node, first, second, 0);
  };
}

function compileCall(node: CallNode): PlainForm | undefined {
  const args = node.args.map(compileOperand);
  if (!PLAIN_FUNCTIONS.has(node.name) || node.isOptional || args.includes(undefined)) return undefined;
  return (scope) => {
    const values = args.map((arg) => arg?.(scope));
    if (values.includes(undefined)) return undefined;
    const frame: Frame = { scope, trace: new Trace(scope), parameters: [], isQuiet: true };
    return (node.builtin as Builtin).run(new BuiltinCall(node, values as Value[], frame, false, noLambda)).data;
  };
}

function noLambda(): never {
  throw new TypeError('no plain function takes a lambda');
}
