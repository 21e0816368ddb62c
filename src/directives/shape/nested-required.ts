import { pathText } from '../../model/path.js';
import { code } from '../../model/wording.js';
import { listOf, mapOf, TEXT } from '../../settings/json-schema.js';
import { defineDirective, SHAPE } from '../directive.js';
import { readByPath } from '../forms.js';
import { allOf, pathCode } from '../phrasing.js';
import { select } from '../select.js';
import { requireField } from './required.js';

export const nestedRequired = defineDirective({
  key: 'nested_required',
  code: 'required',
  summary: 'For each path that is present, the keys that it must have.',
  schema: mapOf(listOf(TEXT, { minItems: 1 })),
  findings: SHAPE,
  parse: (setting, { entryKeys }) =>
    readByPath(setting, 'their keys', (keys) => keys.filledList('keys', (key) => key.text('a key'))).map((spec) => ({
      ...spec,
      entryKeys,
    })),
  check({ path, expected: keys, entryKeys }, context) {
    for (const holder of select(context, path)) for (const key of keys) requireField(context, holder, [key], entryKeys);
  },
  fields: ({ path, expected: keys }) => keys.map((key) => [...path, key]),
  clauses: ({ path, expected: keys }, mutators) =>
    keys.map((key, index) => ({
      code: 'required',
      target: pathText([...path, key]),
      part: key,
      keys: [index],
      needs: path,
      mutants: (context) => mutators.removeField(context, [...path, key]),
    })),
  describe: (specs) => specs.map(({ path, expected }) => `In ${pathCode(path)}, include ${allOf(expected.map(code))}.`),
});
