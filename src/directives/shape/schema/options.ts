import { dirname, isAbsolute, relative } from 'node:path';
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

/** The paths are made to start at `contractFile`, in whichever file they are written. */
export function readSchemaOptions(setting: Setting, contractFile: string): SchemaOptions {
  setting.object(['strict', 'urls']);
  const fromContract = (path: string, file = contractFile): string =>
    isAbsolute(path) ? path : `${relative(dirname(contractFile), dirname(file)) || '.'}/${path}`;
  const readUrl = (path: Setting): [string, string] =>
    URL.canParse(path.key)
      ? [path.key, fromContract(path.text('a local path'), path.file)]
      : path.refuse(`${show(path.key)} must be the start of a URL, such as https://example.com/`);
  const urls = setting.optional('urls', (map) => map.entries('an object of URLs and local paths', readUrl)) ?? [];
  return {
    strict: setting.optional('strict', (flag) => flag.boolean()) ?? true,
    urls: urls.sort(([a], [b]) => b.length - a.length),
  };
}
