import { isExact } from '../../model/number.js';
import { pathText } from '../../model/path.js';
import { show } from '../../model/wording.js';
import { boundClauses, brokenEnds, describeBounds, isWithin, readRange } from '../bounds.js';
import { defineDirective, type Site } from '../directive.js';
import { readByPath } from '../forms.js';
import { setting } from '../mutants/change.js';
import { valuesAt } from '../mutants/fields.js';
import { pathCode } from '../phrasing.js';
import { reportWrongType, select } from '../select.js';

export const ranges = defineDirective({
  key: 'ranges',
  parse: (setting) => readByPath(setting, 'their bounds', readRange),
  check({ path, expected: bounds }, site) {
    for (const field of select(site, path)) {
      const { place, value } = field;
      if (!isExact(value.data)) reportWrongType(site, field, `a number, ${describeBounds(bounds)}`);
      else if (!isWithin(value.data, bounds)) {
        site.report({
          code: 'ranges',
          parts: brokenEnds(value.data, bounds),
          place,
          message: `${place.name} is ${show(value.data)}; it must be ${describeBounds(bounds)}`,
        });
      }
    }
  },
  fields: ({ path }) => [path],
  clauses: ({ path, expected: bounds }) =>
    boundClauses(bounds, { code: 'ranges', target: pathText(path), needs: path }, (site: Site, beyond) =>
      valuesAt(site, path).map((value) => setting(value, beyond)),
    ),
  describe: (specs) => specs.map(({ path, expected }) => `${pathCode(path)} is a number, ${describeBounds(expected)}.`),
});
