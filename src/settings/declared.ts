// A setting is declared once. The declaration reads it, words its mistakes, and gives editors its JSON Schema.

import { type DataObject, isObject, typeOf } from '../model/data.js';
import { listed } from '../model/wording.js';
import { toDouble } from '../numbers/decimal.js';
import { compare, isExact, isInteger } from '../numbers/exact.js';
import type { Setting } from './setting.js';

export type JsonSchema = Readonly<Record<string, unknown>>;
export type ValueOf<Declaration> = Declaration extends { read(setting: Setting, context: never): infer Result }
  ? Result
  : never;

/** A key of an object. `ifAbsent` is `needed`, or holds the default value. */
export interface Member<Result, Context> {
  readonly schema: JsonSchema;
  readonly read: (setting: Setting, context: Context) => Result;
  readonly description?: string;
  readonly ifAbsent?: 'needed' | { readonly value: unknown };
}

type PresentMember<Result, Context> = Member<Result, Context> & { readonly ifAbsent: object | string };
type Members = Readonly<Record<string, Member<unknown, never>>>;
type MemberValue<Key> = ValueOf<Key> | (Key extends { readonly ifAbsent: object | string } ? never : undefined);
type Values<Keys extends Members> = { readonly [Name in keyof Keys]: MemberValue<Keys[Name]> };
type ContextOf<Keys extends Members> = Keys[keyof Keys] extends Member<unknown, infer Context> ? Context : never;

/** `Context` is what reading needs besides the setting, such as the names that expressions may use. */
export class Declared<Result, Context = unknown> {
  constructor(
    readonly schema: JsonSchema,
    readonly read: (setting: Setting, context: Context) => Result,
  ) {}

  /** Checks or converts what was read. */
  map<Next, More = unknown>(
    change: (value: Result, setting: Setting, context: More) => Next,
  ): Declared<Next, Context & More> {
    return new Declared(this.schema, (setting, context) => change(this.read(setting, context), setting, context));
  }

  /** Parses the text with `parse`, whose SyntaxError becomes a mistake. */
  parsed<Next>(what: string, parse: (text: string) => Next): Declared<Next, Context> {
    return this.map((text, setting) => setting.parsed(what, String(text), parse));
  }

  /** Adds JSON Schema keywords for editors. Reading ignores them, so check the same in `map`. */
  with(keywords: JsonSchema): Declared<Result, Context> {
    return new Declared({ ...this.schema, ...keywords }, this.read);
  }

  list(items: string): Declared<Result[], Context> {
    return new Declared({ type: 'array', items: this.schema }, (list, context) =>
      list.list(items, (item) => this.read(item, context)),
    );
  }

  filledList(items: string): Declared<Result[], Context> {
    return new Declared({ type: 'array', items: this.schema, minItems: 1 }, (list, context) =>
      list.filledList(items, (item) => this.read(item, context)),
    );
  }

  /** An object whose keys are the author's own. */
  entries(wanted: string): Declared<Result[], Context> {
    return new Declared({ type: 'object', additionalProperties: this.schema }, (object, context) =>
      object.entries(wanted, (member) => this.read(member, context)),
    );
  }

  /** `other` reads data of its own JSON type. This declaration reads everything else, and so words the mistake. */
  or<Other, More>(other: Declared<Other, More>): Declared<Result | Other, Context & More> {
    const anyOf = [...((this.schema.anyOf as JsonSchema[] | undefined) ?? [this.schema]), other.schema];
    return new Declared({ anyOf }, (setting, context) => {
      const isOther =
        other.schema.const === undefined
          ? other.schema.type === typeOf(setting.data)
          : other.schema.const === setting.data;
      return (isOther ? other : this).read(setting, context);
    });
  }

  /** Declares an optional key. Editors show the description. */
  key(description: string): Member<Result, Context>;
  key(description: string, fallback: NoInfer<Result>): PresentMember<Result, Context>;
  key(description: string, value?: Result): Member<Result, Context> {
    return { schema: this.schema, read: this.read, description, ifAbsent: { value } };
  }

  neededKey(description: string): PresentMember<Result, Context> {
    return { schema: this.schema, read: this.read, description, ifAbsent: 'needed' };
  }
}

interface ObjectOptions {
  /** Completes "must be …" in a message. By default, the keys are listed. */
  readonly wanted?: string;
  readonly isFilled?: boolean;
  /** Further keys that are allowed, and not read. */
  readonly notes?: RegExp;
}

/** An object with fixed keys. */
class DeclaredObject<Keys extends Members> extends Declared<Values<Keys>, ContextOf<Keys>> {
  readonly names: readonly (keyof Keys & string)[];

