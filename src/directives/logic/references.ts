import { evaluateExpression, formulaOf } from '../../expressions/evaluate.js';
import { isField } from '../../expressions/unevaluable.js';
import type { Data } from '../../model/data.js';
import { interleave } from '../../model/sequence.js';
import { ListValue, type Value } from '../../model/value.js';
import { code, show } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readExpression, readSelection } from '../forms.js';
import { expressionMutants } from '../mutants/expression.js';
import { suggestChoice } from '../shape/enums.js';
import { presentValues, selectValues } from './values.js';

interface Targets {
  readonly whole: Value;
  readonly choices: Data[];
  /** Then a list in `from` is one value, such as a pair, and not several. */
  readonly hasLists: boolean;
}

interface Last {
  from?: Value;
  to?: Value;
  targets?: Targets;
}

function targetsOf(to: Value): Targets {
  const hasLists = Array.isArray(to.data) && Array.isArray(to.data[0]);
  if (Array.isArray(to.data) && !hasLists) return { whole: to, choices: to.data, hasLists };
  const values = presentValues(to);
  const whole = new ListValue(hasLists ? [...values, ...values.flatMap(presentValues)] : values);
  return { whole, choices: values.map(({ data }) => data), hasLists };
}

export const references = defineDirective({
  key: 'references',
  parse: (setting, { names }) =>
    setting.list('objects with from and to', (item) => {
      item.object(['from', 'to']);
      const from = item.needed('from', (value) => readSelection(value, names));
      const to = item.needed('to', (value) => (value.data === '[]' ? readSelection : readExpression)(value, names));
      return from && to ? { from, to } : item.giveUp();
    }),
  check(rule, site) {
    const [from, to] = [selectValues(site, rule.from).value, evaluateExpression(rule.to, site.scope)];
    // Every row of a file may give the same lists, which need work only once.
    const last = site.memory(rule, (): Last => ({}));
    if (last.from === from && last.to === to) return;
    const targets = last.to === to && last.targets ? last.targets : targetsOf(to);
    Object.assign(last, { from, to, targets });

    const { whole, choices, hasLists } = targets;
    for (const source of hasLists ? presentValues(from) : presentValues(from).flatMap(presentValues)) {
      if (whole.holds(source.data)) continue;
      const place = source.place ?? site.scope.place;
      const subject = isField(source) ? `${place.name} is ${show(source.data)}, which` : show(source.data);
      const known = `\`${formulaOf(rule.to)}\`, ${show(choices, 120)}`;
      const message = `${subject} is not among ${known}${suggestChoice(source.data, choices)}; change it, or add what it refers to`;
      site.report({ code: 'references', place, message });
    }
  },
  clauses: ({ from, to }) => [
    {
      code: 'references',
      target: `${from.text} → ${to.text}`,
      mutants: ({ scope }) => interleave([expressionMutants(from, scope), expressionMutants(to, scope)]),
    },
  ],
  describe: (specs) => specs.map(({ from, to }) => `Each of ${code(from.text)} is among ${code(to.text)}.`),
});
