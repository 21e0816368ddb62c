// Loading Ajv and compiling a schema take several times as long as all the rest of a hook's work.

import { fileURLToPath } from 'node:url';
import type { ValidateFunction } from 'ajv';
import type { CodeCache } from '../../../cache/code-cache.js';
import { countCodePoints } from '../../../model/data.js';
import { orUndefined } from '../../../util/errors.js';
import { hashOf } from '../../../util/hash.js';
import { compileRegex } from '../../../util/regex.js';
import { textFormats } from '../text-formats.js';
import type { SchemaText } from './compiled.js';
import type { SchemaOptions } from './options.js';

interface CachedValidator {
  /** The files that the schema refers to, as `[path, text, alias]`. */
  readonly files: readonly (readonly [string, string, string | undefined])[];
  readonly code: string;
}

/** The modules that Ajv's generated code may require. `equal` gets only scalars: `Validation` compares the rest. */
const RUNTIME: Readonly<Record<string, () => unknown>> = {
  'ajv/dist/runtime/equal': () => ({ default: (a: unknown, b: unknown): boolean => a === b }),
  'ajv/dist/runtime/ucs2length': () => ({ default: countCodePoints }),
  'ajv-formats/dist/formats': () => ({ fullFormats: textFormats() }),
};

function keyOf({ url, text }: SchemaText, options: SchemaOptions): [string, Buffer] {
  const source = `${url}\n${JSON.stringify(options)}\n${text}`;
  return [`schema-${hashOf(source)}`, Buffer.from(source)];
}

/** Undefined if nothing is cached, or if the schema or a file that it refers to has changed. */
export function readCachedValidator(
  cache: CodeCache,
  top: SchemaText,
  options: SchemaOptions,
  readText: (file: string) => string | undefined,
): { validator: ValidateFunction; files: CachedValidator['files'] } | undefined {
  return orUndefined(() => {
    const bytes = cache.read(...keyOf(top, options));
    const cached = bytes && (JSON.parse(bytes.toString()) as CachedValidator);
    if (!cached?.files.every(([file, text]) => readText(file) === text)) return undefined;
    const module = { exports: undefined };
    new Function('module', 'require', 'compileRegex', cached.code)(
      module,
      (name: string) => RUNTIME[name]?.(),
      (source: string) => compileRegex(source),
    );
    return { validator: module.exports as unknown as ValidateFunction, files: cached.files };
  });
}

export function cacheValidator(
  cache: CodeCache,
  [top, ...others]: readonly SchemaText[],
  options: SchemaOptions,
  generate: () => string,
): void {
  const code = cache.isUsable ? orUndefined(generate, Error) : undefined;
  // In the literals of generated code, `__proto__` would be no ordinary key.
  if (!top || code === undefined || code.includes('__proto__')) return;
  if (Array.from(code.matchAll(/require\("(.*?)"\)/g)).some(([, name = '']) => !Object.hasOwn(RUNTIME, name))) return;
  const cached: CachedValidator = {
    files: others.map(({ url, text, alias }) => [fileURLToPath(url), text, alias]),
    code,
  };
  cache.write(...keyOf(top, options), Buffer.from(JSON.stringify(cached)));
}
