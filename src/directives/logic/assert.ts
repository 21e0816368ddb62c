import { evaluateCondition, formulaOf, renderTemplate } from '../../expressions/evaluate.js';
import { plainForm } from '../../expressions/plain.js';
import type { Scope } from '../../expressions/scope.js';
import { Trace } from '../../expressions/trace.js';
import { type Data, identityOf, textAt } from '../../model/data.js';
import { DerivedValue } from '../../model/value.js';
import { code, escapeControls } from '../../model/wording.js';
import { Declared, object } from '../../settings/declared.js';
import { type CompileContext, type Directive, defineDirective } from '../directive.js';
import { EXPRESSION, PATH, TEMPLATE } from '../forms.js';
import { followPath, recordField } from '../select.js';

const COMPANIONS = object({
  message: TEMPLATE.key('What a false "assert" says. It may hold {expressions}.'),
  at: PATH.key('The path that a false "assert" points at.'),
});

export function assert(): Directive {
  return defineDirective({
    key: 'assert',
    summary: 'An expression that must be true.',
    findings: { isNeverHidden: true },
    companions: COMPANIONS.keys,
    setting: new Declared(EXPRESSION.schema, (setting, context: CompileContext) => {
      const { block } = context;
      const [message, at] = [COMPANIONS.member(block, 'message', context), COMPANIONS.member(block, 'at')];
      if (Array.isArray(setting.data))
        setting.refuse('"assert" takes one expression; give each its own block under "rules"', 'as structure');
      const isDescribed = Boolean(textAt(block.data, 'description')?.trim());
      return [{ expression: EXPRESSION.read(setting, context), message, at, isDescribed }];
    }),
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
        place: (at ? followPath(recordField(scope), at)[0]?.place : trace.firstField) ?? scope.place,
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
        progress: ({ scope }) => mutators.progressOf(expression, scope),
      },
    ],
    // A `message` replaces the expression in the brief. So does a block's description, which the brief prints itself.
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
}

/** Records from a constant or a calculation share one place, so only their data tells their findings apart. */
function unplacedRecord({ record }: Scope): Data[] {
  return !record.place || record instanceof DerivedValue ? [record.data] : [];
}
