import { evaluateExpression } from '../../expressions/evaluate.js';
import type { Scope } from '../../expressions/scope.js';
import { type Expression, type Node, nodesOf, RegexValue, unwrapped } from '../../expressions/syntax.js';
import { Trace } from '../../expressions/trace.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Data, identityOf, isObject } from '../../model/data.js';
import type { FileRead, Reads } from '../../model/reads.js';
import type { Value } from '../../model/value.js';
import { type Exact, isExact, negate } from '../../numbers/exact.js';
import { distinctBy } from '../../util/collections.js';
import { patternRegex } from '../../util/regex.js';
import { samplesOf } from './regex.js';

/** What an expression read on one record. */
export interface ValuesRead {
  /** Everything that it read or worked out. */
  readonly values: readonly Value[];
  readonly files: readonly FileRead[];
  /** Undefined if it could not be evaluated. */
  readonly result: Value | undefined;
}

/** Boundary values: those near which the result of a rule is likely to change. */
export interface Hints {
  readonly numbers: readonly Exact[];
  readonly texts: readonly string[];
  readonly regexes: readonly RegExp[];
}

const MAX_HINTS = 24;
const MAX_HINT_LENGTH = 200;

export function inputsOf(expression: Expression, scope: Scope): ValuesRead {
  const trace = new Trace(scope);
  const reads: Reads = [];
  scope.environment.reads = reads;
  const result = ifEvaluable(() => evaluateExpression(expression, scope, trace));
  const files = (reads as unknown[]).flat(Number.POSITIVE_INFINITY) as FileRead[];
  return { values: trace.values, files: distinctBy(files, ({ path, glob }) => `${path}\0${glob}`), result };
}

function scalarsIn(data: Data): Data[] {
  if (Array.isArray(data)) return data.flatMap(scalarsIn);
  return isObject(data) ? Object.entries(data).flatMap(([key, member]) => [...scalarsIn(member), key]) : [data];
}

/** From its literals and constants first, and then from the values that it met. */
export function hintsFor(expression: Expression, { values }: ValuesRead): Hints {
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
  const met = values.flatMap(({ data }) => (Array.isArray(data) ? data.slice(0, 3) : [data]));
  const all = [...written, ...regexes.flatMap(samplesOf), ...met];
  const texts = all.filter((data) => typeof data === 'string').filter(({ length }) => length <= MAX_HINT_LENGTH);
  return {
    numbers: distinctBy(all.filter(isExact), identityOf).slice(0, MAX_HINTS),
    texts: [...new Set(texts)].slice(0, MAX_HINTS),
    regexes,
  };
}

/** The regex that a pattern written as text stands for. */
function patternIn(argument: Node | undefined): RegExp[] {
  const node = argument && unwrapped(argument);
  const value = node?.kind === 'literal' || node?.kind === 'constant' ? node.value : undefined;
  return typeof value?.data === 'string' && !(value instanceof RegexValue) ? [patternRegex(value.data)] : [];
}
