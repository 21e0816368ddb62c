import { pathText } from '../../model/path.js';
import { show } from '../../model/wording.js';
import { isExact } from '../../numbers/exact.js';
import { NUMBER, object } from '../../settings/declared.js';
import { boundClauses, bounded, boundKeys, brokenBound, describeBounds, isWithin } from '../bounds.js';
import type { RuleContext } from '../context.js';
import type { Directive } from '../directive.js';
import { defineFieldRule } from '../field-rule.js';
import { byPath } from '../forms.js';
import { pathCode } from '../phrasing.js';
import { valuesAt } from '../select.js';

export function ranges(): Directive {
  return defineFieldRule({
    key: 'ranges',
    summary: 'For each path, the bounds of its number.',
    briefRank: 'fields',
    setting: byPath('their bounds', bounded(object(boundKeys(NUMBER)))),
    accepts: (data, bounds) => isExact(data) && isWithin(data, bounds),
    describeFailure({ place, value: { data } }, bounds) {
      const wanted = describeBounds(bounds);
      if (!isExact(data)) return { wanted: `a number, ${wanted}` };
      return {
        ...brokenBound(data, bounds),
        value: data,
        message: `${place.name} is ${show(data)}; it must be ${wanted}`,
      };
    },
    describe: (specs) =>
      specs.map(({ path, expected: bounds }) => `${pathCode(path)} is a number, ${describeBounds(bounds)}.`),
    jsonSchema: ({ min, max }) => ({ keywords: { minimum: min, maximum: max }, impliedType: 'number' }),
    clauses: ({ path, expected: bounds }, mutators) =>
      boundClauses(bounds, { code: 'ranges', target: pathText(path), needs: path }, (context: RuleContext, beyond) =>
        valuesAt(context, path).map((value) => mutators.setValue(value, beyond)),
      ),
  });
}
