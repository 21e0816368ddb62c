import { toText } from '../../../model/json.js';
import { code } from '../../../model/wording.js';
import { Declared } from '../../../settings/declared.js';
import { type CompileContext, type Directive, defineDirective, SHAPE } from '../../directive.js';
import { recordField } from '../../select.js';
import { toViolation } from './violations.js';

export function schema(): Directive {
  return defineDirective({
    key: 'schema',
    briefRank: 'fields',
    summary: 'A JSON Schema, or its path from the folder of the contract.',
    findings: { ...SHAPE, rank: 1 },
    setting: new Declared({ type: ['object', 'boolean', 'string'] }, (setting, { schemas }: CompileContext) => [
      schemas.compile(setting),
    ]),
    firstPass:
      (compiled) =>
      ({ record }) =>
        compiled.validate(record.data).relevant.length === 0,
    check(compiled, context) {
      const { relevant, all } = compiled.validate(context.scope.record.data);
      for (const error of relevant)
        context.report({ ...toViolation(error, recordField(context.scope)), parts: error === relevant[0] ? all : [] });
    },
    jsonSchema: ({ sources }) => [{ path: [], sources }],
    fields: ({ keys }) => keys.map((key) => [key]),
    clauses: ({ sources }, mutators) => mutators.schemaClauses(sources),
    describe: (specs) =>
      specs.map(
        ({ written }) => `Follow the JSON Schema ${typeof written === 'string' ? 'in ' : ''}${code(toText(written))}.`,
      ),
  });
}
