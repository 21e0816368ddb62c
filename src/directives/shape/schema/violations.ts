import { type Data, type DataType, identityOf, isObject, type Key } from '../../../model/data.js';
import { toJson } from '../../../model/json.js';
import { cut, describe, listed, show, typeName } from '../../../model/wording.js';
import { describeBounds } from '../../bounds.js';
import type { Violation } from '../../context.js';
import type { Field } from '../../select.js';
import { describeStray } from '../allowed.js';
import { describeChoices } from '../enums.js';
import { describeLength } from '../lengths.js';
import { describeMissing } from '../required.js';
import { describeFormat, zoneAdvice } from '../text-formats.js';
import type { SchemaError } from './ajv.js';
import { choicesOf } from './branches.js';
import { pointerKeys } from './plain.js';

type Wording = (error: SchemaError, field: Field) => Partial<Violation> & { readonly message: string };

const COMPARISONS: Readonly<Record<string, string>> = { '<=': 'at most', '>=': 'at least', '<': 'below', '>': 'above' };

function memberField({ value, place }: Field, key: Key): Field {
  const member = value.member(key);
  return { value: member ?? value, place: member?.place ?? place.child(key) };
}

function propertiesOf({ parentSchema }: SchemaError): string[] {
  return isObject(parentSchema?.properties) ? Object.keys(parentSchema.properties) : [];
}

function must({ value, place }: Field, demand: string): { message: string } {
  return { message: `${place.name} is ${show(value.data)}; it must ${demand}` };
}

const missing: Wording = (error, field) => {
  const { missingProperty: key, property } = error.params;
  const place = field.place.child(key);
  const message = describeMissing({ place, holder: field.value, key, rest: [] }, new Set(propertiesOf(error)));
  return { place, fault: 'missing', message: property ? `${message} (as ${cut(property)} is set)` : message };
};

const stray: Wording = (error, field) => {
  const place = memberField(field, error.params.additionalProperty ?? error.params.unevaluatedProperty).place.keyPlace;
  const keys = error.keyword === 'additionalProperties' ? propertiesOf(error) : [];
  return { place, fault: 'forbidden', message: describeStray(place, field.value, keys) };
};

const choice: Wording = (error, field) => {
  const distinct = new Map((choicesOf(error) as Data[]).map((data) => [identityOf(data), data]));
  return { message: describeChoices(field, [...distinct.values()]) };
};

const bound: Wording = ({ params }, field) => must(field, `be ${COMPARISONS[params.comparison]} ${params.limit}`);
const tooShort: Wording = ({ params }, field) => ({
  message: describeLength(field, { min: params.limit, max: undefined }),
});
const tooLong: Wording = ({ params }, field) => ({
  message: describeLength(field, { min: undefined, max: params.limit }),
});

function everyKeyword(keywords: string, wording: Wording): Record<string, Wording> {
  return Object.fromEntries(keywords.split(' ').map((keyword) => [keyword, wording]));
}

const WORDINGS: Readonly<Record<string, Wording>> = {
  ...everyKeyword('required dependentRequired dependencies', missing),
  ...everyKeyword('additionalProperties unevaluatedProperties', stray),
  ...everyKeyword('const enum', choice),
  ...everyKeyword('minimum maximum exclusiveMinimum exclusiveMaximum', bound),
  ...everyKeyword('minLength minItems minProperties', tooShort),
  ...everyKeyword('maxLength maxItems maxProperties items additionalItems unevaluatedItems', tooLong),
  type({ params }, { value, place }) {
    const names = [params.type]
      .flat()
      .map((type: DataType | 'integer') => (type === 'integer' ? 'a whole number' : typeName(type)));
    return {
      fault: value.data === null ? 'null' : 'type',
      message: `${place.name} is ${describe(value.data)}; it must be ${listed(names, 'or')}`,
    };
  },
  format: ({ params }, field) =>
    must(field, `be ${describeFormat(params.format)}${zoneAdvice(params.format, field.value.data)}`),
  pattern: ({ params }, field) => must(field, `match /${params.pattern}/`),
  multipleOf: ({ schema }, field) => must(field, `be a multiple of ${show(schema as Data)}`),
  not: ({ schema }, field) => must(field, `not match the schema ${show(schema as Data, 160)}`),
  oneOf: ({ params }, field) =>
    must(
      field,
      `match exactly one branch of oneOf, but matches ${params.passingSchemas ? `branches ${listed(params.passingSchemas.flat(9).map((index: number) => String(index + 1)))}` : 'none'}`,
    ),
  'false schema': (_, { place }) => ({ fault: 'forbidden', message: `${place.name} is not allowed; remove it` }),
  contains({ params, schema }, { place }) {
    const count = describeBounds({ min: params.minContains, max: params.maxContains });
    return {
      message: `${place.name} must have ${count} of its elements matching the schema ${show(schema as Data, 160)}`,
    };
  },
  uniqueItems({ params }, field) {
    const [first, again] = [
      memberField(field, Math.min(params.i, params.j)),
      memberField(field, Math.max(params.i, params.j)),
    ];
    return {
      place: again.place,
      message: `${again.place.name} repeats ${first.place.name}, ${show(first.value.data)}; remove or change it`,
    };
  },
  propertyNames({ params, schema }, field) {
    const { place } = memberField(field, params.propertyName);
    return {
      place,
      message: `the key ${show(params.propertyName)} must match the schema ${show(schema as Data, 160)}; rename it`,
    };
  },
};

/** Words one of Ajv's errors as the directives would, at the field that must change. */
export function toViolation(error: SchemaError, record: Field): Violation {
  const field = pointerKeys(error.instancePath, record.value.data).reduce(memberField, record);
  const worded: ReturnType<Wording> =
    WORDINGS[error.keyword]?.(error, field) ??
    must(field, cut(error.message ?? '', 200).replace(/^(?:must|should) /, ''));
  const { alternatives } = error.params;
  const aside = alternatives ? ` (or match another of ${show(alternatives, 160)})` : '';
  // The place identifies a missing or stray key, so the rest of `required` or `properties` stays out of the target.
  const isOnMember = worded.place !== undefined;
  const target = isOnMember ? error.keyword : `${error.keyword} ${toJson((error.schema ?? null) as Data)}`;
  const value = isOnMember ? undefined : field.value.data;
  return { code: 'schema', place: field.place, target, value, ...worded, message: worded.message + aside };
}
