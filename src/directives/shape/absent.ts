import type { Mutant } from '../../model/mutant.js';
import { EVERY_ELEMENT, isWildcard, type Path, pathText } from '../../model/path.js';
import { defineDirective, type Site } from '../directive.js';
import { readPaths } from '../forms.js';
import { adding } from '../mutants/change.js';
import { valuesAt } from '../mutants/fields.js';
import { JUNK } from '../mutants/stored.js';
import { allOf, pathCode } from '../phrasing.js';
import { follow, reachesField, recordField, reportObstacle } from '../select.js';

export const absent = defineDirective({
  key: 'absent',
  parse: readPaths,
  check(path, site) {
    for (const ending of follow(recordField(site.scope), path)) {
      const { place } = ending;
      if (reachesField(ending)) {
        site.report({ code: 'absent', fault: 'forbidden', place, message: `${place.name} must not be set; remove it` });
      } else {
        reportObstacle(site, ending);
      }
    }
  },
  fields: (path) => [path],
  clauses: (path) => [
    { code: 'absent', target: pathText(path), needs: path.slice(0, -1), mutants: (site) => addingField(site, path) },
  ],
  describe: (paths) => [`Leave out ${allOf(paths.map(pathCode))}.`],
});

/** Starts from the deepest part of the path that the record has. */
function* addingField(site: Site, path: Path): Generator<Mutant> {
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const keys = path.slice(depth).map((step) => (step === EVERY_ELEMENT ? 0 : isWildcard(step) ? JUNK : step));
    for (const holder of valuesAt(site, path.slice(0, depth))) yield adding(holder, keys, JUNK);
  }
}
