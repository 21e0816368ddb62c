import { rewriteSection, wholeSpan } from '../../directives/mutants/prose.js';
import { isTextCell } from '../../documents/cells.js';
import { type Document, generalPath } from '../../documents/document.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Data, isObject } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Patch } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';
import type { Value } from '../../model/value.js';
import { formatDecimal } from '../../numbers/decimal.js';
import { absolute, add, divide, type Exact, isExact, round } from '../../numbers/exact.js';
import { readFigure } from '../../numbers/figure.js';
import { headingOf } from '../../prose/section.js';

// Blind mutants: generic changes that are made without looking at the contract.

export type Operator = 'remove' | 'null' | 'retype' | 'nudge' | 'remove-section' | 'remove-file';

export interface BlindMutant {
  readonly operator: Operator;
  readonly patch: Patch;
  /** The field, a section's heading with its `#`, or empty for a file. */
  readonly path: string;
  /** `path` without indexes: the same for every element of a list, and every row of a file. */
  readonly pathPattern: string;
  /** The field's original value. */
  readonly before?: Data;
  /** The field's position among the fields with this `pathPattern`, from 1. */
  readonly nth?: number;
}

/** More elements of a long list would show nothing new, and each mutant costs a check of the whole file. */
const MAX_ELEMENTS = 100;

const FIELD_OPERATORS: Readonly<Record<'null' | 'retype' | 'nudge', (data: Data) => Data | undefined>> = {
  null: (data) => (data === null ? undefined : null),
  retype(data) {
    if (typeof data === 'string') return /^-?\d{1,15}$/.test(data) ? Number(data) : 0;
    return data === null ? 'null' : Array.isArray(data) ? {} : isObject(data) ? [] : toText(data);
  },
  nudge(data) {
    if (typeof data === 'boolean') return !data;
    if (typeof data === 'string') return `${data}x`;
    return isExact(data) ? nudged(data) : undefined;
  },
};

/** A cell holds only text, so its type is inferred from the text. */
const CELL_OPERATORS: typeof FIELD_OPERATORS = {
  null: FIELD_OPERATORS.null,
  retype: (data) => (data !== null && readFigure(toText(data)) !== undefined ? 'text' : undefined),
  nudge(data) {
    const figure = data === null ? undefined : readFigure(toText(data));
    return FIELD_OPERATORS.nudge(figure ?? data);
  },
};

/** Raises an integer by one, and a fraction by about a tenth, keeping its decimal places. */
function nudged(number: Exact): Exact | undefined {
  const places = formatDecimal(number).split('.')[1]?.length ?? 0;
  const tenth = round(divide(absolute(number), 10), places, 'ceil');
  return ifEvaluable(() => add(number, places === 0 ? 1 : tenth));
}

export function* blindMutantsOf(file: string, document: Document | undefined): Generator<BlindMutant> {
  if (document?.problems.length === 0) {
    yield* fieldMutants(document, document.record, new Map());
    for (const section of ifEvaluable(() => document.body)?.inner ?? []) {
      const path = headingOf(section);
      for (const patch of rewriteSection(section, [{ ...wholeSpan(section), text: '' }]))
        yield { operator: 'remove-section', patch, path, pathPattern: path };
    }
  }
  yield { operator: 'remove-file', patch: { kind: 'delete', file }, path: '', pathPattern: '' };
}

function* fieldMutants(document: Document, parent: Value, counts: Map<string, number>): Generator<BlindMutant> {
  for (const member of parent.members()) {
    const { keys, path } = member.place as Place;
    const pathPattern = generalPath(document, keys);
    const count = counts.set(pathPattern, (counts.get(pathPattern) ?? 0) + 1).get(pathPattern) as number;
    if (count <= MAX_ELEMENTS) {
      const file = document.path;
      const before = isTextCell(member) ? (readFigure(member.data) ?? member.data) : member.data;
      const mutant = { path, pathPattern, nth: count, before };
      yield { ...mutant, operator: 'remove', patch: { kind: 'remove', file, keys } };
      for (const operator of ['null', 'retype', 'nudge'] as const) {
        const data = (member.place?.isCell ? CELL_OPERATORS : FIELD_OPERATORS)[operator](member.data);
        if (data !== undefined) yield { ...mutant, operator, patch: { kind: 'set', file, keys, data } };
      }
    }
    yield* fieldMutants(document, member, counts);
  }
}
