import { type Directive, defineDirective } from '../directive.js';
import { reportGoneRecords } from './checks/losses.js';
import { changeTraits, ifUnchanged, SWITCH } from './shared.js';

export function keep(): Directive {
  return defineDirective({
    key: 'keep',
    summary: 'Every record of the earlier version is still there. On a whole file, the file is.',
    ...changeTraits(),
    setting: SWITCH,
    firstPass: ifUnchanged,
    check() {},
    checkLosses: (_, lineage, context) => reportGoneRecords('keep', lineage, context),
    clauses: (_, mutators) => [
      {
        code: 'keep',
        target: 'keep',
        mutants: ({ scope }) => [mutators.removeValues([scope.record]), [{ kind: 'delete', file: scope.file.path }]],
      },
    ],
    describe: () => ['Never remove one that is there already.'],
  });
}
