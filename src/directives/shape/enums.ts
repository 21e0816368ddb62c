import { type Data, isEqual } from '../../model/data.js';
import { toJson, toText } from '../../model/json.js';
import { accentNote, code, cut, listed, show } from '../../model/wording.js';
import { ANY, text } from '../../settings/declared.js';
import { nearest } from '../../util/nearest.js';
import type { Directive } from '../directive.js';
import { defineFieldRule } from '../field-rule.js';
import { byPath, type WithNames } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import type { Field } from '../select.js';

const CONSTANT = text('the name of a constant').map((name, setting, { names: { constants } }: WithNames): Data[] => {
  const data = constants.get(name)?.data;
  if (Array.isArray(data) && data.length > 0) return data;
  if (data !== undefined) return setting.refuse(`the constant ${show(name)} must be a list of allowed values`);
  return setting.refuse(`there is no constant ${show(name)}; for one allowed value, write [${cut(name)}]`);
});

export function enums(): Directive {
  return defineFieldRule({
    key: 'enums',
    summary: 'For each path, the values allowed, or the name of a constant that lists them.',
    setting: byPath('their values', ANY.filledList('allowed values').or(CONSTANT)),
    accepts: (data, choices) => choices.includes(data) || choices.some((choice) => isEqual(choice, data)),
    describeFailure: (field, choices) => ({
      target: toJson(choices),
      value: field.value.data,
      message: describeChoices(field, choices),
    }),
    describe: (specs) =>
      specs.map(
        ({ path, expected: choices }) =>
          `${pathCode(path)} is ${listAll(
            choices.map((data) => code(show(data, 500))),
            'or',
          )}.`,
      ),
    jsonSchema: (choices) => ({ keywords: { enum: choices } }),
    clauses: ({ path, expected }, mutators) => [
      mutators.fieldClause('enums', path, (data) => mutators.valuesOutside(expected, data)),
    ],
  });
}

/** Names the choice that a wrong value most likely stands for, such as 5 for "5" or "pursue" for "persue". */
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
