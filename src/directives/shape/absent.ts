import { pathText } from '../../model/path.js';
import type { Directive } from '../directive.js';
import { defineFieldRule } from '../field-rule.js';
import { PATH } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';

export function absent(): Directive {
  return defineFieldRule({
    key: 'absent',
    summary: 'Paths that must not be set.',
    briefRank: 'fields',
    judgesPresence: true,
    judgesNull: true,
    setting: PATH.map((path) => ({ path, expected: undefined })).list('paths'),
    accepts: () => false,
    describeFailure: ({ place }) => ({ fault: 'forbidden', message: `${place.name} must not be set; remove it` }),
    describe: (specs) => [`Leave out ${listAll(specs.map(({ path }) => pathCode(path)))}.`],
    jsonSchema: () => ({ keywords: { not: {} } }),
    clauses: ({ path }, mutators) => [
      {
        code: 'absent',
        target: pathText(path),
        needs: path.slice(0, -1),
        mutants: (context) => mutators.addField(context, path),
      },
    ],
  });
}
