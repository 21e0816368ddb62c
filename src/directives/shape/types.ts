import { parseWebUrl } from '../../documents/prose/urls.js';
import { type Data, typeOf } from '../../model/data.js';
import { isExact, isInteger } from '../../model/number.js';
import { listed, typeName } from '../../model/wording.js';
import { either, listOf, mapOf } from '../../settings/json-schema.js';
import type { Setting } from '../../settings/setting.js';
import { defineDirective, SHAPE } from '../directive.js';
import { readByPath } from '../forms.js';
import { allOf, pathCode } from '../phrasing.js';
import { reportWrongType, select } from '../select.js';
import { describeFormat, FORMAT_NAMES, matchesFormat } from './text-formats.js';

interface Type {
  readonly wanted: string;
  accepts(data: Data): boolean;
}

const OWN_TYPES: ReadonlyMap<string, Type> = new Map([
  ...(['string', 'number', 'boolean', 'object', 'array'] as const).map((name): [string, Type] => [
    name,
    { wanted: typeName(name), accepts: (data) => typeOf(data) === name },
  ]),
  ['integer', { wanted: 'a whole number', accepts: (data) => isExact(data) && isInteger(data) }],
  [
    'url',
    { wanted: 'an http or https URL', accepts: (data) => typeof data === 'string' && parseWebUrl(data) !== undefined },
  ],
]);

export const TYPE_NAMES: readonly string[] = [...new Set([...OWN_TYPES.keys(), ...FORMAT_NAMES])];

function readType(setting: Setting): Type {
  if (setting.data === null || setting.data === 'null')
    setting.refuse('null is not a type; list the path under "nullable"');
  const name = setting.choice(TYPE_NAMES, 'type');
  return OWN_TYPES.get(name) ?? { wanted: describeFormat(name), accepts: (data) => matchesFormat(name, data) };
}

export const types = defineDirective({
  key: 'types',
  summary: 'For each path, its type, or a list of types.',
  schema: mapOf(either({ enum: TYPE_NAMES }, listOf({ enum: TYPE_NAMES }, { minItems: 1 }))),
  findings: SHAPE,
  parse: (setting) =>
    readByPath(setting, 'their types', (names) =>
      Array.isArray(names.data) ? names.filledList('types', readType) : [readType(names)],
    ),
  check({ path, expected }, context) {
    for (const field of select(context, path)) {
      if (expected.some((type) => type.accepts(field.value.data))) continue;
      reportWrongType(
        context,
        field,
        listed(
          expected.map(({ wanted }) => wanted),
          'or',
        ),
        ['type'],
      );
    }
  },
  fields: ({ path }) => [path],
  clauses: ({ path, expected }, mutators) => [
    {
      ...mutators.fieldClause('types', path, () =>
        mutators.ONE_OF_EACH_TYPE.filter((data) => !expected.some((type) => type.accepts(data))),
      ),
      part: 'type',
    },
  ],
  describe: (specs) =>
    specs.map(
      ({ path, expected }) =>
        `${pathCode(path)} is ${allOf(
          expected.map(({ wanted }) => wanted),
          'or',
        )}.`,
    ),
});
