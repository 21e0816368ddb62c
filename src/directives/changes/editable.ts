import { type Directive, defineDirective } from '../directive.js';
import { PATHS } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { checkEditable } from './checks/fields.js';
import { changeTraits, ifUnchanged } from './shared.js';

export function editable(): Directive {
  return defineDirective({
    key: 'editable',
    summary: 'The only paths that may change, appear or go in a record that was there before.',
    ...changeTraits('frozen'),
    judgesPresence: true,
    setting: PATHS.map((paths, setting) => {
      if (paths.some(({ length }) => length === 0)) setting.refuse('with $ in "editable", everything may change');
      return [paths];
    }),
    fields: (paths) => paths,
    firstPass: ifUnchanged,
    check: checkEditable,
    clauses: (_, mutators) => [
      { code: 'editable', target: 'editable', mutants: ({ scope }) => mutators.editsOf(scope.record) },
    ],
    describe: (specs) =>
      specs.map((paths) =>
        paths.length > 0
          ? `In one that is there already, change nothing but ${listAll(paths.map(pathCode))}.`
          : 'Change no field of one that is there already.',
      ),
  });
}
