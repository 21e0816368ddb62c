import { expandGlob } from '../../files/expand.js';
import { SkipRule, WAITS_FOR_FINISH } from '../../model/skip.js';
import { code, cut } from '../../model/wording.js';
import { hasWildcards } from '../../util/glob.js';
import { type CompileContext, type Directive, defineDirective } from '../directive.js';
import { listAll } from '../phrasing.js';
import { FOLDER_GLOBS, folderIn } from './folder-of.js';

export function contains(): Directive {
  return defineDirective({
    key: 'contains',
    summary: 'Globs that must each match something in the folder, by the finish.',
    onlyForFolders: true,
    setting: FOLDER_GLOBS.map((globs, _, { entryContains }: CompileContext) => {
      entryContains.push(...globs);
      return globs;
    }),
    check(glob, context) {
      const { environment } = context.scope;
      if (environment.stage === 'write') throw new SkipRule(WAITS_FOR_FINISH);
      const { path, place } = folderIn(context.scope, 'contains');
      const found = expandGlob(
        environment.tree,
        path,
        glob.pattern,
        (entry) => !(hasWildcards(glob.pattern) && environment.isLeftOut(entry)),
      );
      if (found.some(({ kind }) => kind === 'folder' || !glob.text.endsWith('/'))) return;
      const name = cut(glob.text, 200);
      const message = hasWildcards(glob.text)
        ? `nothing in the folder matches ${name}; add a file that does`
        : `${name} is missing from the folder; write it`;
      context.report({ code: 'contains', place, target: glob.pattern, message, coversFiles: glob });
    },
    clauses: ({ text, pattern }, mutators) => [
      {
        code: 'contains',
        target: text,
        mutants: ({ scope }) => mutators.toggleFiles({ path: scope.file.path, glob: pattern }, scope.environment),
      },
    ],
    describe: (globs) => [`By the time you finish, it must hold ${listAll(globs.map(({ text }) => code(text)))}.`],
  });
}
