import { isScalar } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { pathText } from '../../model/path.js';
import { code } from '../../model/wording.js';
import { Declared } from '../../settings/declared.js';
import { type Directive, defineDirective } from '../directive.js';
import { byPath } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { valuesAt } from '../select.js';
import { checkTransitions, type Steps } from './checks/fields.js';
import { changeTraits, ifUnchanged } from './shared.js';

const STATE = new Declared({ type: ['string', 'number', 'boolean'] }, (setting) =>
  setting.data !== null && isScalar(setting.data)
    ? toText(setting.data)
    : setting.refuseType('text, a number, true or false'),
);

const STEPS = STATE.list('the values that it may become')
  .map((targets, { key }) => [key, targets] as const)
  .entries('an object of values, each with the list of values that it may become')
  .map((entries, setting): Steps => {
    if (setting.memberKeys.length === 0) setting.refuse(`${setting.label} is empty; list what each value may become`);
    return new Map(entries);
  });

export function transitions(): Directive {
  return defineDirective({
    key: 'transitions',
    summary: 'For each path, the values that each value may become, in one step or several.',
    ...changeTraits('frozen', 'editable'),
    setting: byPath('their steps', STEPS),
    fields: ({ path }) => [path],
    firstPass: ifUnchanged,
    check: checkTransitions,
    clauses: ({ path, expected }, mutators) => [
      {
        code: 'transitions',
        target: pathText(path),
        needs: path,
        *mutants(context) {
          for (const value of valuesAt(context, path))
            for (const state of expected.keys()) yield mutators.setValue(value, state);
          yield* mutators.removeField(context, path);
        },
      },
    ],
    describe: (specs) =>
      specs.map(({ path, expected }) => {
        const steps = [...expected].flatMap(([from, targets]) =>
          targets.length > 0 ? `from ${code(from)} to ${listAll(targets.map(code), 'or')}` : [],
        );
        return `${pathCode(path)} may go only ${steps.join('; ') || 'from a value that is not listed'}.`;
      }),
  });
}
