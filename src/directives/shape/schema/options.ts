import { show } from '../../../model/wording.js';
import type { Setting } from '../../../settings/setting.js';

/** The contract's `schemas`. */
export interface SchemaOptions {
  /** Whether a likely typo in a schema file is refused. */
  readonly strict: boolean;
  /** The start of a remote URL, and the local path that stands for it. The longest comes first. */
  readonly urls: readonly (readonly [string, string])[];
}

export const DEFAULT_SCHEMA_OPTIONS: SchemaOptions = { strict: true, urls: [] };

export function readSchemaOptions(setting: Setting): SchemaOptions {
  setting.object(['strict', 'urls']);
  const readUrl = (path: Setting): [string, string] =>
    URL.canParse(path.key)
      ? [path.key, path.text('a local path')]
      : path.refuse(`${show(path.key)} must be the start of a URL, such as https://example.com/`);
  const urls = setting.optional('urls', (map) => map.entries('an object of URLs and local paths', readUrl)) ?? [];
  return {
    strict: setting.optional('strict', (flag) => flag.boolean()) ?? true,
    urls: urls.sort(([a], [b]) => b.length - a.length),
  };
}
