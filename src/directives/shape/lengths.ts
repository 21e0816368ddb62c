import { countCodePoints, type Data, isObject } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import { plural } from '../../model/wording.js';
import {
  type Bounds,
  boundClauses,
  brokenBound,
  COUNT_BOUNDS,
  describeBounds,
  describeGap,
  isWithin,
} from '../bounds.js';
import type { RuleContext } from '../context.js';
import type { Directive } from '../directive.js';
import { defineFieldRule } from '../field-rule.js';
import { byPath } from '../forms.js';
import { pathCode } from '../phrasing.js';
import { type Field, valuesAt } from '../select.js';

export function lengths(): Directive {
  return defineFieldRule({
    key: 'lengths',
    summary: 'For each path, the bounds on the length of its text, list or object.',
    briefRank: 'fields',
    setting: byPath('their bounds', COUNT_BOUNDS),
    accepts(data, bounds) {
      const length = lengthOf(data);
      return length !== undefined && isWithin(length, bounds);
    },
    describeFailure(field, bounds) {
      const count = lengthOf(field.value.data);
      if (count === undefined) return { wanted: 'text, a list or an object' };
      return { ...brokenBound(count, bounds), value: field.value.data, count, message: describeLength(field, bounds) };
    },
    describe: (specs) =>
      specs.map(({ path, expected: bounds }) => `The length of ${pathCode(path)} is ${describeBounds(bounds)}.`),
    jsonSchema: ({ min, max }) => ({
      keywords: {
        minLength: min,
        maxLength: max,
        minItems: min,
        maxItems: max,
        minProperties: min,
        maxProperties: max,
      },
    }),
    clauses: ({ path, expected: bounds }, mutators) =>
      boundClauses(
        bounds,
        { code: 'lengths', target: pathText(path), needs: path },
        function* (context: RuleContext, beyond) {
          for (const value of valuesAt(context, path)) yield* mutators.resizeValue(value, beyond);
        },
      ),
  });
}

function lengthOf(data: Data): number | undefined {
  if (typeof data === 'string') return countCodePoints(data);
  if (Array.isArray(data)) return data.length;
  return isObject(data) ? Object.keys(data).length : undefined;
}

export function describeLength({ value: { data }, place }: Field, bounds: Bounds): string {
  const length = lengthOf(data) ?? 0;
  const unit = typeof data === 'string' ? 'character' : Array.isArray(data) ? 'element' : 'key';
  return `${place.name} has ${plural(length, unit)}; ${describeGap(length, bounds)}`;
}
