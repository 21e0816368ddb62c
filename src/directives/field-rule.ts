import type { Data } from '../model/data.js';
import type { Violation } from './context.js';
import { type Definition, type Directive, defineDirective, type SchemaPart, SHAPE, type Traits } from './directive.js';
import { fieldFirstPass } from './first-pass.js';
import type { AtPath } from './forms.js';
import { type Field, followPath, reachesField, recordField, reportObstacle, reportWrongType } from './select.js';

/** Why a value fails: a wrong type, where `wanted` names the right type, or a broken rule. */
type Failure =
  { readonly wanted: string; readonly parts?: string[]; readonly advice?: string } | Omit<Violation, 'code' | 'place'>;

interface FieldRule<Expected>
  extends Traits,
    Pick<Definition<AtPath<Expected>>, 'setting' | 'describe' | 'clauses' | 'cellType'> {
  /** The rule's only test, called for each value at the path. */
  accepts(data: Data, expected: Expected): boolean;
  /** `accepts` is also called for null, which is otherwise left to `nullable`. */
  readonly judgesNull?: boolean;
  describeFailure(field: Field, expected: Expected): Failure;
  jsonSchema(expected: Expected): Omit<SchemaPart, 'path'>;
}

/** A directive that judges each value at a path by itself. The first pass and the check both come from `accepts`. */
export function defineFieldRule<Expected>({
  accepts,
  judgesNull,
  describeFailure,
  jsonSchema,
  ...rule
}: FieldRule<Expected>): Directive {
  return defineDirective<AtPath<Expected>>({
    findings: SHAPE,
    ...rule,
    fields: ({ path }) => [path],
    firstPass: ({ path, expected }, mayBeNull) =>
      fieldFirstPass(path, mayBeNull && !judgesNull, (data) => accepts(data, expected)),
    check({ path, expected }, context) {
      for (const result of followPath(recordField(context.scope), path)) {
        if (!reachesField(result) || (result.kind === 'null' && !judgesNull)) reportObstacle(context, result);
        else if (!accepts(result.value.data, expected)) {
          const failure = describeFailure(result, expected);
          if ('wanted' in failure) reportWrongType(context, result, failure.wanted, failure.parts, failure.advice);
          else context.report({ ...failure, code: rule.key, place: result.place });
        }
      }
    },
    jsonSchema: ({ path, expected }) => (judgesNull && path.length === 0 ? [] : [{ path, ...jsonSchema(expected) }]),
  });
}
