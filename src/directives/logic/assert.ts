import { evaluateCondition, formulaOf, renderTemplate } from '../../expressions/evaluate.js';
import { Trace } from '../../expressions/trace.js';
import { code, escapeControls } from '../../model/wording.js';
import { defineDirective } from '../directive.js';
import { readExpression, readPath, readTemplate } from '../forms.js';
import { expressionMutants, fieldsRead } from '../mutants/expression.js';
import { follow, recordField } from '../select.js';

export const assert = defineDirective({
  key: 'assert',
  companions: ['message', 'at'],
  parse(setting, { block, names }) {
    const message = block.optional('message', (value) => readTemplate(value, names));
    const at = block.optional('at', readPath);
    if (Array.isArray(setting.data))
      setting.refuse('"assert" takes one expression; give each its own block under "rules"', 'as structure');
    return [{ expression: readExpression(setting, names), message, at }];
  },
  check({ expression, message, at }, site) {
    const { scope } = site;
    const trace = new Trace(scope);
    if (evaluateCondition(expression, scope, trace)) return;
    const inputs = trace.describe(expression.text);
    site.report({
      code: 'assert',
      place: (at ? follow(recordField(scope), at)[0]?.place : trace.firstField) ?? scope.place,
      message: message
        ? renderTemplate(message, scope)
        : `\`${formulaOf(expression)}\` must be true${inputs ? `, but ${inputs}` : ', but is false'}`,
    });
  },
  clauses: ({ expression }) => [
    {
      code: 'assert',
      target: expression.text,
      mutants: ({ scope }) => expressionMutants(expression, scope),
      working({ scope }) {
        const trace = new Trace(scope);
        evaluateCondition(expression, scope, trace);
        return [trace.describe(expression.text)].filter(Boolean);
      },
      progress: ({ scope }) => fieldsRead(expression, scope),
    },
  ],
  describe: (specs) =>
    specs.map(({ expression, message }) => {
      const [words, more] = message ?? [];
      // A message without values in it says the rule in the author's own words.
      return `${code(expression.text)} must be true${typeof words === 'string' && more === undefined ? ` (${escapeControls(words.replace(/\.$/, ''))})` : ''}.`;
    }),
});
