import { Document } from '../../documents/document.js';
import { formatPath, type Path, pathText } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import { keysToShow, show } from '../../model/wording.js';
import { nearest } from '../../util/nearest.js';
import type { RuleContext } from '../context.js';
import { type CompileContext, type Directive, defineDirective, SHAPE } from '../directive.js';
import { fieldFirstPass } from '../first-pass.js';
import { PATHS } from '../forms.js';
import { listAll, pathCode } from '../phrasing.js';
import { type Field, followPath, type Missing, recordField, reportObstacle } from '../select.js';

export function required(): Directive {
  return defineDirective({
    key: 'required',
    judgesPresence: true,
    briefRank: 'fields',
    summary: 'Paths that must be present, and not null.',
    findings: SHAPE,
    setting: PATHS.map((paths, _, { entryKeys }: CompileContext) => paths.map((path) => ({ path, entryKeys }))),
    firstPass: ({ path }, mayBeNull) => fieldFirstPass(path, mayBeNull, () => true, true),
    check: ({ path, entryKeys }, context) => requireField(context, recordField(context.scope), path, entryKeys),
    jsonSchema: ({ path }) => [{ path, requiredSteps: path.length }],
    fields: ({ path }) => [path],
    clauses: ({ path }, mutators) => [
      {
        code: 'required',
        target: pathText(path),
        needs: path,
        mutants: (context) => mutators.removeField(context, path),
      },
    ],
    describe: (specs) => [`Include ${listAll(specs.map(({ path }) => pathCode(path)))}.`],
  });
}

/** `knownKeys` belong in the record, so none of them is suggested as a typo for the missing key. */
export function requireField(context: RuleContext, from: Field, path: Path, knownKeys: ReadonlySet<string>): void {
  for (const result of followPath(from, path)) {
    if (result.kind !== 'missing') reportObstacle(context, result);
    else
      context.report({
        code: 'required',
        fault: 'missing',
        parts: path,
        place: result.place,
        message: describeMissing(result, knownKeys),
      });
  }
}

export function describeMissing(
  { place, holder, key, rest }: Omit<Missing, 'kind'>,
  knownKeys: ReadonlySet<string>,
): string {
  const near = nearest(
    String(key),
    keysToShow(holder.data).filter((other) => !knownKeys.has(other)),
  );
  if (near !== undefined) return `${place.name} is missing; rename ${show(near)} if that is the one, or else add it`;
  return `${place.name} is missing; add it${whereToAdd(place)}${rest.length > 0 ? `, with ${formatPath(rest)} in it` : ''}`;
}

function whereToAdd({ holder, origin }: Place): string {
  return (
    (origin instanceof Document && holder === origin.place && origin.format.fields?.whereToAdd?.(origin.text)) || ''
  );
}
