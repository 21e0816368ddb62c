import { evaluateExpression, formulaOf } from '../../expressions/evaluate.js';
import { isField } from '../../expressions/unevaluable.js';
import { ListValue, type Value } from '../../model/value.js';
import { show } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readSelection } from '../forms.js';
import { suggestChoice } from '../shape/enums.js';
import { presentValues } from './values.js';

export const references = defineDirective({
  key: 'references',
  parse: (setting, { names }) =>
    setting.list('objects with from and to', (item) => {
      item.object(['from', 'to']);
      const [from, to] = ['from', 'to'].map((key) => item.needed(key, (value) => readSelection(value, names)));
      return from && to ? { from, to } : item.giveUp();
    }),
  check(rule, site) {
    const [from, to] = [evaluateExpression(rule.from, site.scope), evaluateExpression(rule.to, site.scope)];
    // Every row of a file may give the same two lists, which need comparing only once.
    const last = site.memory(rule, (): { from?: Value; to?: Value } => ({}));
    if (last.from === from && last.to === to) return;
    Object.assign(last, { from, to });

    const targets = Array.isArray(to.data) ? to : new ListValue(presentValues(to));
    const choices = Array.isArray(targets.data) ? targets.data : [];
    const sources = Array.isArray(choices[0]) ? presentValues(from) : presentValues(from).flatMap(presentValues);
    for (const source of sources) {
      if (targets.holds(source.data)) continue;
      const place = source.place ?? site.scope.place;
      const subject = isField(source) ? `${place.name} is ${show(source.data)}, which` : show(source.data);
      const known = `\`${formulaOf(rule.to)}\`, ${show(choices, 120)}`;
      const message = `${subject} is not among ${known}${suggestChoice(source.data, choices)}; change it, or add what it refers to`;
      site.report({ code: 'references', place, message });
    }
  },
});
