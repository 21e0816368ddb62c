import { code, show } from '../../model/wording.js';
import { mapOf, TEXT } from '../../settings/json-schema.js';
import { patternRegex, showRegex } from '../../util/regex.js';
import { defineDirective, SHAPE } from '../directive.js';
import { accepting } from '../first-pass.js';
import { readByPath } from '../forms.js';
import { pathCode } from '../phrasing.js';
import { reportWrongType, select } from '../select.js';

export const patterns = defineDirective({
  key: 'patterns',
  briefRank: 'fields',
  summary: 'For each path, a regex that its text must match somewhere.',
  schema: mapOf(TEXT),
  findings: SHAPE,
  parse: (setting) =>
    readByPath(setting, 'their regexes', (regex) => regex.parsed('regex', regex.text('a regex'), patternRegex)),
  firstPass: ({ path, expected }, mayBeNull) =>
    accepting(path, mayBeNull, (data) => typeof data === 'string' && expected.test(data)),
  check({ path, expected: regex }, context) {
    for (const field of select(context, path)) {
      const { place, value } = field;
      if (typeof value.data !== 'string') reportWrongType(context, field, `text that matches ${showRegex(regex)}`);
      else if (!regex.test(value.data)) {
        context.report({
          code: 'patterns',
          place,
          target: showRegex(regex),
          value: value.data,
          message: `${place.name} is ${show(value.data)}; it must match ${showRegex(regex)}`,
        });
      }
    }
  },
  jsonSchema: ({ path, expected: regex }) => [
    {
      path,
      impliedType: 'string',
      keywords:
        // The patterns of JSON Schema have the flag u, and no other.
        regex.flags === 'u' ? { pattern: regex.source } : { description: `Matches ${showRegex(regex)}.` },
    },
  ],
  fields: ({ path }) => [path],
  clauses: ({ path, expected: regex }, mutators) => [
    mutators.fieldClause('patterns', path, (data) => mutators.notMatching(regex, data)),
  ],
  describe: (specs) => specs.map(({ path, expected }) => `${pathCode(path)} matches ${code(showRegex(expected))}.`),
});
