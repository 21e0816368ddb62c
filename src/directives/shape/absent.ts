import type { Mutant } from '../../model/mutant.js';
import { EVERY_ELEMENT, isWildcard, type Path, pathText } from '../../model/path.js';
import { TEXTS } from '../../settings/json-schema.js';
import type { RuleContext } from '../context.js';
import { defineDirective, SHAPE } from '../directive.js';
import { everyField, onRecord } from '../first-pass.js';
import { readPaths } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { allOf, pathCode } from '../phrasing.js';
import { follow, reachesField, recordField, reportObstacle, valuesAt } from '../select.js';

export const absent = defineDirective({
  key: 'absent',
  judgesPresence: true,
  briefRank: 'fields',
  summary: 'Paths that must not be set.',
  schema: TEXTS,
  findings: SHAPE,
  parse: readPaths,
  firstPass: (path) => onRecord(everyField(path, () => false, true)),
  check(path, context) {
    for (const result of follow(recordField(context.scope), path)) {
      const { place } = result;
      if (reachesField(result)) {
        context.report({
          code: 'absent',
          fault: 'forbidden',
          place,
          message: `${place.name} must not be set; remove it`,
        });
      } else {
        reportObstacle(context, result);
      }
    }
  },
  jsonSchema: (path) => (path.length > 0 ? [{ path, keywords: { not: {} } }] : []),
  fields: (path) => [path],
  clauses: (path, mutators) => [
    {
      code: 'absent',
      target: pathText(path),
      needs: path.slice(0, -1),
      mutants: (context) => addingField(context, path, mutators),
    },
  ],
  describe: (paths) => [`Leave out ${allOf(paths.map(pathCode))}.`],
});

/** Starts from the deepest part of the path that the record has. */
function* addingField(context: RuleContext, path: Path, mutators: Mutators): Generator<Mutant> {
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const keys = path
      .slice(depth)
      .map((step) => (step === EVERY_ELEMENT ? 0 : isWildcard(step) ? mutators.JUNK : step));
    for (const holder of valuesAt(context, path.slice(0, depth))) yield mutators.addMember(holder, keys, mutators.JUNK);
  }
}
