import { type Directive, defineDirective } from '../directive.js';
import { checkListAppended, checkRecordAppended } from './checks/appended.js';
import { changeTraits, ifUnchanged, SWITCH } from './shared.js';

export function appendOnly(): Directive {
  return defineDirective({
    key: 'append_only',
    summary: 'Every earlier row, line or block of prose is still there, unchanged and in order.',
    ...changeTraits('keep', 'frozen'),
    setting: SWITCH,
    firstPass: ifUnchanged,
    check: (_, context) => checkRecordAppended(context),
    checkLosses: checkListAppended,
    clauses: (_, mutators) => [
      { code: 'append_only', target: 'append_only', mutants: ({ scope }) => mutators.editsOf(scope.record) },
    ],
    describe: () => ['Only add to it. Keep what is there word for word, and in order.'],
  });
}
