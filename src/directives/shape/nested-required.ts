import { pathText } from '../../model/path.js';
import { code } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readByPath } from '../forms.js';
import { removingField } from '../mutants/fields.js';
import { allOf, pathCode } from '../phrasing.js';
import { select } from '../select.js';
import { requireField } from './required.js';

export const nestedRequired = defineDirective({
  key: 'nested_required',
  parse: (setting, { entryKeys }) =>
    readByPath(setting, 'their keys', (keys) => keys.filledList('keys', (key) => key.text('a key'))).map((spec) => ({
      ...spec,
      entryKeys,
    })),
  check({ path, expected: keys, entryKeys }, site) {
    for (const holder of select(site, path)) for (const key of keys) requireField(site, holder, [key], entryKeys);
  },
  fields: ({ path, expected: keys }) => keys.map((key) => [...path, key]),
  clauses: ({ path, expected: keys }) =>
    keys.map((key, index) => ({
      code: 'required',
      target: pathText([...path, key]),
      part: key,
      keys: [index],
      needs: path,
      mutants: (site) => removingField(site, [...path, key]),
    })),
  describe: (specs) => specs.map(({ path, expected }) => `In ${pathCode(path)}, include ${allOf(expected.map(code))}.`),
});
