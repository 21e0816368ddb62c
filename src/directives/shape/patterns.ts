import { patternRegex, showRegex } from '../../model/regex.js';
import { code, show } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readByPath } from '../forms.js';
import { fieldClause } from '../mutants/fields.js';
import { notMatching } from '../mutants/wrong-values.js';
import { pathCode } from '../phrasing.js';
import { reportWrongType, select } from '../select.js';

export const patterns = defineDirective({
  key: 'patterns',
  parse: (setting) =>
    readByPath(setting, 'their regexes', (regex) => regex.parsed('regex', regex.text('a regex'), patternRegex)),
  check({ path, expected: regex }, site) {
    for (const field of select(site, path)) {
      const { place, value } = field;
      if (typeof value.data !== 'string') reportWrongType(site, field, `text that matches ${showRegex(regex)}`);
      else if (!regex.test(value.data)) {
        site.report({
          code: 'patterns',
          place,
          message: `${place.name} is ${show(value.data)}; it must match ${showRegex(regex)}`,
        });
      }
    }
  },
  fields: ({ path }) => [path],
  clauses: ({ path, expected: regex }) => [fieldClause('patterns', path, (data) => notMatching(regex, data))],
  describe: (specs) => specs.map(({ path, expected }) => `${pathCode(path)} matches ${code(showRegex(expected))}.`),
});
