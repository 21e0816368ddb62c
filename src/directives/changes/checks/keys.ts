import { comparable } from '../../../documents/comparable.js';
import { evaluateExpression } from '../../../expressions/evaluate.js';
import type { Scope } from '../../../expressions/scope.js';
import type { Expression } from '../../../expressions/syntax.js';
import { displayName, Unevaluable } from '../../../expressions/unevaluable.js';
import type { Value } from '../../../model/value.js';
import type { RuleContext } from '../../context.js';
import { type FirstOccurrence, FirstOccurrences } from '../../logic/first-occurrences.js';
import { reportRepeat } from '../../logic/unique.js';

/** The value of a `key`. Text from prose is the same however it is wrapped. */
export function keyValueOf(expression: Expression, scope: Scope): Value {
  const value = evaluateExpression(expression, scope);
  if (value.data !== null) return value;
  const name = displayName(value, expression.text);
  throw new Unevaluable(`${name} is null, and a key must have a value`, { place: value.place });
}

export function checkKey(expression: Expression, context: RuleContext): void {
  const { scope, lineage } = context;
  const value = keyValueOf(expression, scope);
  const first = lineage?.ownerOfKey ? lineage.ownerOfKey() : firstInList(value, expression, context);
  if (first) reportRepeat(context, expression.text, value, first);
}

function firstInList(value: Value, expression: Expression, context: RuleContext): FirstOccurrence | undefined {
  const { scope } = context;
  const firsts = context.memory(expression, () => new FirstOccurrences());
  const data = comparable(value);
  return firsts.addRow(data, scope) ? undefined : firsts.add(data, value.place ?? scope.place);
}
