// The `when` and `where` of a block.

import type { Condition } from '../../contract/contract.js';
import type { RuleContext } from '../../directives/context.js';
import type { AtPath } from '../../directives/forms.js';
import { followPath, type PathResult, reachesField, recordField, reportObstacle } from '../../directives/select.js';
import { evaluateCondition } from '../../expressions/evaluate.js';
import { plainForm } from '../../expressions/plain.js';
import type { Scope } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { type Data, isEqual } from '../../model/data.js';

export function isTrue(expression: Expression, scope: Scope): boolean {
  const plain = plainForm(expression)(scope);
  return typeof plain === 'boolean' ? plain : evaluateCondition(expression, scope);
}

/** A path that meets the wrong type is reported to `context`, if there is one. */
export function holds(condition: Condition, scope: Scope, context?: RuleContext): boolean {
  if ('expression' in condition) return isTrue(condition.expression, scope);
  return hasFields(condition.fields, scope, (obstacle) => context && reportObstacle(context, obstacle));
}

/** Whether the condition holds. Anything but a boolean means that only `holds` can tell, or has something to report. */
export function plainVerdict(condition: Condition, scope: Scope): unknown {
  if ('expression' in condition) return plainForm(condition.expression)(scope);
  let isSound = true;
  const verdict = hasFields(condition.fields, scope, () => {
    isSound = false;
  });
  return isSound ? verdict : undefined;
}

function hasFields(
  fields: readonly AtPath<readonly Data[]>[],
  scope: Scope,
  onWrongType: (obstacle: PathResult) => void,
): boolean {
  return fields.every(({ path, expected }) =>
    followPath(recordField(scope), path).some((result) => {
      if (result.kind === 'wrong') onWrongType(result);
      return reachesField(result) && expected.some((data) => isEqual(data, result.value.data));
    }),
  );
}
