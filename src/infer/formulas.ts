import { agreesAsDouble } from '../expressions/float-error.js';
import { isKeyword } from '../expressions/parser.js';
import { isName } from '../expressions/scanner.js';
import { type Data, type DataObject, identityOf, isObject, memberOf } from '../model/data.js';
import { isFloatNoise, toDouble } from '../model/decimal.js';
import { add, compare, type Exact, isExact, isInteger, multiply, round, subtract } from '../model/number.js';
import { EVERY_ELEMENT, EVERY_VALUE, isWildcard, type Path, pathText, type Step } from '../model/path.js';
import { distinctBy } from '../model/sequence.js';
import { Value } from '../model/value.js';
import { allFields, commonType, type FieldSamples, recordCount } from './fields.js';

/** A number that can be worked out in every object at one path. */
interface Term {
  readonly text: string;
  readonly values: readonly Exact[];
  /** The keys of the object that it reads. */
  readonly reads: readonly string[];
}

const MIN_SAMPLES = 3;
const MAX_NUMBERS = 16;
/** A formula must be less likely than this to hold by chance, among all those tried. */
const CHANCE = 0.1;
const RESULT_NAME = /total|net|due|balance|remaining|final|profit/i;

/** The sums and products that hold in every sample, inner ones first, as `computed` takes them. */
export function formulasIn(root: FieldSamples): DataObject {
  const holders = [...allFields(root)]
    .filter((field) => commonType(field) === 'object')
    .sort((a, b) => b.path.length - a.path.length);
  return Object.fromEntries(holders.flatMap(formulasAt));
}

function formulasAt(holder: FieldSamples): [string, string][] {
  const seen = distinctBy(
    holder.seen.filter(({ data }) => data !== null),
    ({ data, record }) => (holder.path.length === 0 ? identityOf(data) : `${record} ${identityOf(data)}`),
  );
  if (recordCount(seen) < MIN_SAMPLES) return [];
  const objects = seen.map(({ data }) => data as DataObject);
  // A formula sees the element of the last wildcard in its path, and must spell out the way from there.
  const way = holder.path.slice(holder.path.findLastIndex(isWildcard) + 1);
  const keys = holder.members.filter(({ isAlwaysThere }) => isAlwaysThere).map(({ path }) => String(path.at(-1)));
  const numbers = keys
    .flatMap((key) =>
      termOf(
        expressionFor([...way, key]),
        [key],
        objects.map((object) => object[key]),
      ),
    )
    .slice(0, MAX_NUMBERS);
  const totals = keys.flatMap((key) => totalsOf(key, way, keys, objects));
  const found = new Map<string, Term>();
  const dependsOn = (term: Term, key: string): boolean =>
    term.reads.some((read) => read === key || (found.has(read) && dependsOn(found.get(read) as Term, key)));
  // Results tend to be written last.
  for (const target of numbers.toReversed()) {
    const key = target.reads[0] as string;
    const operands = numbers.filter((other) => !dependsOn(other, key));
    const candidates = [
      ...candidatesFor(
        key,
        operands,
        totals.filter((total) => !dependsOn(total, key)),
      ),
    ];
    const match = isTelling(target, candidates.length)
      ? candidates.find((candidate) => agree(target, candidate))
      : undefined;
    if (match) found.set(key, match);
  }
  const ordered = [...found].sort(([a], [b]) => keys.indexOf(a) - keys.indexOf(b));
  const depthOf = (key: string): number => Math.max(-1, ...(found.get(key)?.reads.map(depthOf) ?? [])) + 1;
  return ordered
    .sort(([a], [b]) => depthOf(a) - depthOf(b))
    .map(([key, { text }]) => [pathText([...holder.path, key]), text]);
}

function termOf(text: string, reads: readonly string[], values: readonly (Data | undefined)[]): Term[] {
  return values.every(isExact) ? [{ text, reads, values }] : [];
}

function expressionFor(path: Path): string {
  const isPlain = (step: Step): boolean =>
    typeof step !== 'string' || (isName(step) && !isKeyword(step) && !step.startsWith('$'));
  const parts = path.map((step) =>
    step === EVERY_ELEMENT
      ? '[]'
      : isPlain(step)
        ? `.${step === EVERY_VALUE ? '*' : String(step)}`
        : `[${JSON.stringify(step)}]`,
  );
  return `$${parts.join('')}`.replace(/^\$\./, '');
}

function sumOf(values: readonly (Data | undefined)[]): Exact | undefined {
  return values.every(isExact) ? values.reduce(add, 0) : undefined;
}

