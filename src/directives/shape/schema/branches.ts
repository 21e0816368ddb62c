import { addTo } from '../../../util/collections.js';
import type { SchemaError } from './ajv.js';

type Branch = readonly SchemaError[];

/** Ajv's errors, without the redundant errors and with only one branch of each failed `oneOf` or `anyOf`. */
export function relevantErrors(errors: readonly SchemaError[]): SchemaError[] {
  const kept: SchemaError[][] = [];
  for (let end = errors.length; end > 0; ) {
    const error = errors[--end] as SchemaError;
    const marks = error.params.marks as number[] | undefined;
    if (marks) {
      // Marks are relative to one compiled function, so only the differences between them are used.
      const shift = end - (marks.at(-1) ?? 0);
      const branches = marks
        .slice(1)
        .map((mark, index) => relevantErrors(errors.slice(shift + (marks[index] ?? 0), shift + mark)));
      kept.push(error.keyword === 'contains' || error.params.passingSchemas ? [error] : pickBranch(error, branches));
      end = shift + (marks[0] ?? 0);
    } else if (error.keyword !== 'if' && error.propertyName === undefined) {
      kept.push([error]);
    }
  }
  return kept.reverse().flat();
}

function isChoice({ keyword }: SchemaError): boolean {
  return keyword === 'const' || keyword === 'enum';
}

export function choicesOf({ keyword, params }: SchemaError): unknown[] {
  return keyword === 'const' ? [params.allowedValue] : params.allowedValues;
}

function depthBelow({ instancePath }: SchemaError, union: SchemaError): number {
  return instancePath.slice(union.instancePath.length).split('/').length - 1;
}

function pickBranch(union: SchemaError, branches: readonly Branch[]): SchemaError[] {
  const isWrongType = (error: SchemaError): boolean =>
    ['type', 'false schema'].includes(error.keyword) && depthBelow(error, union) === 0;
  const fitting = branches.filter((branch) => !branch.some(isWrongType));
  if (fitting.length === 0) {
    const type = branches.flatMap((branch) => branch.filter(isWrongType).flatMap(({ params }) => params.type ?? []));
    return [type.length > 0 ? { ...union, keyword: 'type', params: { type: [...new Set(type)] } } : union];
  }
  const tags = tagErrors(union, fitting);
  const unknownTag =
    fitting.length > 1 ? [...tags.values()].find((errors) => errors.length === fitting.length) : undefined;
  if (unknownTag?.[0])
    return [{ ...unknownTag[0], keyword: 'enum', params: { allowedValues: unknownTag.flatMap(choicesOf) } }];

  // A wrong tag rules a branch out. Otherwise the branch with the fewest and deepest errors is the likeliest.
  const isTag = (error: SchemaError): boolean => {
    const others = (tags.get(error.instancePath)?.length ?? 0) - 1;
    if (!isChoice(error) || others < fitting.length - 2 || others < 0) return false;
    return others > 0 || choicesOf(error).length === 1 || isFixedInEveryBranch(error, union);
  };
  const cost = (error: SchemaError): number => (isTag(error) ? 1e3 : depthBelow(error, union) === 0 ? 1 : 0.1);
  const costs = fitting.map((branch) => branch.reduce((total, error) => total + cost(error), 0));
  const least = Math.min(...costs);
  const [first, ...rest] = fitting[costs.indexOf(least)] ?? [];
  if (!first) return [union];
  // If no branch is a clear favourite, the message also lists the alternatives.
  const isAmbiguous =
    depthBelow(first, union) === 0 &&
    (costs.lastIndexOf(least) !== costs.indexOf(least) || (isChoice(first) && branches.length > 1));
  return [isAmbiguous ? { ...first, params: { ...first.params, alternatives: union.schema } } : first, ...rest];
}

function isFixedInEveryBranch({ instancePath }: SchemaError, union: SchemaError): boolean {
  const key = instancePath.slice(union.instancePath.length + 1);
  const branches = union.schema as readonly { properties?: Record<string, { const?: unknown; enum?: unknown }> }[];
  return branches.every(({ properties }) => (properties?.[key]?.const ?? properties?.[key]?.enum) !== undefined);
}

/** Drops false `unevaluatedProperties` errors: a failed branch evaluates no keys, so Ajv reports all its keys. */
export function withoutFalseStrays(errors: readonly SchemaError[], declared: ReadonlySet<string>): SchemaError[] {
  const failedPaths = new Set<string>();
  for (const { keyword, instancePath } of errors) {
    if (keyword === 'unevaluatedProperties') continue;
    const steps = instancePath.split('/');
    for (const index of steps.keys()) failedPaths.add(steps.slice(0, index + 1).join('/'));
  }
  return errors.filter(
    ({ instancePath, params }) => !(declared.has(params.unevaluatedProperty) && failedPaths.has(instancePath)),
  );
}

/** The `const` and `enum` errors of the branches, by path, for the value and its direct fields. */
function tagErrors(union: SchemaError, branches: readonly Branch[]): Map<string, SchemaError[]> {
  const byPath = new Map<string, SchemaError[]>();
  for (const branch of branches) {
    const own = new Map(
      branch
        .filter((error) => isChoice(error) && depthBelow(error, union) <= 1)
        .map((error) => [error.instancePath, error]),
    );
    for (const [path, error] of own) addTo(byPath, path, error);
  }
  // A field with the same choices in every branch does not tell them apart.
  for (const [path, errors] of byPath) {
    const differ = new Set(errors.map((error) => JSON.stringify(choicesOf(error)))).size > 1;
    if (errors.length === branches.length && !differ) byPath.delete(path);
  }
  return byPath;
}
