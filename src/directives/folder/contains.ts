import { hasWildcards } from '../../model/glob.js';
import { cut } from '../../model/wording.js';
import { expandGlob } from '../../sources/expand.js';
import { nameOf } from '../../sources/paths.js';
import { defineDirective } from '../directive.js';
import { folderIn, readFolderGlobs } from './subject.js';

export const contains = defineDirective({
  key: 'contains',
  onlyForFolders: true,
  parse(setting, { entryContains }) {
    const globs = readFolderGlobs(setting);
    entryContains.push(...globs);
    return globs;
  },
  check(glob, site) {
    const { tree, stage } = site.scope.world;
    if (stage === 'write') return;
    const { path, place } = folderIn(site.scope, 'contains');
    const found = expandGlob(tree, path, glob.pattern, (entry) => nameOf(entry.path) !== 'node_modules');
    if (found.some(({ kind }) => kind === 'folder' || !glob.text.endsWith('/'))) return;
    const name = cut(glob.text, 200);
    const message = hasWildcards(glob.text)
      ? `nothing in the folder matches ${name}; add a file that does`
      : `${name} is missing from the folder; write it`;
    site.report({ code: 'contains', place, message, coversFiles: glob });
  },
});
