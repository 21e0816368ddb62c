// The `when` and `where` of a block.

import type { Condition } from '../../contract/contract.js';
import { followPath, reachesField, recordField, reportObstacle } from '../../directives/select.js';
import { evaluateCondition } from '../../expressions/evaluate.js';
import { plainForm } from '../../expressions/plain.js';
import type { Scope } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { isEqual } from '../../model/data.js';
import type { RecordContext } from './record-context.js';

export function isTrue(expression: Expression, scope: Scope): boolean {
  const plain = plainForm(expression)(scope);
  return typeof plain === 'boolean' ? plain : evaluateCondition(expression, scope);
}

export function holds(condition: Condition, context: RecordContext): boolean {
  if ('expression' in condition) return isTrue(condition.expression, context.scope);
  return condition.fields.every(({ path, expected }) =>
    followPath(recordField(context.scope), path).some((result) => {
      if (result.kind === 'wrong') reportObstacle(context, result);
      return reachesField(result) && expected.some((data) => isEqual(data, result.value.data));
    }),
  );
}