/** The sums over a list or an object, and its sum weighted by another. */
function totalsOf(key: string, way: Path, keys: readonly string[], objects: readonly DataObject[]): Term[] {
  const held = objects.map((object) => object[key] as Data);
  const total = (steps: Path, values: readonly (Exact | undefined)[]): Term[] =>
    termOf(`sum(${expressionFor([...way, key, ...steps])})`, [key], values);
  if (held.every((data): data is Data[] => Array.isArray(data))) {
    const first = held.flat()[0];
    const columns = isObject(first) ? Object.keys(first) : [];
    return [
      ...total([], held.map(sumOf)),
      ...columns.flatMap((column) =>
        total(
          [EVERY_ELEMENT, column],
          held.map((list) => sumOf(list.map((item) => memberOf(item, column)))),
        ),
      ),
    ];
  }
  if (!held.every(isObject)) return [];
  const weighted = keys.slice(0, keys.indexOf(key)).flatMap((other) => {
    const [own, weights] = [key, other].map((name) => expressionFor([...way, name]));
    const values = objects.map((object, index) =>
      sumOf(
        Object.entries(held[index] as DataObject).map(([name, data]) => {
          const weight = memberOf(object[other] as Data, name);
          return isExact(data) && isExact(weight) ? multiply(data, weight) : undefined;
        }),
      ),
    );
    return termOf(`sum(keys(${own}).map(key => ${weights}[key] * ${own}[key]))`, [key, other], values);
  });
  return [
    ...total(
      [EVERY_VALUE],
      held.map((object) => sumOf(Object.values(object))),
    ),
    ...weighted,
  ];
}

function combined(a: Term, operator: '+' | '-' | '*', b: Term): Term {
  const apply = { '+': add, '-': subtract, '*': multiply }[operator];
  return {
    text: `${a.text} ${operator} ${b.text}`,
    reads: [...a.reads, ...b.reads],
    values: a.values.map((value, index) => apply(value, b.values[index] as Exact)),
  };
}

function rounded(term: Term): Term[] {
  const to = (digits: number): Term => ({
    ...term,
    text: `round(${term.text}${digits > 0 ? `, ${digits}` : ''})`,
    values: term.values.map((value) => round(value, digits, 'half-up')),
  });
  return [term, ...(term.values.every(isInteger) ? [] : [2, 1, 0].map(to))];
}

/** The simplest first. An operand that is always 0, or a factor that is always 1, shows nothing. */
function* candidatesFor(key: string, numbers: readonly Term[], totals: readonly Term[]): Generator<Term> {
  const terms = numbers.filter(({ values }) => values.some((value) => compare(value, 0) !== 0));
  const factors = terms.filter(({ values }) => values.some((value) => compare(value, 1) !== 0));
  const pairsOf = (list: readonly Term[]): [Term, Term, Term[]][] =>
    list.flatMap((a, index) =>
      list.slice(index + 1).map((b, gap): [Term, Term, Term[]] => [a, b, list.slice(index + gap + 2)]),
    );
  const maySubtract = RESULT_NAME.test(key);
  for (const total of totals) yield* total.reads.length > 1 ? rounded(total) : [total];
  for (const [a, b] of pairsOf(terms))
    yield* [combined(a, '+', b), ...(maySubtract ? [combined(a, '-', b), combined(b, '-', a)] : [])];
  for (const [a, b] of pairsOf(factors)) yield* rounded(combined(a, '*', b));
  for (const total of totals) for (const term of terms) yield* [combined(total, '+', term), combined(total, '-', term)];
  for (const [a, b, rest] of pairsOf(terms)) {
    for (const c of rest)
      yield* [
        combined(combined(a, '+', b), '+', c),
        ...(maySubtract ? [combined(combined(a, '+', b), '-', c), combined(combined(a, '-', b), '+', c)] : []),
      ];
  }
  for (const [a, b, rest] of pairsOf(factors)) for (const c of rest) yield combined(combined(a, '*', b), '*', c);
  for (let count = 4; count <= terms.length; count++) {
    for (let start = 0; start + count <= terms.length; start++)
      yield terms.slice(start, start + count).reduce((a, b) => combined(a, '+', b));
  }
}

/** Small numbers that seldom vary would fit some formula by chance. */
function isTelling({ values }: Term, tried: number): boolean {
  const distinct = distinctBy(values, identityOf).slice(0, 20);
  const largest = Math.max(...distinct.map((value) => Math.abs(toDouble(value))));
  const possible = Math.max(2, largest * (distinct.every(isInteger) ? 1 : 100));
  return distinct.length >= MIN_SAMPLES && tried / possible ** distinct.length < CHANCE;
}

function agree(target: Term, { values }: Term): boolean {
  return target.values.every((stored, index) => {
    const right = values[index] as Exact;
    return compare(stored, right) === 0 || (isFloatNoise(stored) && agreesAsDouble(stored, right, new Value(right)));
  });
}
