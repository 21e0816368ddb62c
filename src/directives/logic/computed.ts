import { evaluateExpression, formulaOf } from '../../expressions/evaluate.js';
import { type Scope, scopeOfElement } from '../../expressions/scope.js';
import type { Expression, Names } from '../../expressions/syntax.js';
import { Trace } from '../../expressions/trace.js';
import { ifEvaluable, isField, Unevaluable } from '../../expressions/unevaluable.js';
import { type Data, isEqual, isObject, type Key, memberOf, typeOf } from '../../model/data.js';
import { agreeDespiteNoise, isFloatNoise } from '../../model/decimal.js';
import type { Mutant } from '../../model/mutant.js';
import { absolute, add, compare, type Exact, isExact, multiply, subtract } from '../../model/number.js';
import { formatPath, isWildcard, type Path, pathText } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import { interleave } from '../../model/sequence.js';
import type { Value } from '../../model/value.js';
import { accentNote, code, cut, describe, show } from '../../model/wording.js';
import { defineDirective, type Site } from '../directive.js';
import { readByPath, readFormula } from '../forms.js';
import { setting } from '../mutants/change.js';
import { valueMutants } from '../mutants/expression.js';
import { valuesAt } from '../mutants/fields.js';
import { hintsFor, inputsOf } from '../mutants/inputs.js';
import { pathCode } from '../phrasing.js';
import { type Ending, type Field, follow, reachesField, recordField, reportObstacle } from '../select.js';
import type { Setting } from '../setting.js';

interface Formula {
  readonly expression: Expression;
  readonly tolerance: Exact;
}

const ROOM_FOR_VALUE = 200;

export const computed = defineDirective({
  key: 'computed',
  parse: (setting, { names }) =>
    readByPath(setting, 'their formulas', (formula) => readFormulaWithTolerance(formula, names)),
  check({ path, expected }, site) {
    forEachTarget(site.scope, recordField(site.scope), path, (scope, target) =>
      checkTarget(site, scope, target, expected),
    );
  },
  fields: ({ path }) => [path],
  clauses: ({ path, expected }) => [
    // That a missing target is noticed says nothing about the formula.
    {
      code: 'computed',
      target: pathText(path),
      part: 'value',
      needs: path,
      working: (site) => workingOf(site, path, expected),
      mutants: (site) => miscalculating(site, path, expected),
    },
  ],
  describe: (specs) =>
    specs.map(
      ({ path, expected: { expression, tolerance } }) =>
        `${pathCode(path)} equals ${code(expression.text)}${tolerance === 0 ? '' : `, within ${show(tolerance)}`}.`,
    ),
});

function readFormulaWithTolerance(setting: Setting, names: Names): Formula {
  if (!isObject(setting.data)) return { expression: readFormula(setting, names), tolerance: 0 };
  setting.object(['equals', 'tolerance']);
  const tolerance = setting.optional('tolerance', (value) =>
    compare(value.number(), 0) < 0 ? value.refuseKind('zero or more') : value.number(),
  );
  return {
    expression: setting.needed('equals', (value) => readFormula(value, names)) ?? setting.giveUp(),
    tolerance: tolerance ?? 0,
  };
}

/** Each wildcard in the path makes its elements the record, as `each` would. */
function forEachTarget(scope: Scope, from: Field, path: Path, visit: (scope: Scope, target: Ending) => void): void {
  const end = path.findIndex(isWildcard) + 1;
  if (end === 0) {
    for (const target of follow(from, path)) visit(scope, target);
    return;
  }
  const endings = follow(from, path.slice(0, end));
  const fields = endings.filter(reachesField);
  const elements = fields.map(({ value }) => value);
  for (const ending of endings) if (ending.kind === 'wrong') visit(scope, ending);
  fields.forEach((field, index) => {
    if (field.value.data === null && end < path.length) return;
    const walk = { elements, index, key: typeof field.key === 'string' ? field.key : undefined };
    forEachTarget(scopeOfElement(scope, field.value, walk), field, path.slice(end), visit);
  });
}

