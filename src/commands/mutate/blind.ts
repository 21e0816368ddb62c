import { rewriteSection, wholeSpan } from '../../directives/mutants/prose.js';
import { isTextCell } from '../../documents/cells.js';
import type { Document } from '../../documents/document.js';
import { generalPath } from '../../documents/document.js';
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
  /** The field, a section's heading with its `#`, or nothing for a file. */
  readonly path: string;
  /** The same for every element of a list, and every row of a file. */
  readonly general: string;
  /** What a field held. */
  readonly before?: Data;
  /** Which of the fields with this `general` it is, from 1. */
  readonly nth?: number;
}

/** More elements of a long list would show nothing new, and each mutant costs a check of the whole file. */
const MAX_ALIKE = 100;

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

/** A cell holds only text, so its type is what that text looks like. */
const CELL_OPERATORS: typeof FIELD_OPERATORS = {
  null: FIELD_OPERATORS.null,
  retype: (data) => (data !== null && readFigure(toText(data)) !== undefined ? 'text' : undefined),
  nudge(data) {
    const figure = data === null ? undefined : readFigure(toText(data));
    return FIELD_OPERATORS.nudge(figure ?? data);
  },
};

/** A whole number by one, and a fraction by about a tenth, in as many places as it has. */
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
        yield { operator: 'remove-section', patch, path, general: path };
    }
  }
  yield { operator: 'remove-file', patch: { kind: 'delete', file }, path: '', general: '' };
}

function* fieldMutants(document: Document, holder: Value, counts: Map<string, number>): Generator<BlindMutant> {
  for (const member of holder.members()) {
    const { keys, path } = member.place as Place;
    const general = generalPath(document, keys);
    const count = counts.set(general, (counts.get(general) ?? 0) + 1).get(general) as number;
    if (count <= MAX_ALIKE) {
      const [file, mutant] = [
        document.path,
        {
          path,
          general,
          nth: count,
          before: isTextCell(member) ? (readFigure(member.data) ?? member.data) : member.data,
        },
      ];
      yield { ...mutant, operator: 'remove', patch: { kind: 'remove', file, keys } };
      for (const operator of ['null', 'retype', 'nudge'] as const) {
        const data = (member.place?.isCell ? CELL_OPERATORS : FIELD_OPERATORS)[operator](member.data);
        if (data !== undefined) yield { ...mutant, operator, patch: { kind: 'set', file, keys, data } };
      }
    }
    yield* fieldMutants(document, member, counts);
  }
}
