import { readByPath, readExpression } from '../directives/forms.js';
import type { Names } from '../expressions/syntax.js';
import { isObject } from '../model/data.js';
import { pathText } from '../model/path.js';
import { escapeControls, listed, show } from '../model/wording.js';
import type { Setting } from '../settings/setting.js';
import type { Condition } from './contract.js';

export function readCondition(setting: Setting, names: Names): Condition {
  if (typeof setting.data === 'string') return { expression: readExpression(setting, names) };
  if (!isObject(setting.data)) setting.refuseKind('an expression, or an object of paths and values');
  if (Object.keys(setting.data).length === 0) setting.refuse('"when" is empty; give it a path and a value');
  return {
    fields: readByPath(setting, 'their values', (value) =>
      Array.isArray(value.data) ? value.filledList('values', ({ data }) => data) : [value.data],
    ),
  };
}

/** `status is "sent"`, or the expression. */
export function describeCondition(condition: Condition): string {
  if ('expression' in condition) return `\`${escapeControls(condition.expression.text)}\``;
  const described = condition.fields.map(
    ({ path, expected }) =>
      `${pathText(path)} is ${listed(
        expected.map((data) => show(data)),
        'or',
      )}`,
  );
  return described.join(' and ');
}
