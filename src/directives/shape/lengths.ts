import { countCodePoints, type Data, isObject } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import { plural } from '../../model/wording.js';
import {
  type Bounds,
  boundClauses,
  brokenEnds,
  describeBounds,
  describeGap,
  isWithin,
  readCountBounds,
} from '../bounds.js';
import { defineDirective, type Site } from '../directive.js';
import { readByPath } from '../forms.js';
import { resizing, valuesAt } from '../mutants/fields.js';
import { pathCode } from '../phrasing.js';
import { type Field, reportWrongType, select } from '../select.js';

export const lengths = defineDirective({
  key: 'lengths',
  parse: (setting) => readByPath(setting, 'their bounds', (bounds) => readCountBounds(bounds)),
  check({ path, expected: bounds }, site) {
    for (const field of select(site, path)) {
      const length = lengthOf(field.value.data);
      if (length === undefined) reportWrongType(site, field, 'text, a list or an object');
      else if (!isWithin(length, bounds))
        site.report({
          code: 'lengths',
          parts: brokenEnds(length, bounds),
          place: field.place,
          message: describeLength(field, bounds),
        });
    }
  },
  fields: ({ path }) => [path],
  clauses: ({ path, expected: bounds }) =>
    boundClauses(bounds, { code: 'lengths', target: pathText(path), needs: path }, function* (site: Site, beyond) {
      for (const value of valuesAt(site, path)) yield* resizing(value, beyond);
    }),
  describe: (specs) =>
    specs.map(({ path, expected }) => `The length of ${pathCode(path)} is ${describeBounds(expected)}.`),
});

function lengthOf(data: Data): number | undefined {
  if (typeof data === 'string') return countCodePoints(data);
  if (Array.isArray(data)) return data.length;
  return isObject(data) ? Object.keys(data).length : undefined;
}

export function describeLength({ value: { data }, place }: Field, bounds: Bounds): string {
  const length = lengthOf(data) ?? 0;
  const unit = typeof data === 'string' ? 'character' : Array.isArray(data) ? 'element' : 'key';
  return `${place.name} has ${plural(length, unit)}; ${describeGap(length, bounds)}`;
}
