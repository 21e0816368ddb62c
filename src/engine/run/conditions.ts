// The `when` and `where` of a block.

import type { Condition } from '../../contract/contract.js';
import type { RuleContext } from '../../directives/context.js';
import { followPath, reachesField, recordField, reportObstacle } from '../../directives/select.js';
import { evaluateCondition } from '../../expressions/evaluate.js';
import { plainForm } from '../../expressions/plain.js';
import type { Scope } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { isEqual } from '../../model/data.js';

export function isTrue(expression: Expression, scope: Scope): boolean {
  const plain = plainForm(expression)(scope);
  return typeof plain === 'boolean' ? plain : evaluateCondition(expression, scope);
}

/** A path that meets the wrong type is reported to `context`, if there is one. */
export function holds(condition: Condition, scope: Scope, context?: RuleContext): boolean {
  if ('expression' in condition) return isTrue(condition.expression, scope);
  return condition.fields.every(({ path, expected }) =>
    followPath(recordField(scope), path).some((result) => {
      if (result.kind === 'wrong' && context) reportObstacle(context, result);
      return reachesField(result) && expected.some((data) => isEqual(data, result.value.data));
    }),
  );
}
