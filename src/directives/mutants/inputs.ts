import { evaluateExpression } from '../../expressions/evaluate.js';
import type { Scope } from '../../expressions/scope.js';
import { type Expression, type Node, nodesOf, RegexValue, unwrapped } from '../../expressions/syntax.js';
import { Trace } from '../../expressions/trace.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Data, identityOf, isObject } from '../../model/data.js';
import { EARLIER_VERSION, type FileRead, type Reads } from '../../model/reads.js';
import type { Value } from '../../model/value.js';
import { type Exact, isExact, negate } from '../../numbers/exact.js';
import { distinctBy } from '../../util/collections.js';
import { patternRegex } from '../../util/regex.js';
import { samplesOf } from './regex.js';

/** What an expression read on one record. */
export interface ExpressionInputs {
  /** Every value that was read or worked out. */
  readonly values: readonly Value[];
  readonly files: readonly FileRead[];
  /** Undefined if the expression could not be evaluated. */
  readonly result: Value | undefined;
}

/** Values near which the result of a rule is likely to change. */
export interface Boundaries {
  readonly numbers: readonly Exact[];
  readonly texts: readonly string[];
  readonly regexes: readonly RegExp[];
}

const MAX_BOUNDARIES = 24;
const MAX_BOUNDARY_LENGTH = 200;

export function inputsOf(expression: Expression, scope: Scope): ExpressionInputs {
  const trace = new Trace(scope);
  const reads: Reads = [];
  scope.environment.reads = reads;
  const result = ifEvaluable(() => evaluateExpression(expression, scope, trace));
  const all = (reads as unknown[]).flat(Number.POSITIVE_INFINITY) as FileRead[];
  const files = all.filter((read) => read !== EARLIER_VERSION);
  return { values: trace.values, files: distinctBy(files, ({ path, glob }) => `${path}\0${glob}`), result };
}

function scalarsIn(data: Data): Data[] {
  if (Array.isArray(data)) return data.flatMap(scalarsIn);
  return isObject(data) ? Object.entries(data).flatMap(([key, member]) => [...scalarsIn(member), key]) : [data];
}

/** The expression's literals and constants come first, and then the values seen in its evaluation. */
export function boundariesFor(expression: Expression, { values }: ExpressionInputs): Boundaries {
  const regexes: RegExp[] = [];
  const written = nodesOf(expression).flatMap((node): Data[] => {
    if (node.kind === 'object') return [...node.keys];
    if (node.kind === 'negate' && node.operand.kind === 'literal' && isExact(node.operand.value.data))
      return [negate(node.operand.value.data)];
    if (node.kind === 'call' && (node.name === 'matches' || node.name === 'captures'))
      regexes.push(...patternIn(node.args[1]));
    if (node.kind !== 'literal' && node.kind !== 'constant') return [];
    if (!(node.value instanceof RegexValue)) return scalarsIn(node.value.data);
    regexes.push(node.value.regex);
    return [];
  });
  const seen = values.flatMap(({ data }) => (Array.isArray(data) ? data.slice(0, 3) : [data]));
  const all = [...written, ...regexes.flatMap(samplesOf), ...seen];
  const texts = all.filter((data) => typeof data === 'string').filter(({ length }) => length <= MAX_BOUNDARY_LENGTH);
  return {
    numbers: distinctBy(all.filter(isExact), identityOf).slice(0, MAX_BOUNDARIES),
    texts: [...new Set(texts)].slice(0, MAX_BOUNDARIES),
    regexes,
  };
}

/** The regex that a pattern written as text stands for. */
function patternIn(argument: Node | undefined): RegExp[] {
  const node = argument && unwrapped(argument);
  const value = node?.kind === 'literal' || node?.kind === 'constant' ? node.value : undefined;
  return typeof value?.data === 'string' && !(value instanceof RegexValue) ? [patternRegex(value.data)] : [];
}
