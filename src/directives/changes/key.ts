import { readsBefore } from '../../expressions/syntax.js';
import { code } from '../../model/wording.js';
import { type Directive, defineDirective } from '../directive.js';
import { SELECTION } from '../forms.js';
import { repeatMutants, unique } from '../logic/unique.js';
import { checkKey } from './checks/keys.js';

export function key(): Directive {
  return defineDirective({
    key: 'key',
    code: 'unique',
    summary:
      'An expression that tells a record from its siblings, here and in the earlier version. It must not repeat.',
    findings: unique().findings,
    isOnChanges: true,
    setting: SELECTION.map((expression, setting) => {
      if (readsBefore(expression))
        setting.refuse('"key" cannot read $before, since the key is what finds the earlier record');
      return [expression];
    }),
    pairsBy: (expression) => expression,
    check: checkKey,
    clauses: (expression, mutators) => [
      {
        code: 'unique',
        target: expression.text,
        mutants: ({ scope, lineage }) =>
          lineage?.ownerOfKey ? mutators.copyFile(scope.file.path, 1) : repeatMutants(expression, scope, mutators),
      },
    ],
    describe: (specs) => specs.map(({ text }) => `${code(text)} identifies it, and must not repeat.`),
  });
}
