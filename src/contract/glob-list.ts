import { readGlob } from '../directives/forms.js';
import type { Setting } from '../directives/setting.js';
import type { GlobList } from './contract.js';

/** Globs that also match dot-files, where a leading `!` takes paths back out. */
export function readGlobList(setting: Setting): GlobList {
  return setting.list('globs', (item) => {
    const text = item.text('a glob');
    const isNegated = /^!(?!\()/.test(text);
    return { isNegated, glob: readGlob(item, { anyDepth: true, dot: true }, isNegated ? text.slice(1) : text) };
  });
}
