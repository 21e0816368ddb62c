import { toText } from '../../../model/json.js';
import { code } from '../../../model/wording.js';
import { defineDirective } from '../../directive.js';
import { recordField } from '../../select.js';
import { schemaClauses } from './clauses.js';
import { toViolation } from './violations.js';

export const schema = defineDirective({
  key: 'schema',
  parse: (setting, { schemas }) => [schemas.compile(setting)],
  check(compiled, site) {
    const { meant, all } = compiled.validate(site.scope.record.data);
    for (const error of meant)
      site.report({ ...toViolation(error, recordField(site.scope)), parts: error === meant[0] ? all : [] });
  },
  fields: ({ keys }) => keys.map((key) => [key]),
  clauses: ({ sources }) => schemaClauses(sources),
  describe: (specs) =>
    specs.map(
      ({ written }) => `Follow the JSON Schema ${typeof written === 'string' ? 'in ' : ''}${code(toText(written))}.`,
    ),
});
