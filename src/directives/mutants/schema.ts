import { type Data, type DataObject, isObject, type Key, memberOf, typeOf } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { type Mutant, withField } from '../../model/mutant.js';
import type { Value } from '../../model/value.js';
import { add, type Exact, multiply, round } from '../../numbers/exact.js';
import { distinctBy } from '../../util/collections.js';
import { compileRegex } from '../../util/regex.js';
import type { Clause, RuleContext } from '../context.js';
import type { SchemaError } from '../shape/schema/ajv.js';
import type { SchemaText } from '../shape/schema/compiled.js';
import { TEXT_FORMATS } from '../shape/text-formats.js';
import { addMember, removeValue, setValue } from './change.js';
import { samplesOf } from './regex.js';
import { innerSchemas, prefixLength, SchemaGraph, type SchemaNode } from './schema-graph.js';
import { JUNK } from './stored.js';
import { notMatching, ONE_OF_EACH_TYPE, valuesOutside, withLength } from './wrong-values.js';

/** A keyword or a required key of a schema object. */
interface Constraint {
  /** The constraint's path within the schema object. */
  readonly keys: readonly Key[];
  /** Whether an error of the schema object belongs to this constraint. By default, the error's keyword decides. */
  readonly owns?: (error: SchemaError) => boolean;
  readonly whyImpossible?: string;
  mutants(value: Value): Iterable<Mutant>;
}

type WrongData = (data: Data, written: Data, schema: DataObject) => readonly (Data | undefined)[];

const FORMATS_THAT_ACCEPT_ALL = ['password', 'binary', 'float', 'double'];

/** Numbers at and beyond the limit, including a whole number for a field that must be an integer. */
function beyond(direction: 1 | -1): WrongData {
  return (_, limit) => [
    limit,
    add(limit as Exact, direction / 1000),
    add(round(limit as Exact, 0, direction > 0 ? 'floor' : 'ceil'), direction),
  ];
}

function resized(step: number, empty: Data): WrongData {
  return (data, limit) => [withLength(typeOf(data) === typeOf(empty) ? data : empty, Number(limit) + step)];
}

const withStrayKey: WrongData = (data) => [JUNK, 'Z 9!', ''].map((key) => withField(data, [key], JUNK));

const withStrayElement: WrongData = (data, _, schema) => {
  const list = Array.isArray(data) ? data : [];
  return [withLength(list, Math.max(list.length, prefixLength(schema)) + 1)];
};

/** For each keyword that is one constraint, data that should break the constraint. */
const WRONG_DATA: Readonly<Record<string, WrongData>> = {
  type: () => [...ONE_OF_EACH_TYPE, null],
  enum: (data, choices) => valuesOutside(choices as Data[], data),
  const: (data, only) => valuesOutside([only], data),
  minimum: beyond(-1),
  maximum: beyond(1),
  exclusiveMinimum: beyond(-1),
  exclusiveMaximum: beyond(1),
  multipleOf: (_, unit) => [multiply(unit as Exact, 1.5), 1],
  minLength: resized(-1, ''),
  maxLength: resized(1, ''),
  minItems: resized(-1, []),
  maxItems: resized(1, []),
  minProperties: resized(-1, {}),
  maxProperties: resized(1, {}),
  pattern: (data, pattern) => notMatching(compileRegex(String(pattern)), data),
  format: () => [`${JUNK} (%{`, 0.5],
  ...Object.fromEntries(
    ['formatMinimum', 'formatMaximum', 'formatExclusiveMinimum', 'formatExclusiveMaximum'].map(
      (keyword): [string, WrongData] => [
        keyword,
        (_, limit) => ['0001', '9999'].map((year) => String(limit).replace(/^\d{4}/, year)),
      ],
    ),
  ),
  uniqueItems: (data) => [Array.isArray(data) && data.length > 0 ? [...data, data[0] as Data] : [JUNK, JUNK]],
  contains: (data, _, { maxContains }) => [
    [],
    Array.isArray(data) && maxContains !== undefined
      ? withLength(data, data.length * (Number(maxContains) + 1))
      : undefined,
  ],
  propertyNames: (data, names) =>
    [JUNK, 'Z 9!', '', JUNK.repeat(400), ...examplesOf(memberOf(names, 'not') ?? null, '')].map((key) =>
      withField(data, [toText(key)], JUNK),
    ),
  not: (data, refused) => [...examplesOf(refused, data), ...ONE_OF_EACH_TYPE, null, ''],
  additionalProperties: withStrayKey,
  unevaluatedProperties: withStrayKey,
  items: withStrayElement,
  additionalItems: withStrayElement,
  unevaluatedItems: withStrayElement,
};

/** Data that the schema is likely to accept, as near to `like` as can be. */
function examplesOf(schema: Data, like: Data): Data[] {
  if (!isObject(schema)) return [];
  const { pattern, required, enum: choices } = schema;
  const withKeys = (Array.isArray(required) ? required : []).reduce<Data>(
    (data, key) => withField(data, [String(key)], memberOf(data, String(key)) ?? JUNK),
    like,
  );
  const withValues = innerSchemas(schema, 'properties').reduce<Data>(
    (data, [key = '', inner]) => withField(data, [key], examplesOf(inner, memberOf(data, key) ?? JUNK)[0]),
    withKeys,
  );
  return [
    ...(Array.isArray(choices) ? choices : []),
    ...[schema.const, schema.minimum, schema.maximum, schema.multipleOf].filter((data) => data !== undefined),
    ...(typeof pattern === 'string' ? samplesOf(compileRegex(pattern)) : []),
    ...['anyOf', 'oneOf', 'allOf'].flatMap((keyword) =>
      innerSchemas(schema, keyword).flatMap(([, inner]) => examplesOf(inner, like)),
    ),
    withValues,
  ];
}

