import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { AnySchema, ValidateFunction } from 'ajv';
import { type Data, isObject, type Key, memberOf } from '../../../model/data.js';
import { messageOf } from '../../../model/errors.js';
import { toJson } from '../../../model/json.js';
import { cut, show } from '../../../model/wording.js';
import type { Setting } from '../../../settings/setting.js';
import type { CodeCache } from '../../../sources/code-cache.js';
import { pathFrom } from '../../../sources/paths.js';
import type { FileSource } from '../../../sources/source.js';
import { type Ajv, createAjv, type Draft, missingReference, standaloneCode } from './ajv.js';
import { meantErrors, withoutFalseStrays } from './branches.js';
import { keepValidator, recallValidator } from './cached.js';
import type { CompiledSchema, SchemaText } from './compiled.js';
import { Validation } from './exact.js';
import { readSchemaFile } from './files.js';
import { findSlips, subschemas } from './keywords.js';
import { findInvalid } from './meta.js';
import { type Originals, toPlain } from './plain.js';

interface SchemaSource extends SchemaText {
  note(keys: readonly Key[], message: string): void;
}

interface Linked {
  readonly sources: readonly SchemaSource[];
  readonly validator: ValidateFunction;
}

const DRAFT_URL = /^https?:\/\/json-schema\.org\/(?:(draft-07)|draft\/(2019-09|2020-12))\/schema#?$/;

/** Compiles the schemas of one contract. */
export class SchemaCompiler {
  /** The schema files read so far. */
  readonly files: string[] = [];
  private readonly compiled = new Map<Data, CompiledSchema>();
  private readonly originals: Originals = new WeakMap();
  /** One for each draft, since compiling a meta-schema is the costly part of checking a schema. */
  private readonly checkers = new Map<Draft, Ajv>();

  constructor(
    private readonly source: FileSource,
    private readonly contractFile: string,
    private readonly cache?: CodeCache,
  ) {}

  compile(setting: Setting): CompiledSchema {
    const schema = this.compiled.get(setting.data) ?? this.compileAnew(setting);
    this.compiled.set(setting.data, schema);
    return schema;
  }

  private compileAnew(setting: Setting): CompiledSchema {
    const top =
      typeof setting.data === 'string'
        ? this.fromFile(resolve(dirname(this.contractFile), setting.text()), setting)
        : this.inline(setting);
    const draft = draftOf(top) ?? setting.giveUp();
    const { sources, validator } = this.recall(top, setting) ?? this.linkAndKeep(top, draft, setting);
    const declared = new Set(
      sources.flatMap(({ data }) => Array.from(subschemas(data), ([schema]) => namedKeys(schema)).flat()),
    );
    return {
      written: setting.data,
      keys: namedKeys(top.data),
      sources,
      validate(data) {
        const validation = new Validation(data);
        const all = validator.call(validation, validation.plain) ? [] : (validator.errors ?? []);
        return { all, meant: all.length > 0 ? withoutFalseStrays(meantErrors(all), declared) : all };
      },
    };
  }

  private recall(top: SchemaSource, setting: Setting): Linked | undefined {
    const kept = this.cache && recallValidator(this.cache, top, (file) => readSchemaFile(this.source, file)?.text);
    return (
      kept && { validator: kept.validator, sources: [top, ...kept.files.map((file) => this.fromFile(file, setting))] }
    );
  }

  private linkAndKeep(top: SchemaSource, draft: Draft, setting: Setting): Linked {
    const sources = [top];
    const ajv = createAjv(draft, this.originals);
    const validator = this.link(ajv, sources, draft, setting);
    if (this.cache) keepValidator(this.cache, sources, () => standaloneCode(ajv, validator));
    return { sources, validator };
  }

  private inline(setting: Setting): SchemaSource {
    if (!isObject(setting.data) && typeof setting.data !== 'boolean')
      setting.refuseKind('a JSON Schema, or the path of one');
    return {
      data: toPlain(setting.data, this.originals),
      url: pathToFileURL(this.contractFile).href,
      name: '',
      text: toJson(setting.data),
      note: (keys, message) => keys.reduce((outer, key) => outer.child(key, null), setting).note(message),
    };
  }

