import { Document } from '../../documents/document.js';
import type { Scope, World } from '../../expressions/scope.js';
import { type Glob, hasWildcards } from '../../model/glob.js';
import type { Mutant } from '../../model/mutant.js';
import { nearest } from '../../model/nearest.js';
import { code, cut, listed } from '../../model/wording.js';
import { folderOf, joinPath, nameOf } from '../../sources/paths.js';
import { defineDirective } from '../directive.js';
import { JUNK } from '../mutants/stored.js';
import { allOf } from '../phrasing.js';
import { folderIn, readFolderGlobs } from './subject.js';

interface Spec {
  readonly globs: readonly Glob[];
  readonly entryContains: readonly Glob[];
}

export const only = defineDirective({
  key: 'only',
  onlyForFolders: true,
  parse: (setting, { entryContains }): Spec[] => [{ globs: readFolderGlobs(setting), entryContains }],
  check(spec, site) {
    const { world } = site.scope;
    const folder = folderIn(site.scope, 'only').path;
    const allowed = [...new Set([...spec.entryContains, ...spec.globs].map(({ pattern }) => pattern))];
    const unused = allowed.filter((name) => !hasWildcards(name) && !world.tree.find(joinPath(folder, name)));
    for (const stray of strays(spec, world, folder, '')) {
      const near = nearest(stray, unused) ?? unused.find((name) => stemOf(name) === stemOf(stray));
      const choices =
        allowed.length > 0
          ? ` (it may hold ${listed(
              allowed.map((name) => cut(name)),
              'and',
              12,
            )})`
          : '';
      site.report({
        code: 'only',
        place: Document.folder(joinPath(folder, stray), world.limits).place,
        message: `${cut(stray, 200)} does not belong in this folder; ${near ? `rename it to ${cut(near)}, or remove it` : `remove it${choices}`}`,
      });
    }
  },
  clauses: ({ globs }) => [
    { code: 'only', target: globs.map(({ text }) => text).join(', '), mutants: ({ scope }) => littering(scope, globs) },
  ],
  describe: (specs) =>
    specs.map(
      ({ globs, entryContains }) =>
        `Put nothing in it but ${allOf([...entryContains, ...globs].map(({ text }) => code(text))) || 'dot-files'}.`,
    ),
});

function stemOf(name: string): string {
  return name.replace(/\.[^./]*$/, '').toLowerCase();
}

/** Paths from the folder. A subfolder is entered only if a glob of `only` says what it may hold. */
function* strays(spec: Spec, world: World, folder: string, below: string): Generator<string> {
  const { globs, entryContains } = spec;
  for (const entry of world.tree.list(below === '' ? folder : joinPath(folder, below)).entries.values()) {
    const name = nameOf(entry.path);
    const path = joinPath(below, name);
    const isMatchedBy = (glob: Glob): boolean =>
      glob.matches(path) && (entry.kind === 'folder' || !glob.text.endsWith('/'));
    if (name.startsWith('.') || !world.governs(entry) || [...globs, ...entryContains].some(isMatchedBy)) continue;
    const isReachedBy = (glob: Glob): boolean => entry.kind === 'folder' && glob.reachesInto(path);
    if (globs.some(isReachedBy)) yield* strays(spec, world, folder, path);
    else if (!entryContains.some(isReachedBy)) yield path;
  }
}

function littering({ file }: Scope, globs: readonly Glob[]): Mutant[] {
  const folders = ['', ...globs.map(({ pattern }) => folderOf(pattern).replace(/\*+/g, JUNK))];
  const strays = [...new Set(folders)].flatMap((folder) =>
    [`${JUNK}.${JUNK}`, JUNK, `${JUNK}/${JUNK}`].map((name) => joinPath(folder, name)),
  );
  return strays.map((stray) => [{ kind: 'create', file: joinPath(file.path, stray), text: '' }]);
}
