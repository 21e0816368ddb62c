import { type Data, isEqual } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { nearest } from '../../model/nearest.js';
import { accentNote, code, listed, show } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readByPath } from '../forms.js';
import { fieldClause } from '../mutants/fields.js';
import { outside } from '../mutants/wrong-values.js';
import { allOf, pathCode } from '../phrasing.js';
import { type Field, select } from '../select.js';

export const enums = defineDirective({
  key: 'enums',
  parse: (setting) =>
    readByPath(setting, 'their values', (values) => values.filledList('allowed values', ({ data }) => data)),
  check({ path, expected: choices }, site) {
    for (const field of select(site, path)) {
      if (choices.some((choice) => isEqual(choice, field.value.data))) continue;
      site.report({ code: 'enums', place: field.place, message: describeChoices(field, choices) });
    }
  },
  fields: ({ path }) => [path],
  clauses: ({ path, expected }) => [fieldClause('enums', path, (data) => outside(expected, data))],
  describe: (specs) =>
    specs.map(
      ({ path, expected }) =>
        `${pathCode(path)} is ${allOf(
          expected.map((data) => code(show(data, 500))),
          'or',
        )}.`,
    ),
});

/** Names the choice that a wrong value most likely stands for: "5" for 5 as much as "persue" for "pursue". */
export function suggestChoice(data: Data, choices: readonly Data[]): string {
  if (typeof data === 'object' || choices.length > 300) return '';
  const texts = choices.map(toText);
  const near = typeof data === 'string' ? nearest(data, texts) : toText(data);
  const choice = near === undefined ? undefined : choices[texts.indexOf(near)];
  if (choice === undefined) return '';
  return ` (did you mean ${show(choice)}?)${accentNote(data, choice)}`;
}

export function describeChoices({ value, place }: Field, choices: readonly Data[]): string {
  const wanted = listed(
    choices.map((choice) => show(choice)),
    'or',
    40,
  );
  return `${place.name} is ${show(value.data)}; it must be ${wanted}${choices.length > 1 ? suggestChoice(value.data, choices) : accentNote(value.data, choices[0])}`;
}
