import { cellType, isTextCell } from '../../documents/cells.js';
import { markAdvice } from '../../documents/decimal-mark.js';
import { whyNotJson } from '../../documents/embedded.js';
import { type Data, typeOf } from '../../model/data.js';
import { listed, typeName } from '../../model/wording.js';
import { isExact, isInteger } from '../../numbers/exact.js';
import { parseWebUrl } from '../../prose/urls.js';
import { either, listOf, mapOf } from '../../settings/json-schema.js';
import type { Setting } from '../../settings/setting.js';
import type { SchemaPart } from '../directive.js';
import { defineDirective, SHAPE } from '../directive.js';
import { accepting } from '../first-pass.js';
import { readByPath } from '../forms.js';
import { allOf, pathCode } from '../phrasing.js';
import { reportWrongType, select } from '../select.js';
import { describeFormat, matchesFormat, TEXT_FORMATS, zoneAdvice } from './text-formats.js';

interface Type {
  readonly wanted: string;
  accepts(data: Data): boolean;
  /** Ends the message, with the likely cause. */
  advice?(data: Data): string;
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
  [
    'json',
    {
      wanted: 'text that holds JSON',
      accepts: (data) => typeof data === 'string' && whyNotJson(data) === undefined,
      advice: (data) => (typeof data === 'string' ? `, but ${whyNotJson(data)}` : ''),
    },
  ],
]);

export const TYPE_NAMES: readonly string[] = [...new Set([...OWN_TYPES.keys(), ...TEXT_FORMATS])];

function readType(setting: Setting): Type & { readonly name: string } {
  if (setting.data === null || setting.data === 'null')
    setting.refuse('null is not a type; list the path under "nullable"');
  const name = setting.choice(TYPE_NAMES, 'type');
  const format: Type = {
    wanted: describeFormat(name),
    accepts: (data) => matchesFormat(name, data),
    advice: (data) => zoneAdvice(name, data),
  };
  return { name, ...(OWN_TYPES.get(name) ?? format) };
}

export const types = defineDirective({
  key: 'types',
  briefRank: 'types',
  summary: 'For each path, its type, or a list of types.',
  schema: mapOf(either({ enum: TYPE_NAMES }, listOf({ enum: TYPE_NAMES }, { minItems: 1 }))),
  findings: SHAPE,
  parse: (setting, { names: { decimal } }) =>
    readByPath(setting, 'their types', (names) =>
      Array.isArray(names.data) ? names.filledList('types', readType) : [readType(names)],
    ).map((spec) => ({ ...spec, decimal })),
  firstPass: ({ path, expected }, mayBeNull) =>
    accepting(
      path,
      mayBeNull,
      expected.map(({ accepts }) => accepts).reduce((first, second) => (data) => first(data) || second(data)),
    ),
  check({ path, expected, decimal }, context) {
    for (const field of select(context, path)) {
      const { value } = field;
      if (expected.some((type) => type.accepts(value.data))) continue;
      const wanted = listed(
        expected.map((type) => type.wanted),
        'or',
      );
      const ofCell =
        isTextCell(value) && wanted.includes('number') ? markAdvice(value.data, value.place.origin, decimal) : '';
      reportWrongType(
        context,
        field,
        wanted,
        ['type'],
        ofCell + expected.map((type) => type.advice?.(value.data) ?? '').join(''),
      );
    }
  },
  cellType: ({ path, expected, decimal }) =>
    cellType(
      path,
      expected.map(({ name }) => name),
      decimal,
    ),
  jsonSchema: ({ path, expected }) => [{ path, keywords: keywordsFor(expected) }],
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

/** The formats that JSON Schema itself defines, and that structured outputs take. */
const STANDARD_FORMATS = ['date', 'time', 'date-time', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

function keywordsFor(expected: readonly (Type & { readonly name: string })[]): SchemaPart['keywords'] {
  const jsonTypeOf = (name: string): string =>
    /^(?:int\d|float|double)/.test(name)
      ? 'number'
      : OWN_TYPES.has(name) && name !== 'url' && name !== 'json'
        ? name
        : 'string';
  const names = expected.map(({ name }) => name);
  const format = names.length === 1 ? STANDARD_FORMATS.find((each) => each === names[0]) : undefined;
  const isSaid = format !== undefined || names.every((name) => jsonTypeOf(name) === name);
  const description = isSaid
    ? undefined
    : `Must be ${listed(
        expected.map(({ wanted }) => wanted),
        'or',
      )}.`;
  return { type: [...new Set(names.map(jsonTypeOf))], format, description };
}
