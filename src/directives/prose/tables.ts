import { tableProblems } from '../../documents/part-values.js';
import { FLAG } from '../../settings/declared.js';
import { type Directive, defineDirective } from '../directive.js';
import { proseOf } from './prose-of.js';

export function tables(): Directive {
  return defineDirective({
    key: 'tables',
    summary: 'Every table must be whole: no row too wide, too short or cut off, and a delimiter row that fits.',
    findings: { isAboutInput: true },
    setting: FLAG.map((isOn) => (isOn ? [true] : [])),
    check(_, context) {
      const section = proseOf(context.scope);
      for (const problem of [...tableProblems(section), ...tableProblems(section, section.prose.shortRows)])
        context.report(problem);
    },
    clauses: (_, mutators) => [
      {
        code: 'tables',
        target: 'whole tables',
        mutants: mutators.onProse((section) => [mutators.insertParagraph(section, '| a |\n|---|\n| b | c |')]),
      },
    ],
    describe: () => [
      'In a table, give every row as many cells as the header, leave no blank line, and write a `|` in a cell as `\\|`.',
    ],
  });
}
