import { isNumericCell } from '../../documents/cells.js';
import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import { evaluateExpression, formulaOf } from '../../expressions/evaluate.js';
import { plainForm } from '../../expressions/plain.js';
import { type Scope, scopeOfElement } from '../../expressions/scope.js';
import { Trace } from '../../expressions/trace.js';
import { ifEvaluable, isField, Unevaluable, wrongType } from '../../expressions/unevaluable.js';
import { type Data, isEqual, isObject, type Key, memberReader, typeOf } from '../../model/data.js';
import type { Mutant } from '../../model/mutant.js';
import { isWildcard, type Path, pathText } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import { UnreadableValue, type Value } from '../../model/value.js';
import { accentNote, code, describe, show } from '../../model/wording.js';
import { asDecimal, isUnwieldy } from '../../numbers/decimal.js';
import { add, compare, type Exact, isExact, multiply } from '../../numbers/exact.js';
import { interleave } from '../../util/collections.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import { byPath } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { pathCode } from '../phrasing.js';
import {
  type Field,
  followPath,
  type PathResult,
  reachesField,
  recordField,
  reportObstacle,
  valuesAt,
} from '../select.js';
import { maySumUp } from '../total-rows.js';
import {
  describeDifference,
  describeWorking,
  FORMULA_WITH_TOLERANCE,
  type Formula,
  isRight,
  isWithinTolerance,
  MAX_VALUE_LENGTH,
} from './formula.js';
import { passesOf } from './passes.js';
import { remedyFor } from './remedy.js';

export function computed(): Directive {
  return defineDirective({
    key: 'computed',
    summary: 'For each path, the formula that gives its value.',
    findings: { yieldsToShape: true, rank: 2 },
    setting: byPath('their formulas', FORMULA_WITH_TOLERANCE),
    firstPass({ path, expected: { expression, tolerance } }) {
      if (path.some(isWildcard)) return undefined;
      const [plain, readers] = [plainForm(expression), path.map((key) => memberReader(key as Key))];
      const isSame = (a: Exact, b: Exact): boolean => isWithinTolerance(a, b, tolerance);
      return (scope) => {
        let stored: Data | undefined = scope.record.data;
        for (const read of readers) stored = read(stored ?? null);
        const right = plain(scope);
        return right !== undefined && isEqual(right, stored, isSame);
      };
    },
    check({ path, expected }, context) {
      forEachTarget(context.scope, recordField(context.scope), path, (scope, target) =>
        checkTarget(context, scope, target, expected),
      );
    },
    passes: (specs) => passesOf(specs.map(({ path, expected: { expression } }) => ({ path, expression }))),
    fields: ({ path }) => [path],
    clauses: ({ path, expected }, mutators) => [
      // Only a wrong value proves the formula. A missing field would be reported whatever the formula was.
      {
        code: 'computed',
        target: pathText(path),
        part: 'value',
        needs: path,
        working: (context) => workingOf(context, path, expected),
        mutants: (context) => wrongValueMutants(context, path, expected, mutators),
      },
    ],
    describe: (specs) =>
      specs.map(
        ({ path, expected: { expression, tolerance } }) =>
          `${pathCode(path)} equals ${code(expression.text)}${tolerance === 0 ? '' : `, within ${show(tolerance)}`}.`,
      ),
  });
}

/** Each wildcard in the path makes its elements the record, as `each` would. */
function forEachTarget(scope: Scope, from: Field, path: Path, visit: (scope: Scope, target: PathResult) => void): void {
  const end = path.findIndex(isWildcard) + 1;
  if (end === 0) {
    for (const target of followPath(from, path)) visit(scope, target);
    return;
  }
  const results = followPath(from, path.slice(0, end));
  const fields = results.filter(reachesField);
  const elements = fields.map(({ value }) => value);
  for (const result of results) if (result.kind === 'wrong') visit(scope, result);
  fields.forEach((field, index) => {
    if (field.value.data === null && end < path.length) return;
    const walk = { elements, index, key: typeof field.key === 'string' ? field.key : undefined };
    forEachTarget(scopeOfElement(scope, field.value, walk), field, path.slice(end), visit);
  });
}

