import { pathText } from '../../model/path.js';
import { show } from '../../model/wording.js';
import { isExact } from '../../numbers/exact.js';
import { boundsOf, mapOf } from '../../settings/json-schema.js';
import { boundClauses, brokenBound, describeBounds, isWithin, readRange } from '../bounds.js';
import type { RuleContext } from '../context.js';
import { defineDirective, SHAPE } from '../directive.js';
import { accepting } from '../first-pass.js';
import { readByPath } from '../forms.js';
import { pathCode } from '../phrasing.js';
import { reportWrongType, select, valuesAt } from '../select.js';

export const ranges = defineDirective({
  key: 'ranges',
  briefRank: 'fields',
  summary: 'For each path, the bounds of its number.',
  schema: mapOf(boundsOf({ type: 'number' })),
  findings: SHAPE,
  parse: (setting) => readByPath(setting, 'their bounds', readRange),
  firstPass: ({ path, expected }, mayBeNull) =>
    accepting(path, mayBeNull, (data) => isExact(data) && isWithin(data, expected)),
  check({ path, expected: bounds }, context) {
    for (const field of select(context, path)) {
      const { place, value } = field;
      if (!isExact(value.data)) reportWrongType(context, field, `a number, ${describeBounds(bounds)}`);
      else if (!isWithin(value.data, bounds)) {
        context.report({
          code: 'ranges',
          ...brokenBound(value.data, bounds),
          value: value.data,
          place,
          message: `${place.name} is ${show(value.data)}; it must be ${describeBounds(bounds)}`,
        });
      }
    }
  },
  jsonSchema: ({ path, expected: { min, max } }) => [
    { path, keywords: { minimum: min, maximum: max }, impliedType: 'number' },
  ],
  fields: ({ path }) => [path],
  clauses: ({ path, expected: bounds }, mutators) =>
    boundClauses(bounds, { code: 'ranges', target: pathText(path), needs: path }, (context: RuleContext, beyond) =>
      valuesAt(context, path).map((value) => mutators.setValue(value, beyond)),
    ),
  describe: (specs) => specs.map(({ path, expected }) => `${pathCode(path)} is a number, ${describeBounds(expected)}.`),
});