  private fromFile(file: string, setting: Setting): SchemaSource {
    const name = cut(pathFrom(dirname(this.contractFile), file), 200);
    const document = readSchemaFile(this.source, file) ?? setting.refuse(`the schema file ${name} does not exist`);
    this.files.push(file);
    const [problem] = document.problems;
    if (problem) setting.refuse(`${name}:${problem.place.position.line}: ${problem.message}`);
    return {
      data: toPlain(document.record.data, this.originals),
      url: pathToFileURL(file).href,
      name,
      text: document.text,
      note: (keys, message) =>
        setting.note(`${name}:${document.positionAt(document.spanOf(keys).start).line}: ${message}`),
    };
  }

  /** Compiles the first source, adding to `sources` each file that a `$ref` turns out to need. */
  private link(ajv: Ajv, sources: SchemaSource[], draft: Draft, setting: Setting): ValidateFunction {
    const top = sources[0] as SchemaSource;
    for (let [next, key] = [top, top.url]; ; ) {
      if (!this.isSound(next, draft)) setting.giveUp();
      try {
        ajv.addSchema(next.data as AnySchema, key);
        return ajv.getSchema(top.url) as ValidateFunction;
      } catch (error) {
        const missing =
          missingReference(error) ??
          setting.refuse(`invalid JSON Schema: ${cut(messageOf(error).replace(/file:[^#"]*\//g, ''), 300)}`);
        key = missing.missingSchema;
        const isLoaded = key === '' || ajv.refs[key] !== undefined || ajv.schemas[key] !== undefined;
        const file = isLoaded ? undefined : localFile(key, sources);
        if (file === undefined) {
          const reference = show(missing.missingRef.replace(/^file:[^#]*\//, ''), 200);
          setting.refuse(
            `the $ref ${reference} ${isLoaded ? 'points at nothing' : 'is not a local file; checking never uses the network'}`,
          );
        }
        next = this.fromFile(file, setting);
        sources.push(next);
      }
    }
  }

  private isSound({ data, note }: SchemaSource, draft: Draft): boolean {
    const checker = this.checkers.get(draft) ?? createAjv(draft);
    this.checkers.set(draft, checker);
    const mistakes = [...findSlips(data, checker, draft), ...findInvalid(data, checker)];
    for (const { keys, message } of mistakes) note(keys, message);
    return mistakes.length === 0;
  }
}

function draftOf({ data, note }: SchemaSource): Draft | undefined {
  const url = memberOf(data, '$schema');
  if (url === undefined) return '2020-12';
  const [, old, dated] = DRAFT_URL.exec(String(url)) ?? [];
  if (!old && !dated) note(['$schema'], `"$schema" must name draft-07, 2019-09 or 2020-12, not ${show(url)}`);
  return (old ?? dated) as Draft | undefined;
}

/** A relative `$ref` under an `$id` on the web still means the file beside the schema. */
function localFile(url: string, sources: readonly SchemaSource[]): string | undefined {
  if (url.startsWith('file:///')) return fileURLToPath(url);
  for (const source of sources) {
    const id = memberOf(source.data, '$id');
    const base = new URL(typeof id === 'string' ? id : '', source.url);
    for (const [{ $ref }] of subschemas(source.data)) {
      const relative =
        typeof $ref === 'string' && !/^(?:[a-z][\w+.-]*:|\/\/|#)/i.test($ref) ? $ref.replace(/#.*/, '') : undefined;
      if (relative && isSameUrl(relative, url, base, source.url)) return fileURLToPath(new URL(relative, source.url));
    }
  }
  return undefined;
}

function isSameUrl(relative: string, missing: string, base: URL, fileUrl: string): boolean {
  return (
    relative === missing ||
    (URL.canParse(relative, base.href) && new URL(relative, base).href === new URL(missing, fileUrl).href)
  );
}

function namedKeys(schema: Data): string[] {
  const [properties, required] = [memberOf(schema, 'properties'), memberOf(schema, 'required')];
  return [
    ...(isObject(properties) ? Object.keys(properties) : []),
    ...(Array.isArray(required) ? required.map(String) : []),
  ];
}
