import { pathText } from '../../model/path.js';
import { type CompileContext, type Directive, defineDirective, SHAPE } from '../directive.js';
import { fieldFirstPass } from '../first-pass.js';
import { PATHS } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { followPath, recordField } from '../select.js';

export function nullable(): Directive {
  return defineDirective({
    key: 'nullable',
    briefRank: 'fields',
    summary: 'Paths that may be null, in the whole entry.',
    findings: SHAPE,
    onlyPermits: true,
    setting: PATHS.map((paths, _, { nullablePaths }: CompileContext) => {
      for (const path of paths) nullablePaths.add(pathText(path));
      return paths;
    }),
    firstPass: (path) => fieldFirstPass(path, false, () => true),
    check(path, context) {
      for (const result of followPath(recordField(context.scope), path)) {
        if (result.kind === 'null' && result.rest.length === 0) context.nullable.add(result.place.id);
      }
    },
    jsonSchema: (path) => [{ path, isNullable: true }],
    fields: (path) => [path],
    clauses: () => [],
    describe: (paths) => [`${listAll(paths.map(pathCode))} may be null.`],
  });
}
