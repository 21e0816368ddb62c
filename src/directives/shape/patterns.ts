import { code, show } from '../../model/wording.js';
import { text } from '../../settings/declared.js';
import { patternRegex, showRegex } from '../../util/regex.js';
import type { Directive } from '../directive.js';
import { defineFieldRule } from '../field-rule.js';
import { byPath } from '../forms.js';
import { pathCode } from '../phrasing.js';

export function patterns(): Directive {
  return defineFieldRule({
    key: 'patterns',
    summary: 'For each path, a regex that its text must match somewhere.',
    briefRank: 'fields',
    setting: byPath('their regexes', text('a regex').parsed('regex', patternRegex)),
    accepts: (data, regex) => typeof data === 'string' && regex.test(data),
    describeFailure({ place, value: { data } }, regex) {
      const target = showRegex(regex);
      if (typeof data !== 'string') return { wanted: `text that matches ${target}` };
      return { target, value: data, message: `${place.name} is ${show(data)}; it must match ${target}` };
    },
    describe: (specs) =>
      specs.map(({ path, expected: regex }) => `${pathCode(path)} matches ${code(showRegex(regex))}.`),
    jsonSchema: (regex) => ({
      impliedType: 'string',
      // The patterns of JSON Schema have the flag u, and no other.
      keywords: regex.flags === 'u' ? { pattern: regex.source } : { description: `Matches ${showRegex(regex)}.` },
    }),
    clauses: ({ path, expected: regex }, mutators) => [
      mutators.fieldClause('patterns', path, (data) => mutators.notMatching(regex, data)),
    ],
  });
}
