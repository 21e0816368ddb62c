import { defineDirective } from '../directive.js';
import { readPaths } from '../forms.js';
import { allOf, pathCode } from '../phrasing.js';
import { follow, recordField, reportObstacle } from '../select.js';

export const absent = defineDirective({
  key: 'absent',
  parse: readPaths,
  check(path, site) {
    for (const ending of follow(recordField(site.scope), path)) {
      const { place } = ending;
      if (ending.kind === 'found' || (ending.kind === 'null' && ending.rest.length === 0)) {
        site.report({ code: 'absent', fault: 'forbidden', place, message: `${place.name} must not be set; remove it` });
      } else {
        reportObstacle(site, ending);
      }
    }
  },
  fields: (path) => [path],
  describe: (paths) => [`Leave out ${allOf(paths.map(pathCode))}.`],
});
