import { evaluateLeniently, readablePartOf } from '../../expressions/readable.js';
import type { Expression } from '../../expressions/syntax.js';
import { Unevaluable } from '../../expressions/unevaluable.js';
import type { Value } from '../../model/value.js';
import type { RuleContext } from '../context.js';

interface Selection {
  readonly value: Value;
  /** The number of elements left out of `value` because the path failed on them. */
  readonly failures: number;
}

/** The elements of a list, or a single value as a list of one, without nulls. */
export function presentValues(value: Value): Value[] {
  return (Array.isArray(value.data) ? value.members() : [value]).filter(({ data }) => data !== null);
}

/**
 * The values of an expression, with a stand-in for each unreadable value. If the expression is a path that fails for
 * some elements, reports those elements and keeps the rest.
 */
export function selectValues(context: RuleContext, expression: Expression): Selection {
  try {
    return { value: evaluateLeniently(expression, context.scope), failures: 0 };
  } catch (error) {
    if (!(error instanceof Unevaluable) || error.blame.partial?.path !== expression.node.text) throw error;
    context.attempt(() => {
      throw error;
    });
    return { value: error.blame.partial.value, failures: 1 + (error.blame.others?.length ?? 0) };
  }
}

/** As `selectValues`, without the stand-ins. If there were any, the rule is listed as skipped. */
export function selectReadable(context: RuleContext, expression: Expression): Value {
  const { value, gaps } = readablePartOf(selectValues(context, expression).value);
  if (gaps[0]) context.skip(gaps[0].cause);
  return value;
}
