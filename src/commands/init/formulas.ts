import { agreesAsDouble } from '../../expressions/float-error.js';
import { type Data, type DataObject, identityOf } from '../../model/data.js';
import { isWildcard, pathText } from '../../model/path.js';
import { Value } from '../../model/value.js';
import { formatDecimal, isFloatNoise, toDouble } from '../../numbers/decimal.js';
import { compare, type Exact, isExact, isInteger, round } from '../../numbers/exact.js';
import { distinctBy } from '../../util/collections.js';
import { isUsual, MANY, MIN_FOR_FORMULA, usually } from './evidence.js';
import { allFields, commonType, type FieldSamples, valuesOf, wordsOfKey } from './fields.js';
import {
  type Aggregates,
  aggregatesOf,
  combined,
  constantTerm,
  expressionFor,
  fieldTerm,
  roundings,
  type Term,
} from './terms.js';

const MAX_NUMBERS = 16;
/** The search uses this many objects. `verifyContract` checks the formula on the rest. */
const MAX_OBJECTS = 40;
/** The highest accepted probability that any of the candidates holds by chance. */
const MAX_CHANCE = 0.1;

// Any of three numbers follows from the other two, so only its name tells which is the result.
const DIFFERENCE_KEY = /total|net|due|balance|remaining|final|profit|diff|delta|change|variance/;
const RATIO_KEY = /\b(?:rate|ratio|pct|percent(?:age)?|share|margin|avg|average|mean|per|accuracy)\b|%/;
const MULTIPLE_KEY = /\b(?:tax|vat|fee|commission|discount|annual|yearly)\b/;
const COUNT_KEY = /\b(?:count|total|n|num|number)\b/;
const RUNNING_KEY = /balance|running|cumul|remaining|stock/;

/** The formulas that the samples keep, innermost first, as the value of `computed`. */
export function formulasIn(root: FieldSamples): DataObject {
  const parents = [...allFields(root)]
    .filter((field) => commonType(field) === 'object')
    .sort((a, b) => b.path.length - a.path.length);
  return Object.fromEntries(parents.flatMap(formulasAt));
}

function keyOf({ path }: FieldSamples): string {
  return String(path.at(-1));
}

function numbersIn({ members }: FieldSamples): FieldSamples[] {
  return members
    .filter((member) => member.isExpected && valuesOf(member).length > 0 && usually(valuesOf(member), isExact))
    .slice(-MAX_NUMBERS);
}

function formulasAt(parent: FieldSamples): [string, string][] {
  const all = valuesOf(parent) as DataObject[];
  // A formula's paths start at the element of the last wildcard in its own path.
  const prefix = parent.path.slice(parent.path.findLastIndex(isWildcard) + 1);
  const keys = parent.members.filter(({ isExpected }) => isExpected).map(keyOf);
  const numbers = numbersIn(parent);
  if (numbers.length === 0) return [];
  const { sums, means, counts } = aggregatesOf(prefix, keys, all.slice(0, MAX_OBJECTS));
  const found = new Map<string, Term>();
  const dependsOn = (term: Term, key: string): boolean =>
    term.reads.some((read) => read === key || (found.has(read) && dependsOn(found.get(read) as Term, key)));
  // Results tend to be written last.
  for (const field of numbers.toReversed()) {
    const target = fieldTerm(prefix, keyOf(field));
    const objects = withDistinctValues(all, target);
    // A count takes few values, but to match a list's length in every one of many objects is no chance.
    const mayBeCount = COUNT_KEY.test(wordsOfKey(field)) && objects.length > 1 && all.length >= MANY;
    const count =
      mayBeCount && counts.find((term) => all.every((object) => agrees(target.of(object) ?? -1, term.of(object))));
    if (count) found.set(keyOf(field), count);
    if (count || objects.length < MIN_FOR_FORMULA) continue;
    const independent = (terms: readonly Term[]): Term[] => terms.filter((term) => !dependsOn(term, keyOf(field)));
    const operands = independent(numbers.map((number) => fieldTerm(prefix, keyOf(number))));
    const aggregates = { sums: independent(sums), means: independent(means), counts: independent(counts) };
    const match = bestFit(
      target,
      [...candidatesFor(wordsOfKey(field), target, operands, aggregates, objects)],
      objects,
    );
    if (match) found.set(keyOf(field), match);
  }
  const depthOf = (key: string): number => Math.max(-1, ...(found.get(key)?.reads.map(depthOf) ?? [])) + 1;
  return [...found]
    .sort(([a], [b]) => depthOf(a) - depthOf(b) || keys.indexOf(a) - keys.indexOf(b))
    .map(([key, { text }]) => [pathText([...parent.path, key]), text]);
}

/** Formulas for columns that depend on the row above, such as a balance. `rows` are one table's, in order. */
export function runningFormulasIn(root: FieldSamples, rows: readonly DataObject[]): DataObject {
  const numbers = numbersIn(root);
  const formulas = numbers
    .filter((field) => RUNNING_KEY.test(wordsOfKey(field)))
    .flatMap((field) => {
      const target = fieldTerm([], keyOf(field));
      const above = new Map(rows.slice(1).map((row, index) => [row, rows[index] as DataObject]));
      const previous: Term = {
        ...target,
        text: expressionFor(field.path, '$prev'),
        of: (row) => target.of(above.get(row) ?? {}),
      };
      const steps = numbers.filter((other) => other !== field).map(orZero);
      const candidates = steps.flatMap((a) => [
        combined(previous, '+', a),
        combined(previous, '-', a),
        ...steps.filter((b) => b !== a).map((b) => combined(combined(previous, '+', a), '-', b)),
      ]);
      const match = bestFit(target, candidates, withDistinctValues([...above.keys()], target));
      return match ? [[pathText(field.path), match.text]] : [];
    });
  return Object.fromEntries(formulas);
}

