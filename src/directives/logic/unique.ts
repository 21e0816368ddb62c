import { Document } from '../../documents/document.js';
import { plainForm } from '../../expressions/plain.js';
import { type Scope, scopeOfElement } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { isField, Unevaluable } from '../../expressions/unevaluable.js';
import { identityOf, isScalar } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import type { Value } from '../../model/value.js';
import { code, cut, show } from '../../model/wording.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import { SELECTION } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { listAll } from '../phrasing.js';
import { type FirstOccurrence, FirstOccurrences } from './first-occurrences.js';
import { presentValues, selectReadable } from './values.js';

interface Seen {
  readonly firsts: FirstOccurrences;
  /** Every row of a file may give the same list, which needs checking only once. */
  lastList?: Value;
}

export function unique(): Directive {
  return defineDirective({
    key: 'unique',
    summary: 'Expressions. A list has no repeats; a single value differs across the nearest "each".',
    findings: { putsRowsInDoubt: true },
    setting: SELECTION.list('expressions'),
    firstPass(expression) {
      const plain = plainForm(expression);
      return (scope, peers) => {
        const data = plain(scope) ?? null;
        return (
          data !== null && isScalar(data) && peers?.memory(expression, noneSeen).firsts.addRow(data, scope) === true
        );
      };
    },
    check(expression, context) {
      const seen = context.memory(expression, noneSeen);
      const value = selectReadable(context, expression);
      if (Array.isArray(value.data)) {
        if (seen.lastList !== value) reportRepeats(context, expression, value, new FirstOccurrences());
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
      { code: 'unique', target: expression.text, mutants: ({ scope }) => repeatMutants(expression, scope, mutators) },
    ],
    describe: (specs) => [`${listAll(specs.map(({ text }) => code(text)))} must not repeat.`],
  });
}

function noneSeen(): Seen {
  return { firsts: new FirstOccurrences() };
}

function reportRepeats(context: RuleContext, { text }: Expression, values: Value, firsts: FirstOccurrences): void {
  const { scope } = context;
  for (const value of presentValues(values)) {
    const place = value.place ?? scope.place;
    if (value === values && place.origin.path === scope.file.path && firsts.addRow(value.data, scope)) continue;
    const first = firsts.add(value.data, place);
    if (first) reportRepeat(context, text, value, first);
  }
}

/** `text` is the expression that gave the value. */
export function reportRepeat(context: RuleContext, text: string, value: Value, first: FirstOccurrence): void {
  const place = value.place ?? context.scope.place;
  const second = { name: place.name, file: place.origin.path, line: place.position.line };
  const messageOn = (one: typeof second, other: typeof second): string => {
    const lead = isField(value)
      ? `${one.name} is ${show(value.data)}`
      : `\`${text}\` gives ${show(value.data)} at ${one.name}`;
    const where = one.file === other.file ? `on line ${other.line}` : `in ${cut(other.file, 200)}:${other.line}`;
    return `${lead}, which repeats ${other.name} ${where}; change it, or remove the repeat`;
  };
  context.report({
    code: 'unique',
    target: isField(value) ? '' : text,
    value: identityOf(value.data),
    reads: [{ path: first.file }],
    place,
    message: messageOn(second, first),
    twin: { file: first.file, line: first.line, path: first.path, message: messageOn(first, second) },
  });
}

export function* repeatMutants(expression: Expression, scope: Scope, mutators: Mutators): Generator<Mutant> {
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
