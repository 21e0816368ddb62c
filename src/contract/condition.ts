import { byPath, EXPRESSION, type WithNames } from '../directives/forms.js';
import { isObject } from '../model/data.js';
import { pathText } from '../model/path.js';
import { escapeControls, listed, show } from '../model/wording.js';
import { ANY, Declared } from '../settings/declared.js';
import type { Condition } from './contract.js';

const FIELD_VALUES = byPath('their values', ANY.map((data) => [data]).or(ANY.filledList('values')));

export const CONDITION: Declared<Condition, WithNames> = new Declared(
  { type: 'object', minProperties: 1 },
  (setting) => {
    if (!isObject(setting.data)) setting.refuseType('an expression, or an object of paths and values');
    if (setting.memberKeys.length === 0) setting.refuse('"when" is empty; give it a path and a value');
    return { fields: FIELD_VALUES.read(setting, undefined) };
  },
).or(EXPRESSION.map((expression) => ({ expression })));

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
