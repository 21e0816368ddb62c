import { formulaOf } from '../../expressions/evaluate.js';
import { evaluateLeniently, readablePartOf } from '../../expressions/readable.js';
import { isField } from '../../expressions/unevaluable.js';
import { type Data, identityOf } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { ListValue, type UnreadableValue, type Value } from '../../model/value.js';
import { code, show } from '../../model/wording.js';
import { Declared, object } from '../../settings/declared.js';
import { interleave } from '../../util/collections.js';
import { type Directive, defineDirective } from '../directive.js';
import { EXPRESSION, SELECTION, type WithNames } from '../forms.js';
import { suggestChoice } from '../shape/enums.js';
import { occursIn, rawTextOf, skipIfInDoubt } from './doubt.js';
import { presentValues, selectReadable } from './values.js';

interface Targets {
  readonly whole: Value;
  readonly choices: Data[];
  /** The targets are lists, so a list in `from` is one value, such as a pair. */
  readonly hasLists: boolean;
  readonly gaps: readonly UnreadableValue[];
}

interface LastCheck {
  from?: Value;
  to?: Value;
  targets?: Targets;
}

function targetsOf(lenient: Value): Targets {
  const { value: to, gaps } = readablePartOf(lenient);
  const hasLists = Array.isArray(to.data) && Array.isArray(to.data[0]);
  if (Array.isArray(to.data) && !hasLists) return { whole: to, choices: to.data, hasLists, gaps };
  const values = presentValues(to);
  const whole = new ListValue(hasLists ? [...values, ...values.flatMap(presentValues)] : values);
  return { whole, choices: values.map(({ data }) => data), hasLists, gaps };
}

export function references(): Directive {
  return defineDirective({
    key: 'references',
    summary: 'Every value of "from" must be among those of "to".',
    findings: { yieldsToShape: true },
    setting: object({
      from: SELECTION.neededKey('An expression for the values that refer.'),
      to: new Declared(EXPRESSION.schema, (to, context: WithNames) =>
        (to.data === '[]' ? SELECTION : EXPRESSION).read(to, context),
      ).neededKey('An expression for the values referred to.'),
    }).list('objects with from and to'),
    check(rule, context) {
      const [from, to] = [selectReadable(context, rule.from), evaluateLeniently(rule.to, context.scope)];
      // Every row of a file may give the same lists, which need work only once.
      const last = context.memory(rule, (): LastCheck => ({}));
      if (last.from === from && last.to === to) return;
      const targets = last.to === to && last.targets ? last.targets : targetsOf(to);
      Object.assign(last, { from, to, targets });

      const { whole, choices, hasLists, gaps } = targets;
      for (const source of hasLists ? presentValues(from) : presentValues(from).flatMap(presentValues)) {
        if (whole.holds(source.data)) continue;
        const holder = gaps.find((gap) => occursIn(rawTextOf(gap), source.data));
        if (holder) {
          context.skip(holder.cause);
          continue;
        }
        const doubt = skipIfInDoubt(context, gaps, toText(source.data));
        const place = source.place ?? context.scope.place;
        const lead = isField(source) ? `${place.name} is ${show(source.data)}, which` : show(source.data);
        const known = `\`${formulaOf(rule.to)}\`, ${show(choices, 120)}`;
        const message = `${lead} is not among ${known}${doubt}${suggestChoice(source.data, choices)}; change it, or add what it refers to`;
        context.report({
          code: 'references',
          place,
          target: rule.to.text,
          value: identityOf(source.data),
          message,
          isWarning: doubt !== '',
        });
      }
    },
    clauses: ({ from, to }, mutators) => [
      {
        code: 'references',
        target: `${from.text} → ${to.text}`,
        mutants: ({ scope }) =>
          interleave([mutators.expressionMutants(from, scope), mutators.expressionMutants(to, scope)]),
      },
    ],
    describe: (specs) => specs.map(({ from, to }) => `Each of ${code(from.text)} is among ${code(to.text)}.`),
  });
}
