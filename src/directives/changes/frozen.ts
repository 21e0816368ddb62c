import { type Path, pathText } from '../../model/path.js';
import { type Directive, defineDirective } from '../directive.js';
import { PATHS } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { valuesAt } from '../select.js';
import { checkFrozen } from './checks/fields.js';
import { reportGoneRecords } from './checks/losses.js';
import { changeTraits, ifUnchanged, SWITCH } from './shared.js';

/** The empty path stands for the whole record. */
const WHOLE: Path = [];

export function frozen(): Directive {
  return defineDirective({
    key: 'frozen',
    summary: 'Paths whose value may not change or go, once it is set. true freezes the whole record or section.',
    ...changeTraits('keep'),
    setting: PATHS.or(SWITCH.map((on) => on.map(() => WHOLE))),
    fields: (path) => (path.length > 0 ? [path] : undefined),
    firstPass: ifUnchanged,
    check: checkFrozen,
    checkLosses(path, lineage, context) {
      if (path.length === 0) reportGoneRecords('frozen', lineage, context);
    },
    clauses: (path, mutators) => [
      {
        code: 'frozen',
        target: pathText(path),
        needs: path.length > 0 ? path : undefined,
        mutants: (context) => valuesAt(context, path).flatMap((value) => mutators.editsOf(value)),
      },
    ],
    describe: (paths) =>
      paths.some(({ length }) => length === 0)
        ? ['Do not change or remove it once it is there.']
        : [`Once set, ${listAll(paths.map(pathCode))} must stay the same.`],
  });
}
