import { dirname, isAbsolute, relative } from 'node:path';
import { show } from '../../../model/wording.js';
import { FLAG, object, text, type ValueOf } from '../../../settings/declared.js';

/** The start of a remote URL, and the local path for that URL, rebased onto the contract's folder. */
const LOCAL_COPY = text('a local path').map((path, setting, contractFile: string): [string, string] => {
  if (!URL.canParse(setting.key))
    setting.refuse(`${show(setting.key)} must be the start of a URL, such as https://example.com/`);
  const folder = relative(dirname(contractFile), dirname(setting.file ?? contractFile)) || '.';
  return [setting.key, isAbsolute(path) ? path : `${folder}/${path}`];
});

/** The contract's `schemas`. */
export const SCHEMA_OPTIONS = object({
  strict: FLAG.key('Whether a likely typo in a schema file is refused; true unless set.', true),
  urls: LOCAL_COPY.entries('an object of URLs and local paths')
    .map((urls) => urls.sort(([a], [b]) => b.length - a.length))
    .key('For the start of a remote URL, the local path that stands for it.', []),
});

export type SchemaOptions = ValueOf<typeof SCHEMA_OPTIONS>;