function checkTarget(site: Site, scope: Scope, target: Ending, formula: Formula): void {
  if (target.kind === 'wrong') {
    reportObstacle(site, target);
    return;
  }
  const rest = target.kind === 'found' ? [] : target.rest;
  const place = rest.reduce((outer, key) => outer.child(key as Key), target.place);
  const stored = target.kind === 'missing' || rest.length > 0 ? undefined : target.value;
  site.attempt(() => {
    const trace = new Trace(scope);
    const right = evaluateFor(site, scope, formula, trace, stored ? undefined : place);
    if (stored && isRight(stored.data, right.data, formula.tolerance, trace.sawFloatNoise)) return;
    const isOtherType = stored !== undefined && typeOf(stored.data) !== typeOf(right.data);
    const found = stored ? (isOtherType ? describe(stored.data) : show(stored.data, ROOM_FOR_VALUE)) : 'missing';
    const margin = compare(formula.tolerance, 0) > 0 ? ` (±${show(formula.tolerance)})` : '';
    site.report({
      code: 'computed',
      place,
      fault: stored ? undefined : 'missing',
      parts: stored ? ['value'] : [],
      covers: [target.place],
      causedBy: isOtherType && isField(right) ? right.place : undefined,
      message: `${place.name} is ${found}; it must be ${show(right.data, ROOM_FOR_VALUE)}${margin}${accentNote(stored?.data, right.data)}${describeDifference(stored?.data, right.data)}${describeWorking(formula, trace)}`,
    });
    // An element past the end of its list cannot be put there without leaving holes.
    if (rest.length === 0 && (stored || typeof target.key === 'string'))
      scope.world.corrections.apply({ ...target, value: stored }, right.data);
  }, place);
}

/** A target that is missing is a fault of its own, even when nothing can tell what it should hold. */
function evaluateFor(
  site: Site,
  scope: Scope,
  { expression }: Formula,
  trace: Trace,
  missing: Place | undefined,
): Value {
  try {
    return evaluateExpression(expression, scope, trace);
  } catch (error) {
    if (missing && error instanceof Unevaluable) {
      const message = `${missing.name} is missing; it must be the result of \`${formulaOf(expression)}\``;
      site.report({ code: 'computed', place: missing, fault: 'missing', message });
    }
    throw error;
  }
}

function isRight(stored: Data, right: Data, tolerance: Exact, hadNoisyInput: boolean): boolean {
  return isEqual(
    stored,
    right,
    (a, b) =>
      compare(absolute(subtract(a, b)), tolerance) <= 0 ||
      ((hadNoisyInput || isFloatNoise(a)) && agreeDespiteNoise(a, b)),
  );
}

/** For values so long that a message cuts them before the point where they differ. */
function describeDifference(stored: Data | undefined, right: Data): string {
  if (stored === undefined || show(stored, ROOM_FOR_VALUE) !== show(right, ROOM_FOR_VALUE)) return '';
  if (typeof stored === 'string' && typeof right === 'string') {
    let index = 0;
    while (stored[index] === right[index]) index++;
    return ` (from character ${index + 1}: ${show(right.slice(index))}, not ${show(stored.slice(index))})`;
  }
  const keys = Array.isArray(right) ? [...right.keys()] : Object.keys(right as object);
  const key = keys.find((each) => !isEqual(memberOf(right, each) ?? null, memberOf(stored, each)));
  return key === undefined
    ? ''
    : ` (first at ${cut(formatPath([key]))}, which must be ${show(memberOf(right, key) ?? null)})`;
}

function describeWorking({ expression }: Formula, trace: Trace): string {
  if (expression.node.kind === 'literal') return '';
  const inputs = trace.describe(expression.text);
  const corrected = trace.sawCorrection ? ' (after the other corrections)' : '';
  return `, from \`${formulaOf(expression)}\`${inputs ? ` with ${inputs}${corrected}` : ''}`;
}

function* miscalculating(site: Site, path: Path, { expression, tolerance }: Formula): Generator<Mutant> {
  const targets = valuesAt(site, path);
  for (const value of targets)
    if (isExact(value.data)) yield setting(value, add(value.data, add(multiply(tolerance, 2), 1)));
  const hints = hintsFor(expression, inputsOf(expression, site.scope));
  yield* interleave(targets.map((value) => valueMutants(value, hints)));
}

function workingOf(site: Site, path: Path, formula: Formula): string[] {
  const lines: string[] = [];
  forEachTarget(site.scope, recordField(site.scope), path, (scope, target) => {
    const trace = new Trace(scope);
    const right = ifEvaluable(() => evaluateExpression(formula.expression, scope, trace));
    if (!right) return;
    const stored =
      target.kind === 'found' && !isEqual(right.data, target.value.data)
        ? ` (the file has ${show(target.value.data)})`
        : '';
    lines.push(`${target.place.name} = ${show(right.data, ROOM_FOR_VALUE)}${stored}${describeWorking(formula, trace)}`);
  });
  return lines;
}
