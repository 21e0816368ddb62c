import { cellType, isTextCell } from '../../documents/cells.js';
import { markAdvice } from '../../documents/decimal-mark.js';
import { whyNotJson } from '../../documents/embedded.js';
import { type Data, typeOf } from '../../model/data.js';
import { listed, typeName } from '../../model/wording.js';
import { isExact, isInteger } from '../../numbers/exact.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { parseWebUrl } from '../../prose/urls.js';
import { Declared } from '../../settings/declared.js';
import type { Setting } from '../../settings/setting.js';
import type { Directive, SchemaPart } from '../directive.js';
import { defineFieldRule } from '../field-rule.js';
import { byPath, type WithNames } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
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

const TYPE_NAMES: readonly string[] = [...new Set([...OWN_TYPES.keys(), ...TEXT_FORMATS])];

type NamedType = Type & { readonly name: string };

interface Types extends Pick<Type, 'accepts'> {
  readonly choices: readonly NamedType[];
  readonly decimal: DecimalMark | undefined;
}

const TYPE = new Declared({ enum: TYPE_NAMES }, (setting): NamedType => {
  if (setting.data === null || setting.data === 'null')
    setting.refuse('null is not a type; list the path under "nullable"');
  const name = setting.choice(TYPE_NAMES, 'type');
  const format: Type = {
    wanted: describeFormat(name),
    accepts: (data) => matchesFormat(name, data),
    advice: (data) => zoneAdvice(name, data),
  };
  return { name, ...(OWN_TYPES.get(name) ?? format) };
});

function anyOf(choices: NamedType[], _: Setting, { names: { decimal } }: WithNames): Types {
  const accepts = choices.map((type) => type.accepts).reduce((first, second) => (data) => first(data) || second(data));
  return { choices, decimal, accepts };
}

function wantedBy(choices: readonly Type[]): string[] {
  return choices.map(({ wanted }) => wanted);
}

export function types(): Directive {
  return defineFieldRule({
    key: 'types',
    summary: 'For each path, its type, or a list of types.',
    briefRank: 'types',
    setting: byPath(
      'their types',
      TYPE.map((type) => [type])
        .or(TYPE.filledList('types'))
        .map(anyOf),
    ),
    accepts: (data, { accepts }) => accepts(data),
    describeFailure({ value }, { choices, decimal }) {
      const wanted = listed(wantedBy(choices), 'or');
      const ofCell =
        isTextCell(value) && wanted.includes('number') ? markAdvice(value.data, value.place.origin, decimal) : '';
      return {
        wanted,
        parts: ['type'],
        advice: ofCell + choices.map((type) => type.advice?.(value.data) ?? '').join(''),
      };
    },
    describe: (specs) =>
      specs.map(({ path, expected: { choices } }) => `${pathCode(path)} is ${listAll(wantedBy(choices), 'or')}.`),
    jsonSchema: ({ choices }) => ({ keywords: keywordsFor(choices) }),
    cellType: ({ path, expected: { choices, decimal } }) =>
      cellType(
        path,
        choices.map(({ name }) => name),
        decimal,
      ),
    clauses: ({ path, expected: { accepts } }, mutators) => [
      {
        ...mutators.fieldClause('types', path, () => mutators.ONE_OF_EACH_TYPE.filter((data) => !accepts(data))),
        part: 'type',
      },
    ],
  });
}

/** The formats that JSON Schema itself defines, and that structured outputs take. */
const STANDARD_FORMATS = ['date', 'time', 'date-time', 'duration', 'email', 'hostname', 'ipv4', 'ipv6', 'uuid'];

function keywordsFor(expected: readonly NamedType[]): SchemaPart['keywords'] {
  const jsonTypeOf = (name: string): string =>
    /^(?:int\d|float|double)/.test(name)
      ? 'number'
      : OWN_TYPES.has(name) && name !== 'url' && name !== 'json'
        ? name
        : 'string';
  const names = expected.map(({ name }) => name);
  const format = names.length === 1 ? STANDARD_FORMATS.find((each) => each === names[0]) : undefined;
  const needsNoDescription = format !== undefined || names.every((name) => jsonTypeOf(name) === name);
  const description = needsNoDescription ? undefined : `Must be ${listed(wantedBy(expected), 'or')}.`;
  return { type: [...new Set(names.map(jsonTypeOf))], format, description };
}
