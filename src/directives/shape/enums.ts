import { type Data, isEqual } from '../../model/data.js';
import { toJson, toText } from '../../model/json.js';
import { accentNote, code, listed, show } from '../../model/wording.js';
import { mapOf } from '../../settings/json-schema.js';
import { nearest } from '../../util/nearest.js';
import { defineDirective, SHAPE } from '../directive.js';
import { accepting } from '../first-pass.js';
import { readByPath } from '../forms.js';
import { allOf, pathCode } from '../phrasing.js';
import { type Field, select } from '../select.js';

export const enums = defineDirective({
  key: 'enums',
  summary: 'For each path, the values allowed.',
  schema: mapOf({ type: 'array', minItems: 1 }),
  findings: SHAPE,
  parse: (setting) =>
    readByPath(setting, 'their values', (values) => values.filledList('allowed values', ({ data }) => data)),
  firstPass: ({ path, expected }, mayBeNull) => accepting(path, mayBeNull, (data) => isAmong(data, expected)),
  check({ path, expected: choices }, context) {
    for (const field of select(context, path)) {
      if (isAmong(field.value.data, choices)) continue;
      context.report({
        code: 'enums',
        place: field.place,
        target: toJson(choices),
        value: field.value.data,
        message: describeChoices(field, choices),
      });
    }
  },
  jsonSchema: ({ path, expected }) => [{ path, keywords: { enum: [...expected] } }],
  fields: ({ path }) => [path],
  clauses: ({ path, expected }, mutators) => [
    mutators.fieldClause('enums', path, (data) => mutators.valuesOutside(expected, data)),
  ],
  describe: (specs) =>
    specs.map(
      ({ path, expected }) =>
        `${pathCode(path)} is ${allOf(
          expected.map((data) => code(show(data, 500))),
          'or',
        )}.`,
    ),
});

function isAmong(data: Data, choices: readonly Data[]): boolean {
  return choices.includes(data) || choices.some((choice) => isEqual(choice, data));
}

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
