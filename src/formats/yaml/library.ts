import type * as Yaml from 'yaml';

/** Loaded on first use, so that a run over JSON never pays for it. */
export function yaml(): typeof Yaml {
  return require('yaml') as typeof Yaml;
}