function checkTarget(context: RuleContext, scope: Scope, target: PathResult, formula: Formula): void {
  if (target.kind === 'wrong') {
    reportObstacle(context, target);
    return;
  }
  const rest = target.kind === 'found' ? [] : target.rest;
  const place = rest.reduce((outer, key) => outer.child(key as Key), target.place);
  const stored = target.kind === 'missing' || rest.length > 0 ? undefined : target.value;
  context.attempt(() => {
    const trace = new Trace(scope);
    const right = evaluateOrReportMissing(context, scope, formula, trace, stored ? undefined : place);
    if (stored && isRight(stored.data, right, formula.tolerance, trace.sawFloatNoise)) return;
    // The cell may be right. The fault is that the contract does not declare the cell a number.
    if (stored && isNumericCell(stored) && isExact(right.data)) throw wrongType(stored, place.name, 'a number');
    const isOtherType = stored !== undefined && typeOf(stored.data) !== typeOf(right.data);
    const found = stored ? (isOtherType ? describe(stored.data) : show(stored.data, MAX_VALUE_LENGTH)) : 'missing';
    const margin = compare(formula.tolerance, 0) > 0 ? ` (±${show(formula.tolerance)})` : '';
    const isTotal = stored !== undefined && (isInTotalRow(scope, target) || isUnlabelledLastRow(scope));
    const advice = isTotal
      ? ' (if this row adds up others, keep its value, and leave the row out of the rule with "where")'
      : '';
    context.report({
      code: 'computed',
      place,
      target: formula.expression.text,
      value: stored?.data,
      fault: stored ? undefined : 'missing',
      parts: stored ? ['value'] : [],
      covers: [target.place],
      fix:
        stored && scope.environment.findsFixes && !isTotal ? remedyFor(stored, right.data, formula, trace) : undefined,
      causedBy: isOtherType && isField(right) ? right.place : undefined,
      message: `${place.name} is ${found}; it must be ${show(right.data, MAX_VALUE_LENGTH)}${margin}${accentNote(stored?.data, right.data)}${describeDifference(stored?.data, right.data)}${describeWorking(formula, trace)}${advice}`,
    });
    // An element past the end of a list is not corrected, since that would leave holes.
    if (rest.length === 0 && (stored || typeof target.key === 'string'))
      scope.environment.corrections.apply({ ...target, value: stored }, asCorrection(right.data, formula));
  }, place);
}

/** Rounds a value with very long decimals, which would otherwise grow with each dependent row. */
function asCorrection(right: Data, { tolerance }: Formula): Data {
  return (isExact(right) && isUnwieldy(right) ? asDecimal(right, tolerance) : undefined) ?? right;
}

/** A formula for items, such as `qty * price`, does not hold for the row that adds them up. */
function isInTotalRow({ walk, record }: Scope, { holder, place }: PathResult): boolean {
  const rows = [walk && record, typeof place.holder?.key === 'number' ? holder : undefined];
  const labels = rows.flatMap((row) =>
    row && isObject(row.data) && !(row instanceof SectionValue) && !Document.of(row) ? Object.values(row.data) : [],
  );
  return [walk?.key, ...labels].some((label) => typeof label === 'string' && maySumUp(label));
}

/** A total row may have an empty cell where the row above has a label. */
function isUnlabelledLastRow({ walk }: Scope): boolean {
  if (!walk || walk.index < walk.elements.length - 1) return false;
  const [above, own] = [walk.index - 1, walk.index].map((index) => {
    const row = walk.elements[index];
    return row && !(row instanceof UnreadableValue) && isObject(row.data) ? Object.values(row.data)[0] : undefined;
  });
  return typeof above === 'string' && above !== '' && (own === null || own === '');
}

/** If the formula fails and the field is missing too, reports the missing field before rethrowing. */
function evaluateOrReportMissing(
  context: RuleContext,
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
      context.report({ code: 'computed', place: missing, target: expression.text, fault: 'missing', message });
    }
    throw error;
  }
}

function* wrongValueMutants(
  context: RuleContext,
  path: Path,
  { expression, tolerance }: Formula,
  mutators: Mutators,
): Generator<Mutant> {
  const targets = valuesAt(context, path);
  for (const value of targets)
    if (isExact(value.data)) yield mutators.setValue(value, add(value.data, add(multiply(tolerance, 2), 1)));
  const boundaries = mutators.boundariesFor(expression, mutators.inputsOf(expression, context.scope));
  yield* interleave(targets.map((value) => mutators.valueMutants(value, boundaries)));
}

function workingOf(context: RuleContext, path: Path, formula: Formula): string[] {
  const lines: string[] = [];
  forEachTarget(context.scope, recordField(context.scope), path, (scope, target) => {
    const trace = new Trace(scope);
    const right = ifEvaluable(() => evaluateExpression(formula.expression, scope, trace));
    if (!right) return;
    const stored =
      target.kind === 'found' && !isEqual(right.data, target.value.data)
        ? ` (the file has ${show(target.value.data)})`
        : '';
    lines.push(
      `${target.place.name} = ${show(right.data, MAX_VALUE_LENGTH)}${stored}${describeWorking(formula, trace)}`,
    );
  });
  return lines;
}
