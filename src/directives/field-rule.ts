import type { Data } from '../model/data.js';
import type { Violation } from './context.js';
import type { Definition, Directive, SchemaPart, Traits } from './directive.js';
import { defineDirective, SHAPE } from './directive.js';
import { accepting } from './first-pass.js';
import type { AtPath } from './forms.js';
import type { Field } from './select.js';
import { follow, reachesField, recordField, reportObstacle, reportWrongType } from './select.js';

/** Why a value fails: it is not of the type that is `wanted`, or it breaks the rule. */
type Objection =
  { readonly wanted: string; readonly parts?: string[]; readonly advice?: string } | Omit<Violation, 'code' | 'place'>;

interface FieldRule<Expected>
  extends Traits,
    Pick<Definition<AtPath<Expected>>, 'setting' | 'describe' | 'clauses' | 'cellType'> {
  /** The whole rule. It is asked of each value at the path. */
  accepts(data: Data, expected: Expected): boolean;
  /** It is asked of null too, which is otherwise left to `nullable`. */
  readonly judgesNull?: boolean;
  /** Words the finding on a value that is not accepted. */
  objectTo(field: Field, expected: Expected): Objection;
  jsonSchema(expected: Expected): Omit<SchemaPart, 'path'>;
}

/** A directive that judges each value at a path by itself. Its first pass and its check both come from `accepts`. */
export function defineFieldRule<Expected>({
  accepts,
  judgesNull,
  objectTo,
  jsonSchema,
  ...rule
}: FieldRule<Expected>): Directive {
  return defineDirective<AtPath<Expected>>({
    findings: SHAPE,
    ...rule,
    fields: ({ path }) => [path],
    firstPass: ({ path, expected }, mayBeNull) =>
      accepting(path, mayBeNull && !judgesNull, (data) => accepts(data, expected)),
    check({ path, expected }, context) {
      for (const result of follow(recordField(context.scope), path)) {
        if (!reachesField(result) || (result.kind === 'null' && !judgesNull)) reportObstacle(context, result);
        else if (!accepts(result.value.data, expected)) {
          const objection = objectTo(result, expected);
          if ('wanted' in objection)
            reportWrongType(context, result, objection.wanted, objection.parts, objection.advice);
          else context.report({ ...objection, code: rule.key, place: result.place });
        }
      }
    },
    jsonSchema: ({ path, expected }) => (judgesNull && path.length === 0 ? [] : [{ path, ...jsonSchema(expected) }]),
  });
}
