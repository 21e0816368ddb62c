import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ValidateFunction } from 'ajv';
import type { CodeCache } from '../../../cache/code-cache.js';
import type { Document } from '../../../documents/document.js';
import { ruleFileFor } from '../../../files/packages.js';
import { pathFrom } from '../../../files/paths.js';
import { type FileSource, targetKind } from '../../../files/source.js';
import { type Data, isObject, type Key, memberAt, memberOf, textAt } from '../../../model/data.js';
import { toJson } from '../../../model/json.js';
import { cut, show } from '../../../model/wording.js';
import type { Setting } from '../../../settings/setting.js';
import { messageOf, orUndefined } from '../../../util/errors.js';
import { type Ajv, addSchema, createAjv, missingReference, type SchemaDraft, standaloneCode } from './ajv.js';
import { relevantErrors, withoutFalseStrays } from './branches.js';
import { cacheValidator, readCachedValidator } from './cached.js';
import type { CompiledSchema, SchemaText } from './compiled.js';
import { type Dialect, dialectOf, draftFor, forAjv } from './dialects.js';
import { Validation } from './exact.js';
import { readSchemaFile } from './files.js';
import { findTypos, subschemas } from './keywords.js';
import { findInvalid } from './meta.js';
import { SCHEMA_OPTIONS } from './options.js';
import { type Originals, toPlain } from './plain.js';
import { pathsFor } from './references.js';
import { findUnsupported } from './unsupported.js';

interface SchemaSource extends SchemaText {
  readonly dialect: Dialect;
  note(keys: readonly Key[], message: string): void;
}

interface Linked {
  readonly sources: readonly SchemaSource[];
  readonly validator: ValidateFunction;
}

/** Compiles the schemas of one contract. */
export class SchemaCompiler {
  /** The schema files read so far. */
  readonly files: string[] = [];
  private readonly compiled = new Map<Data, CompiledSchema>();
  private readonly originals: Originals = new Map();
  /** One for each draft, since compiling a meta-schema is the costly part of checking a schema. */
  private readonly checkers = new Map<SchemaDraft, Ajv>();

  constructor(
    private readonly source: FileSource,
    private readonly contractFile: string,
    private readonly options = SCHEMA_OPTIONS.defaults,
    private readonly cache?: CodeCache,
  ) {}

  compile(setting: Setting): CompiledSchema {
    // The same path means another file in another contract.
    const key = typeof setting.data === 'string' ? `${setting.file}\0${setting.data}` : setting.data;
    const schema = this.compiled.get(key) ?? this.compileUncached(setting);
    this.compiled.set(key, schema);
    return schema;
  }

  private compileUncached(setting: Setting): CompiledSchema {
    const top = this.topOf(setting);
    const { sources, validator } = this.fromCache(top, setting) ?? this.linkAndCache(top, setting);
    const declared = new Set(
      sources.flatMap(({ data }) => Array.from(subschemas(data), ([schema]) => namedKeys(schema)).flat()),
    );
    return {
      written: this.relativeToContract(setting),
      keys: namedKeys(top.data),
      sources,
      validate(data) {
        const validation = new Validation(data);
        const all = validator.call(validation, validation.plain) ? [] : (validator.errors ?? []);
        return { all, relevant: all.length > 0 ? withoutFalseStrays(relevantErrors(all), declared) : all };
      },
    };
  }

  /** Rebases a path in an extended contract onto the extending contract's folder, as the brief's paths are. */
  private relativeToContract({ data, file = this.contractFile }: Setting): Data {
    if (typeof data !== 'string' || /^https?:/.test(data)) return data;
    const found = ruleFileFor(data, file, this.source);
    return file === this.contractFile && found === resolve(dirname(file), data)
      ? data
      : pathFrom(dirname(this.contractFile), found);
  }

  private topOf(setting: Setting): SchemaSource {
    const { data } = setting;
    if (typeof data !== 'string') return this.inline(data, setting);
    const file = ruleFileFor(setting.text(), setting.file ?? this.contractFile, this.source);
    return /#\/|^https?:/.test(data) && !this.source.kindOf(file)
      ? this.inline({ $ref: data }, setting)
      : this.fromFile(file, setting);
  }

  private fromCache(top: SchemaSource, setting: Setting): Linked | undefined {
    const textOf = (file: string): string | undefined => readSchemaFile(this.source, file)?.text;
    const cached = this.cache && readCachedValidator(this.cache, top, this.options, textOf);
    const others = cached?.files.map(([file, , alias]) => ({
      ...this.fromFile(file, setting, top.dialect),
      alias: alias ?? undefined,
    }));
    return cached && { validator: cached.validator, sources: [top, ...(others ?? [])] };
  }

  private linkAndCache(top: SchemaSource, setting: Setting): Linked {
    const sources = [top];
    const ajv = createAjv(draftFor(top.dialect), this.originals);
    const validator = this.link(ajv, sources, setting);
    const unsupported = findUnsupported(sources, (url) => this.schemaAt(url)?.data);
    for (const { source, keys, message } of unsupported) source.note(keys, message);
    if (unsupported.length > 0) setting.giveUp();
    if (this.cache) cacheValidator(this.cache, sources, this.options, () => standaloneCode(ajv, validator));
    return { sources, validator };
  }

