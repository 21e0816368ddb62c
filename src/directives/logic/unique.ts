import { Document } from '../../documents/document.js';
import { type Scope, scopeOfElement } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { isField, Unevaluable } from '../../expressions/unevaluable.js';
import { identityOf } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import { code, cut, show } from '../../model/wording.js';
import { TEXTS } from '../../settings/json-schema.js';
import type { RuleContext } from '../context.js';
import { defineDirective } from '../directive.js';
import { readSelection } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { allOf } from '../phrasing.js';
import { presentValues, selectValues } from './values.js';

interface Seen {
  /** The place of the first of each single value. */
  readonly firsts: Map<string, Place>;
  /** Every row of a file may give the same list, which needs checking only once. */
  lastList?: Value;
}

export const unique = defineDirective({
  key: 'unique',
  summary: 'Expressions. A list has no repeats; a single value differs across the nearest "each".',
  schema: TEXTS,
  parse: (setting, { names }) => setting.list('expressions', (item) => readSelection(item, names)),
  check(expression, context) {
    const { value } = selectValues(context, expression);
    const seen = context.memory(expression, (): Seen => ({ firsts: new Map() }));
    if (Array.isArray(value.data)) {
      if (seen.lastList !== value) reportRepeats(context, expression, value, new Map());
      seen.lastList = value;
    } else if (context.hasPeers || value.data === null) {
      reportRepeats(context, expression, value, seen.firsts);
    } else {
      throw new Unevaluable(
        `\`${expression.text}\` is ${show(value.data)}, not a list, and with no "each" there is nothing to compare it with`,
        { place: value.place },
      );
    }
  },
  clauses: (expression, mutators) => [
    { code: 'unique', target: expression.text, mutants: ({ scope }) => repeats(expression, scope, mutators) },
  ],
  describe: (specs) => [`${allOf(specs.map(({ text }) => code(text)))} must not repeat.`],
});

function reportRepeats(context: RuleContext, { text }: Expression, values: Value, firsts: Map<string, Place>): void {
  for (const value of presentValues(values)) {
    const identity = identityOf(value.data);
    const [first, place] = [firsts.get(identity), value.place ?? context.scope.place];
    if (!first) {
      firsts.set(identity, place);
      continue;
    }
    const lead = isField(value)
      ? `${place.name} is ${show(value.data)}`
      : `\`${text}\` gives ${show(value.data)} at ${place.name}`;
    context.report({
      code: 'unique',
      target: isField(value) ? '' : text,
      value: identity,
      reads: [{ path: first.origin.path }],
      place,
      message: `${lead}, which repeats ${describeFirst(first, place)}; make them differ`,
    });
  }
}

function describeFirst(first: Place, repeat: Place): string {
  const { line } = first.position;
  const where =
    first.origin.path === repeat.origin.path ? `on line ${line}` : `in ${cut(first.origin.path, 200)}:${line}`;
  return `${first.key === undefined ? 'the one' : first.name} ${where}`;
}

function* repeats(expression: Expression, scope: Scope, mutators: Mutators): Generator<Mutant> {
  const { result } = mutators.inputsOf(expression, scope);
  const [first, second] = result ? presentValues(result) : [];
  if (!result || !first) return;
  const neighbour = scope.walk?.elements[scope.walk.index + 1];
  const peer =
    neighbour &&
    mutators.inputsOf(expression, scopeOfElement(scope, neighbour, scope.walk, Document.of(neighbour))).result;
  const other = Array.isArray(result.data) ? second : peer;
  if (other) yield mutators.setValue(other, first.data);
  yield* mutators.repeatValue(Array.isArray(result.data) ? first : scope.record, 1);
}