/** Whether the keyword can fail by itself, and not only through its subschemas. */
function isConstraint(keyword: string, written: Data): boolean {
  if (/^(?:additional|unevaluated)|^items$/.test(keyword)) return written === false;
  if (keyword === 'format')
    return TEXT_FORMATS.includes(String(written)) && !FORMATS_THAT_ACCEPT_ALL.includes(String(written));
  return Object.hasOwn(WRONG_DATA, keyword) && (keyword !== 'uniqueItems' || written === true);
}

function* withoutKey(value: Value, key: string, cause?: string): Generator<Mutant> {
  const member = value.member(key);
  const needed = cause === undefined || value.member(cause) ? [] : addMember(value, [cause], JUNK);
  yield [...needed, ...(member ? removeValue(member) : [])];
  // Another branch may accept the remaining keys, so try an empty object too.
  if (cause === undefined) yield setValue(value, {});
}

function* constraintsOf(schema: DataObject): Generator<Constraint> {
  const missingKeys = (keys: Data, from: Key[], cause?: string): Constraint[] =>
    (Array.isArray(keys) ? keys : []).map(String).map((key) => ({
      keys: [...from, key],
      owns: ({ keyword, params }) => keyword === from[0] && params.missingProperty === key && params.property === cause,
      mutants: (value) => withoutKey(value, key, cause),
    }));
  for (const [keyword, written] of Object.entries(schema)) {
    if (keyword === 'required') yield* missingKeys(written, [keyword]);
    if ((keyword === 'dependentRequired' || keyword === 'dependencies') && isObject(written))
      for (const [cause, keys] of Object.entries(written)) yield* missingKeys(keys, [keyword, cause], cause);
    if (keyword === 'contentSchema') {
      const whyImpossible =
        'by the specification, contentSchema checks nothing; to check what a text holds, put its schema under each: json(field)';
      yield { keys: [keyword], whyImpossible, mutants: () => [] };
    }
    if (!isConstraint(keyword, written)) continue;
    const mutants = (value: Value): Mutant[] =>
      (WRONG_DATA[keyword] as WrongData)(value.data, written, schema).map((data) =>
        data === undefined ? [] : setValue(value, data),
      );
    yield { keys: [keyword], mutants };
  }
}

/** Ajv gives no parent for a `false` schema, so its errors are matched by the end of their schema path. */
function* falseSchemasOf(schema: DataObject): Generator<Constraint> {
  const ownsAt =
    (end: string) =>
    (error: SchemaError): boolean =>
      error.keyword === 'false schema' && decodeURIComponent(error.schemaPath).endsWith(`/${end}/false schema`);
  for (const [key = '', inner] of innerSchemas(schema, 'properties')) {
    if (inner === false)
      yield {
        keys: ['properties', key],
        owns: ownsAt(pointerTo(['properties', key])),
        mutants: (value) => [addMember(value, [key], JUNK)],
      };
  }
  if (schema.items === false && prefixLength(schema) === 0)
    yield { keys: ['items'], owns: ownsAt('items'), mutants: (value) => [setValue(value, [JUNK])] };
}

function pointerTo(keys: readonly Key[]): string {
  return keys.map((key) => String(key).replaceAll('~', '~0').replaceAll('/', '~1')).join('/');
}

/** `maxLength` beside `type: number` fails only on text, which is reported for its type alone. */
function isOnWrongType({ keyword, parentSchema, instancePath }: SchemaError, all: readonly SchemaError[]): boolean {
  const isTypeError = (other: SchemaError): boolean =>
    other.keyword === 'type' && other.parentSchema === parentSchema && other.instancePath === instancePath;
  return keyword !== 'type' && all.some(isTypeError);
}

/** One clause for each keyword that is a constraint, and for each required key. */
export function schemaClauses(texts: readonly SchemaText[]): Clause[] {
  const graph = new SchemaGraph(texts);
  const applied = new WeakMap<RuleContext, Map<SchemaNode, Value[]>>();
  const valuesOf = (node: SchemaNode, context: RuleContext): Value[] => {
    const applications = applied.get(context) ?? graph.applications(context.scope.record);
    applied.set(context, applications);
    return applications.get(node) ?? [];
  };
  return graph.reachable.flatMap((node) => {
    const { schema, text } = node;
    const falseSchemas = [...falseSchemasOf(schema)];
    const constraints = distinctBy([...falseSchemas, ...constraintsOf(schema)], ({ keys }) => pointerTo(keys));
    return constraints.map((constraint): Clause => {
      const keys = [...node.keys, ...constraint.keys];
      const owns = constraint.owns ?? (({ keyword }): boolean => keyword === constraint.keys[0]);
      return {
        code: 'schema',
        target: `${text.name}#/${pointerTo(keys)}`,
        part: (error, all) =>
          (falseSchemas.includes(constraint) || (error as SchemaError).parentSchema === schema) &&
          owns(error as SchemaError) &&
          !isOnWrongType(error as SchemaError, all as SchemaError[]),
        whyImpossible: constraint.whyImpossible,
        keys: text.name === '' ? keys : [],
        *mutants(context) {
          for (const value of valuesOf(node, context)) yield* constraint.mutants(value);
        },
      };
    });
  });
}