  private inline(data: Data, setting: Setting): SchemaSource {
    if (!isObject(data) && typeof data !== 'boolean') setting.refuseType('a JSON Schema, or the path of one');
    const note: SchemaSource['note'] = (keys, message) =>
      keys.reduce((outer, key) => outer.child(key, null), setting).note(message);
    const url = pathToFileURL(setting.file ?? this.contractFile).href;
    return this.prepare(
      { data, url, name: '', text: toJson(data), note },
      setting,
      true,
      this.dialectOfReference(data, url),
    );
  }

  /** An inline schema that only points at a file is read in that file's draft. */
  private dialectOfReference(data: Data, base: string): Dialect | undefined {
    const url = isObject(data) && Object.keys(data).length === 1 ? textAt(data, '$ref')?.replace(/#.*/, '') : undefined;
    return this.dialectAt(url, base);
  }

  /** The draft that the local file behind a URL is written in. */
  private dialectAt(url: string | undefined, base?: string): Dialect | undefined {
    return dialectOf(memberAt(this.schemaAt(url, base)?.data, '$schema'));
  }

  private schemaAt(url: string | undefined, base = pathToFileURL(this.contractFile).href): Document | undefined {
    const file = url && orUndefined(() => this.localFile(new URL(url, base).href, []));
    const document = file ? readSchemaFile(this.source, file) : undefined;
    return document?.isReadable ? document : undefined;
  }

  private fromFile(file: string, setting: Setting, inherited?: Dialect): SchemaSource {
    const name = cut(pathFrom(dirname(this.contractFile), file), 200);
    this.files.push(file);
    const document = readSchemaFile(this.source, file) ?? setting.refuse(`the schema file ${name} does not exist`);
    const [problem] = document.problems;
    if (problem) setting.refuse(`${name}:${problem.place.position.line}: ${problem.message}`);
    const note: SchemaSource['note'] = (keys, message) =>
      setting.note(`${name}:${document.positionAt(document.spanOf(keys).start).line}: ${message}`);
    return this.prepare(
      { data: document.record.data, url: pathToFileURL(file).href, name, text: document.text, note },
      setting,
      inherited === undefined,
      inherited,
    );
  }

  private prepare(
    written: Omit<SchemaSource, 'dialect'>,
    setting: Setting,
    isTop: boolean,
    inherited: Dialect = '2020-12',
  ): SchemaSource {
    const { data, name, note } = written;
    const url = memberOf(data, '$schema');
    const dialect =
      url === undefined
        ? inherited
        : (dialectOf(url) ?? this.dialectAt(String(url)) ?? (name && !this.options.strict ? inherited : undefined));
    if (dialect)
      return {
        ...written,
        dialect,
        data: toPlain(forAjv(data, dialect, { isInline: name === '', isTop }), this.originals),
      };
    const advice = name ? '; to read it as 2020-12, set schemas: { strict: false } in the contract' : '';
    note(
      ['$schema'],
      `"$schema" must name draft-04, draft-06, draft-07, 2019-09 or 2020-12, not ${show(url ?? null)}${advice}`,
    );
    return setting.giveUp();
  }

  /** The first existing path that a URL may mean, or else the likeliest path. */
  private localFile(url: string, sources: readonly SchemaSource[]): string | undefined {
    const paths = pathsFor(url, sources, this.options, dirname(this.contractFile));
    return paths.find((path) => targetKind(this.source, path) === 'file') ?? paths[0];
  }

  /** Compiles the first source, adding to `sources` each file that a `$ref` turns out to need. */
  private link(ajv: Ajv, sources: SchemaSource[], setting: Setting): ValidateFunction {
    const top = sources[0] as SchemaSource;
    for (let next = top; ; ) {
      if (!this.checkSchema(next)) setting.giveUp();
      try {
        addSchema(ajv, next.data, next.alias ?? next.url);
        return ajv.getSchema(top.url) as ValidateFunction;
      } catch (error) {
        const missing =
          missingReference(error) ??
          setting.refuse(`invalid JSON Schema: ${cut(messageOf(error).replace(/file:[^#"]*\//g, ''), 300)}`);
        const alias = missing.missingSchema;
        const isLoaded = alias === '' || ajv.refs[alias] !== undefined || ajv.schemas[alias] !== undefined;
        const file = isLoaded ? undefined : this.localFile(alias, sources);
        if (file === undefined) {
          const reference = show(missing.missingRef.replace(/^file:[^#]*\//, ''), 200);
          const remote =
            'is not a local file, and checking never uses the network; save it, and map its URL under schemas: { urls } in the contract';
          setting.refuse(`the $ref ${reference} ${isLoaded ? 'points at nothing' : remote}`);
        }
        next = { ...this.fromFile(file, setting, top.dialect), alias };
        sources.push(next);
      }
    }
  }

  /** Notes each mistake in the schema. True if there are none. */
  private checkSchema({ data, name, dialect, note }: SchemaSource): boolean {
    const draft = draftFor(dialect);
    const checker = this.checkers.get(draft) ?? createAjv(draft);
    this.checkers.set(draft, checker);
    const strictness = name === '' ? 'inline' : this.options.strict ? 'file' : 'lenient';
    const mistakes = [...findTypos(data, checker, draft, strictness), ...findInvalid(data, checker)];
    for (const { keys, message } of mistakes) note(keys, message);
    return mistakes.length === 0;
  }
}

function namedKeys(schema: Data): string[] {
  const [properties, required] = [memberOf(schema, 'properties'), memberOf(schema, 'required')];
  return [
    ...(isObject(properties) ? Object.keys(properties) : []),
    ...(Array.isArray(required) ? required.map(String) : []),
  ];
}
