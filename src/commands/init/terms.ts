// The building blocks of formulas.

import { isKeyword } from '../../expressions/parser.js';
import { isName } from '../../expressions/scanner.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Data, type DataObject, isObject, memberOf } from '../../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, type Path, type Step } from '../../model/path.js';
import { add, compare, divide, type Exact, isExact, multiply, round, subtract } from '../../numbers/exact.js';

/** A numeric expression over the fields of an object. */
export interface Term {
  readonly text: string;
  /** The keys that the term reads. */
  readonly reads: readonly string[];
  of(object: DataObject): Exact | undefined;
}

export function expressionFor(path: Path, from = '$'): string {
  const isPlain = (step: Step): boolean =>
    typeof step !== 'string' || (isName(step) && !isKeyword(step) && !step.startsWith('$'));
  const parts = path.map((step) =>
    step === EVERY_ELEMENT
      ? '[]'
      : isPlain(step)
        ? `.${step === EVERY_VALUE ? '*' : String(step)}`
        : `[${quoted(String(step))}]`,
  );
  return `${from}${parts.join('')}`.replace(/^\$\./, '');
}

/** A string literal for an expression. Prefers single quotes, which need no escapes in JSON. */
export function quoted(text: string): string {
  return /^[^'\\\p{Cc}]*$/u.test(text) ? `'${text}'` : JSON.stringify(text);
}

/** `prefix` is the path from the formula's record to the object. */
export function fieldTerm(prefix: Path, key: string): Term {
  return { text: expressionFor([...prefix, key]), reads: [key], of: (object) => numberIn(object[key]) };
}

export function constantTerm(value: Exact, text = String(value)): Term {
  return { text, reads: [], of: () => value };
}

const OPERATORS = {
  '+': add,
  '-': subtract,
  '*': multiply,
  '/': (a: Exact, b: Exact) => (compare(b, 0) === 0 ? undefined : divide(a, b)),
};

export function combined(a: Term, operator: keyof typeof OPERATORS, b: Term): Term {
  return {
    text: `${a.text} ${operator} ${b.text}`,
    reads: [...a.reads, ...b.reads],
    of(object) {
      const [left, right] = [a.of(object), b.of(object)];
      return left === undefined || right === undefined
        ? undefined
        : ifEvaluable(() => OPERATORS[operator](left, right));
    },
  };
}

/** The term unrounded, and then rounded to 2, 1 and 0 decimals. */
export function roundings(term: Term): Term[] {
  const to = (digits: number): Term => ({
    ...term,
    text: `round(${term.text}${digits > 0 ? `, ${digits}` : ''})`,
    of(object) {
      const value = term.of(object);
      return value === undefined ? undefined : round(value, digits, 'half-up');
    },
  });
  return [term, ...[2, 1, 0].map(to)];
}

export interface Aggregates {
  readonly sums: readonly Term[];
  readonly means: readonly Term[];
  readonly counts: readonly Term[];
}

/** The sums, means and counts of the lists and objects under `keys`. */
export function aggregatesOf(prefix: Path, keys: readonly string[], objects: readonly DataObject[]): Aggregates {
  const [sums, means, counts] = [[], [], []] as [Term[], Term[], Term[]];
  const name = (...steps: Path): string => expressionFor([...prefix, ...steps]);
  const addColumn = (key: string, steps: Path, pick: (member: Data) => Data | undefined): void => {
    const valuesIn = (object: DataObject): (Data | undefined)[] => membersOf(object[key]).map(pick);
    const sum: Term = { text: `sum(${name(key, ...steps)})`, reads: [key], of: (object) => sumOf(valuesIn(object)) };
    const length: Term = { text: '', reads: [], of: (object) => valuesIn(object).length };
    if (!objects.some((object) => sum.of(object))) return;
    sums.push(sum);
    means.push(...roundings({ ...combined(sum, '/', length), text: `avg(${name(key, ...steps)})` }));
  };
  for (const key of keys) {
    const collection = objects.map((object) => object[key]).find((data) => membersOf(data).length > 0);
    const [first] = membersOf(collection);
    const step = Array.isArray(collection) ? EVERY_ELEMENT : EVERY_VALUE;
    if (Array.isArray(collection))
      counts.push({ text: `${name(key)}.length`, reads: [key], of: (object) => membersOf(object[key]).length });
    if (isObject(first))
      for (const column of Object.keys(first)) addColumn(key, [step, column], (member) => memberOf(member, column));
    if (!isExact(first)) continue;
    addColumn(key, Array.isArray(collection) ? [] : [step], (member) => member);
    for (const other of keys
      .slice(0, keys.indexOf(key))
      .filter((each) => isObject(collection) && isObject(objects[0]?.[each]))) {
      const text = `sum(keys(${name(key)}).map(key => ${name(other)}[key] * ${name(key)}[key]))`;
      means.push(...roundings({ text, reads: [key, other], of: (object) => weightedSum(object[key], object[other]) }));
    }
  }
  return { sums, means, counts };
}

function numberIn(data: Data | undefined): Exact | undefined {
  return isExact(data) ? data : undefined;
}

function membersOf(data: Data | undefined): readonly Data[] {
  return Array.isArray(data) ? data : isObject(data) ? Object.values(data) : [];
}

function sumOf(values: readonly (Data | undefined)[]): Exact | undefined {
  return values.every(isExact) ? ifEvaluable(() => values.reduce(add, 0)) : undefined;
}

function weightedSum(values: Data | undefined, weights: Data = null): Exact | undefined {
  if (!isObject(values)) return undefined;
  return sumOf(
    Object.entries(values).map(([name, value]) => {
      const weight = memberOf(weights, name);
      return isExact(value) && isExact(weight) ? ifEvaluable(() => multiply(value, weight)) : undefined;
    }),
  );
}
