import { evaluateCondition, formulaOf, renderTemplate } from '../../expressions/evaluate.js';
import { plainForm } from '../../expressions/plain.js';
import type { Scope } from '../../expressions/scope.js';
import { Trace } from '../../expressions/trace.js';
import type { Data } from '../../model/data.js';
import { identityOf, textAt } from '../../model/data.js';
import { DerivedValue } from '../../model/value.js';
import { code, escapeControls } from '../../model/wording.js';
import { TEXT } from '../../settings/json-schema.js';
import { defineDirective } from '../directive.js';
import { readExpression, readPath, readTemplate } from '../forms.js';
import { follow, recordField } from '../select.js';

export const assert = defineDirective({
  key: 'assert',
  summary: 'An expression that must be true.',
  schema: TEXT,
  findings: { isNeverHidden: true },
  companions: {
    message: ['What a false "assert" says. It may hold {expressions}.', TEXT],
    at: ['The path that a false "assert" points at.', TEXT],
  },
  parse(setting, { block, names }) {
    const message = block.optional('message', (value) => readTemplate(value, names));
    const at = block.optional('at', readPath);
    if (Array.isArray(setting.data))
      setting.refuse('"assert" takes one expression; give each its own block under "rules"', 'as structure');
    const isDescribed = Boolean(textAt(block.data, 'description')?.trim());
    return [{ expression: readExpression(setting, names), message, at, isDescribed }];
  },
  firstPass({ expression }) {
    const plain = plainForm(expression);
    return (scope) => plain(scope) === true;
  },
  check({ expression, message, at }, context) {
    const { scope } = context;
    const trace = new Trace(scope);
    if (evaluateCondition(expression, scope, trace)) return;
    const inputs = trace.describe(expression.text);
    context.report({
      code: 'assert',
      target: expression.text,
      value: identityOf([...trace.inputs, ...unplacedRecord(scope)]),
      place: (at ? follow(recordField(scope), at)[0]?.place : trace.firstField) ?? scope.place,
      message: message
        ? renderTemplate(message, scope)
        : `\`${formulaOf(expression)}\` must be true${inputs ? `, but ${inputs}` : ', but is false'}`,
    });
  },
  clauses: ({ expression }, mutators) => [
    {
      code: 'assert',
      target: expression.text,
      mutants: ({ scope }) => mutators.expressionMutants(expression, scope),
      working({ scope }) {
        const trace = new Trace(scope);
        evaluateCondition(expression, scope, trace);
        return [trace.describe(expression.text)].filter(Boolean);
      },
      progress: ({ scope }) => mutators.fieldsRead(expression, scope),
    },
  ],
  // The author's own words stand in place of the expression. The brief prints a block's description by itself.
  describe: (specs) =>
    specs.flatMap(({ expression, message, isDescribed }) => {
      if (isDescribed) return [];
      const words = message
        ?.map((part) => (typeof part === 'string' ? escapeControls(part) : code(part.text)))
        .join('');
      return words === undefined
        ? `${code(expression.text)} must be true.`
        : `Avoid this error: ${words.trim().replace(/(?<![.!?])$/, '.')}`;
    }),
});

/** Records from a constant or a calculation share one place, so only their data tells their findings apart. */
function unplacedRecord({ record }: Scope): Data[] {
  return !record.place || record instanceof DerivedValue ? [record.data] : [];
}
