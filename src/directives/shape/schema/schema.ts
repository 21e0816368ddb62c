import { toText } from '../../../expressions/functions/text.js';
import { code } from '../../../model/wording.js';
import { defineDirective } from '../../directive.js';
import { recordField } from '../../select.js';
import { toViolation } from './violations.js';

export const schema = defineDirective({
  key: 'schema',
  parse: (setting, { schemas }) => [schemas.compile(setting)],
  check(compiled, site) {
    const errors = compiled.validate(site.scope.record.data);
    for (const error of errors) site.report(toViolation(error, recordField(site.scope)));
  },
  fields: ({ keys }) => keys.map((key) => [key]),
  describe: (specs) =>
    specs.map(
      ({ written }) => `Follow the JSON Schema ${typeof written === 'string' ? 'in ' : ''}${code(toText(written))}.`,
    ),
});