  constructor(
    readonly keys: Keys,
    private readonly options: ObjectOptions,
  ) {
    super(schemaOf(keys, options), (setting, context) => {
      const values = this.members(this.checkKeys(setting), context);
      return this.names.some((name) => values[name] === undefined && keys[name]?.ifAbsent === 'needed')
        ? setting.giveUp()
        : values;
    });
    this.names = Object.keys(keys);
  }

  /** The value if no key is given. */
  get defaults(): Values<Keys> {
    return this.members(undefined);
  }

  /** Reads the declared keys from an object that may have other keys too. */
  members(setting: Setting | undefined, context?: ContextOf<Keys>): Values<Keys> {
    return Object.fromEntries(
      this.names.map((name) => [name, this.member(setting, name, context as never)]),
    ) as Values<Keys>;
  }

  /** Requires an object, and notes each unknown key. */
  checkKeys(setting: Setting): Setting {
    const { wanted = `an object with ${this.names.join(', ')}`, isFilled, notes } = this.options;
    setting.object(
      notes ? [...this.names, ...setting.memberKeys.map(String).filter((key) => notes.test(key))] : this.names,
      wanted,
    );
    if (isFilled && setting.memberKeys.length === 0)
      setting.refuse(`${setting.label} is empty; give ${listed(this.names, 'or')}`);
    return setting;
  }

  /** Reads one key by itself, for an object whose keys depend on each other. */
  member<Name extends keyof Keys & string>(
    setting: Setting | undefined,
    name: Name,
    context?: Parameters<Keys[Name]['read']>[1],
  ): MemberValue<Keys[Name]> {
    const { read, ifAbsent } = this.keys[name] as Member<MemberValue<Keys[Name]>, unknown>;
    const own = setting?.get(name);
    if (!own && ifAbsent === 'needed') setting?.note(`${setting.label} needs "${name}"`);
    const value = own?.attempt(() => read(own, context));
    return (value === undefined && typeof ifAbsent === 'object' ? ifAbsent.value : value) as MemberValue<Keys[Name]>;
  }
}

export function object<Keys extends Members>(keys: Keys, options: ObjectOptions = {}): DeclaredObject<Keys> {
  return new DeclaredObject(keys, options);
}

function schemaOf(keys: Members, { isFilled, notes }: ObjectOptions): JsonSchema {
  const properties: Record<string, JsonSchema> = {};
  // Draft-07 ignores whatever stands beside a `$ref`.
  for (const [name, { description, schema }] of Object.entries(keys))
    properties[name] = { description, ...(schema.$ref ? { allOf: [schema] } : schema) };
  const required = Object.keys(keys).filter((name) => keys[name]?.ifAbsent === 'needed');
  return {
    type: 'object',
    properties,
    additionalProperties: false,
    ...(notes && { patternProperties: { [notes.source]: {} } }),
    ...(isFilled && { minProperties: 1 }),
    ...(required.length > 0 && { required }),
  };
}

export function text(wanted = 'text'): Declared<string> {
  return new Declared({ type: 'string', minLength: 1 }, (setting) => setting.text(wanted));
}

export function choice<const Name extends string>(names: readonly Name[], what?: string): Declared<Name> {
  return new Declared({ enum: names }, (setting) => setting.choice(names, what));
}

export function anyObject(wanted: string): Declared<DataObject> {
  return new Declared({ type: 'object' }, (setting) =>
    isObject(setting.data) ? setting.data : setting.refuseType(wanted),
  );
}

/** Passes the `Setting` through, for the caller to read. */
export function unread(schema: JsonSchema): Declared<Setting> {
  return new Declared(schema, (setting) => setting);
}

export const ANY = new Declared({}, ({ data }) => data);
export const ANY_TEXT = new Declared({ type: 'string' }, (setting) =>
  typeof setting.data === 'string' ? setting.data : setting.refuseType('text'),
);
export const FLAG = new Declared({ type: 'boolean' }, (setting) =>
  typeof setting.data === 'boolean' ? setting.data : setting.refuseType('true or false'),
);
export const NUMBER = new Declared({ type: 'number' }, (setting) =>
  isExact(setting.data) ? setting.data : setting.refuseType('a number'),
);
export const POSITIVE = new Declared({ type: 'number', exclusiveMinimum: 0 }, (setting) =>
  isExact(setting.data) && compare(setting.data, 0) > 0
    ? toDouble(setting.data)
    : setting.refuseType('a number above zero'),
);
export const COUNT = new Declared({ type: 'integer', minimum: 0 }, (setting) => {
  const { data } = setting;
  return isExact(data) && isInteger(data) && compare(data, 0) >= 0
    ? toDouble(data)
    : setting.refuseType('a whole number, zero or more');
});

const NOTE = ANY.key('A note. It changes nothing.');
/** Allowed at the top of a file and in any block. */
export const NOTES = { $schema: ANY.key('For editors. It changes nothing.'), _comment: NOTE, description: NOTE };