function orZero(field: FieldSamples): Term {
  const term = fieldTerm([], keyOf(field));
  const hasGaps = field.seen.some(({ data }) => data === null);
  return hasGaps ? { ...term, text: `(${term.text} ?? 0)`, of: (row) => term.of(row) ?? 0 } : term;
}

/** Objects that repeat the result add no evidence. */
function withDistinctValues(objects: readonly DataObject[], target: Term): DataObject[] {
  const having = objects.filter((object) => target.of(object) !== undefined);
  const distinct = distinctBy(having, (object) => identityOf(target.of(object) as Data));
  return distinct.filter((_, index) => index % Math.ceil(distinct.length / MAX_OBJECTS) === 0);
}

function pairsOf(terms: readonly Term[]): [Term, Term, Term[]][] {
  return terms.flatMap((a, index) =>
    terms.slice(index + 1).map((b, gap): [Term, Term, Term[]] => [a, b, terms.slice(index + gap + 2)]),
  );
}

/** The simplest first. */
function* candidatesFor(
  name: string,
  target: Term,
  operands: readonly Term[],
  { sums, means, counts }: Aggregates,
  objects: readonly DataObject[],
): Generator<Term> {
  // An operand that is always 0, or a factor that is always 1, shows nothing.
  const everDiffersFrom = (term: Term, other: number): boolean =>
    objects.some((object) => compare(term.of(object) ?? other, other) !== 0);
  const terms = operands.filter((term) => everDiffersFrom(term, 0));
  const factors = terms.filter((term) => everDiffersFrom(term, 1));
  const maySubtract = DIFFERENCE_KEY.test(name);
  yield* [...sums, ...means, ...(COUNT_KEY.test(name) ? counts : [])];
  for (const [a, b] of pairsOf(terms))
    yield* [combined(a, '+', b), ...(maySubtract ? [combined(a, '-', b), combined(b, '-', a)] : [])];
  for (const [a, b] of pairsOf(factors)) yield* roundings(combined(a, '*', b));
  for (const sum of sums) for (const term of terms) yield* [combined(sum, '+', term), combined(sum, '-', term)];
  if (MULTIPLE_KEY.test(name)) for (const factor of factors) yield* multiplesOf(factor, target, objects);
  for (const [a, b] of RATIO_KEY.test(name) ? pairsOf(factors) : [])
    for (const ratio of [combined(a, '/', b), combined(b, '/', a)])
      yield* [ratio, combined(ratio, '*', constantTerm(100))].flatMap(roundings);
  for (const [a, b, rest] of pairsOf(terms)) {
    for (const c of rest)
      yield* [
        combined(combined(a, '+', b), '+', c),
        ...(maySubtract
          ? [
              combined(combined(a, '+', b), '-', c),
              combined(combined(a, '-', b), '+', c),
              combined(combined(a, '-', b), '-', c),
            ]
          : []),
      ];
  }
  for (const [a, b, rest] of pairsOf(factors)) for (const c of rest) yield combined(combined(a, '*', b), '*', c);
  for (let count = 4; count <= terms.length; count++) {
    for (let start = 0; start + count <= terms.length; start++)
      yield terms.slice(start, start + count).reduce((a, b) => combined(a, '+', b));
  }
}

/** The factor times a fixed rate. The rate comes from the largest result, which rounding distorts least. */
function multiplesOf(factor: Term, target: Term, objects: readonly DataObject[]): Term[] {
  const largest = objects.reduce((a, b) => (compare(target.of(a) ?? 0, target.of(b) ?? 0) < 0 ? b : a));
  const ratio = combined(target, '/', factor).of(largest);
  const rates = ratio === undefined ? [] : [2, 4].map((digits) => round(ratio, digits, 'half-up'));
  return rates
    .filter((rate) => compare(rate, 1) !== 0)
    .flatMap((rate) => roundings(combined(factor, '*', constantTerm(rate, formatDecimal(rate)))));
}

/** The first candidate with the fewest misses, if it usually holds. */
function bestFit(target: Term, candidates: readonly Term[], objects: readonly DataObject[]): Term | undefined {
  const values = objects.map((object) => target.of(object) as Exact);
  if (!isEnoughEvidence(values, candidates.length)) return undefined;
  let [best, fewest]: [Term | undefined, number] = [undefined, objects.length];
  for (const candidate of candidates) {
    let misses = 0;
    const isBetter = objects.every(
      (object, index) =>
        agrees(values[index] as Exact, candidate.of(object)) ||
        (++misses < fewest && isUsual(objects.length - misses, objects.length)),
    );
    if (isBetter) [best, fewest] = [candidate, misses];
    if (fewest === 0) break;
  }
  return best;
}

/** Small numbers that seldom vary would fit some formula by chance. */
function isEnoughEvidence(values: readonly Exact[], tried: number): boolean {
  const largest = Math.max(...values.map((value) => Math.abs(toDouble(value))));
  const possible = Math.max(2, largest * (values.every(isInteger) ? 1 : 100));
  return values.length >= MIN_FOR_FORMULA && tried / possible ** values.length < MAX_CHANCE;
}

function agrees(stored: Exact, right: Exact | undefined): boolean {
  if (right === undefined) return false;
  return compare(stored, right) === 0 || (isFloatNoise(stored) && agreesAsDouble(stored, right, new Value(right)));
}
