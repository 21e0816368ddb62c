import { hasWildcards } from '../../model/glob.js';
import { code, cut } from '../../model/wording.js';
import { expandGlob } from '../../sources/expand.js';
import { defineDirective } from '../directive.js';
import { togglingFiles } from '../mutants/files.js';
import { allOf } from '../phrasing.js';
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
    const { world } = site.scope;
    if (world.stage === 'write') return;
    const { path, place } = folderIn(site.scope, 'contains');
    const found = expandGlob(
      world.tree,
      path,
      glob.pattern,
      (entry) => !(hasWildcards(glob.pattern) && world.isLeftOut(entry)),
    );
    if (found.some(({ kind }) => kind === 'folder' || !glob.text.endsWith('/'))) return;
    const name = cut(glob.text, 200);
    const message = hasWildcards(glob.text)
      ? `nothing in the folder matches ${name}; add a file that does`
      : `${name} is missing from the folder; write it`;
    site.report({ code: 'contains', place, message, coversFiles: glob });
  },
  clauses: ({ text, pattern }) => [
    {
      code: 'contains',
      target: text,
      mutants: ({ scope }) => togglingFiles({ path: scope.file.path, glob: pattern }, scope.world),
    },
  ],
  describe: (globs) => [`By the time you finish, it must hold ${allOf(globs.map(({ text }) => code(text)))}.`],
});
