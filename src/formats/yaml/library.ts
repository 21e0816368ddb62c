import type * as Yaml from 'yaml';

/** Loaded on first use, so that a run over JSON never loads the library. */
export function yaml(): typeof Yaml {
  return require('yaml') as typeof Yaml;
}
