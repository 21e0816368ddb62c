import { defineDirective } from '../directive.js';
import { readPaths } from '../forms.js';
import { allOf, pathCode } from '../phrasing.js';
import { follow, isPlainlySet, recordField } from '../select.js';

export const nullable = defineDirective({
  key: 'nullable',
  onlyPermits: true,
  parse: readPaths,
  check(path, site) {
    if (isPlainlySet(site.scope.record, path)) return;
    for (const ending of follow(recordField(site.scope), path)) {
      if (ending.kind === 'null' && ending.rest.length === 0) site.nullable.add(ending.place.id);
    }
  },
  fields: (path) => [path],
  clauses: () => [],
  describe: (paths) => [`${allOf(paths.map(pathCode))} may be null.`],
});
