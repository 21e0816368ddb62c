import { Document } from '../../documents/document.js';
import type { Environment, Scope } from '../../expressions/scope.js';
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import type { TreeEntry } from '../../files/tree.js';
import type { Mutant } from '../../model/mutant.js';
import { code, cut, listed } from '../../model/wording.js';
import { type Glob, hasWildcards } from '../../util/glob.js';
import { nearest } from '../../util/nearest.js';
import { type CompileContext, type Directive, defineDirective } from '../directive.js';
import type { Mutators } from '../mutants/index.js';
import { listAll } from '../phrasing.js';
import { FOLDER_GLOBS, folderIn } from './folder-of.js';

interface Spec {
  readonly globs: readonly Glob[];
  readonly entryContains: readonly Glob[];
}

export function only(): Directive {
  return defineDirective({
    key: 'only',
    summary: 'Globs of all else that the folder may hold.',
    findings: { isNeverHidden: true, isAboutPresence: true },
    onlyForFolders: true,
    setting: FOLDER_GLOBS.map((globs, _, { entryContains }: CompileContext): Spec[] => [{ globs, entryContains }]),
    check(spec, context) {
      const { environment } = context.scope;
      const folder = folderIn(context.scope, 'only').path;
      const allowed = [...new Set([...spec.entryContains, ...spec.globs].map(({ pattern }) => pattern))];
      const unused = allowed.filter((name) => !hasWildcards(name) && !environment.tree.find(joinPath(folder, name)));
      for (const stray of strays(spec, environment, folder)) {
        const near = nearest(stray, unused) ?? unused.find((name) => stemOf(name) === stemOf(stray));
        const names = allowed.map((name) => cut(name));
        const choices = names.length > 0 ? ` (it may hold ${listed(names, 'and', 12)})` : '';
        context.report({
          code: 'only',
          place: Document.folder(joinPath(folder, stray), environment.limits).place,
          message: `${cut(stray, 200)} does not belong in this folder; ${near ? `rename it to ${cut(near)}, or remove it` : `remove it${choices}`}`,
        });
      }
    },
    clauses: ({ globs }, mutators) => [
      {
        code: 'only',
        target: globs.map(({ text }) => text).join(', '),
        mutants: ({ scope }) => strayFileMutants(scope, globs, mutators),
      },
    ],
    describe: (specs) =>
      specs.map(
        ({ globs, entryContains }) =>
          `Put nothing in it but ${listAll([...entryContains, ...globs].map(({ text }) => code(text))) || 'dot-files'}.`,
      ),
  });
}

function stemOf(name: string): string {
  return name.replace(/\.[^./]*$/, '').toLowerCase();
}

/** Paths from `folder`. A subfolder is entered only if a glob of `only` reaches into it. */
function strays({ globs, entryContains }: Spec, environment: Environment, folder: string): string[] {
  const nameInFolder = ({ path }: TreeEntry): string => (folder === '' ? path : path.slice(folder.length + 1));
  const isAllowed = (entry: TreeEntry): boolean =>
    nameOf(entry.path).startsWith('.') ||
    !environment.governs(entry) ||
    [...globs, ...entryContains].some(
      (glob) => glob.matches(nameInFolder(entry)) && (entry.kind === 'folder' || !glob.text.endsWith('/')),
    );
  const isReached = (entry: TreeEntry, by: readonly Glob[]): boolean =>
    entry.kind === 'folder' && by.some((glob) => glob.reachesInto(nameInFolder(entry)));
  return environment.tree
    .below(folder, (entry) => !isAllowed(entry) && isReached(entry, globs))
    .filter((entry) => !isAllowed(entry) && !isReached(entry, [...globs, ...entryContains]))
    .map(nameInFolder);
}

function strayFileMutants({ file }: Scope, globs: readonly Glob[], mutators: Mutators): Mutant[] {
  const folders = ['', ...globs.map(({ pattern }) => folderOf(pattern).replace(/\*+/g, mutators.JUNK))];
  const strays = [...new Set(folders)].flatMap((folder) =>
    [`${mutators.JUNK}.${mutators.JUNK}`, mutators.JUNK, `${mutators.JUNK}/${mutators.JUNK}`].map((name) =>
      joinPath(folder, name),
    ),
  );
  return strays.map((stray) => [{ kind: 'create', file: joinPath(file.path, stray), text: '' }]);
}
