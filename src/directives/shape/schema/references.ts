import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { memberOf } from '../../../model/data.js';
import { decodeUrl } from '../../../prose/link-path.js';
import type { SchemaText } from './compiled.js';
import { subschemas } from './keywords.js';
import type { SchemaOptions } from './options.js';

/** The local paths that a `$ref` may mean, likeliest first. None for a remote URL that the contract does not map. */
export function pathsFor(
  url: string,
  sources: readonly SchemaText[],
  { urls }: SchemaOptions,
  folder: string,
): string[] {
  const mapped = urls
    .filter(([start]) => url.startsWith(start))
    .map(([start, path]) =>
      resolve(folder, path + (start.endsWith('/') ? '/' : '') + decodeUrl(url.slice(start.length))),
    );
  const paths = url.startsWith('file:///') ? [fileURLToPath(url)] : [...mapped, ...besideReferrer(url, sources)];
  return paths.flatMap((path) => ['', '.json', '.yaml', '.yml'].map((ending) => path + ending));
}

/** A relative `$ref` under an `$id` on the web still means the file beside the schema. */
function* besideReferrer(url: string, sources: readonly SchemaText[]): Generator<string> {
  for (const source of sources) {
    const id = memberOf(source.data, '$id');
    const base = typeof id === 'string' && URL.canParse(id, source.url) ? new URL(id, source.url).href : source.url;
    for (const [{ $ref }] of subschemas(source.data)) {
      const relative =
        typeof $ref === 'string' && !/^(?:[a-z][\w+.-]*:|\/\/|#)/i.test($ref) ? $ref.replace(/#.*/, '') : undefined;
      if (relative && isSameUrl(relative, url, base, source.url)) yield fileURLToPath(new URL(relative, source.url));
    }
  }
}

function isSameUrl(relative: string, missing: string, base: string, fileUrl: string): boolean {
  return (
    relative === missing ||
    (URL.canParse(relative, base) && new URL(relative, base).href === new URL(missing, fileUrl).href)
  );
}
