import { parseDate } from '../../expressions/functions/dates.js';
import { type Data, type DataObject, typeOf } from '../../model/data.js';
import { BLANK } from '../../model/flow-yaml.js';
import { typeName, yamlText } from '../../model/wording.js';
import { parseWebUrl } from '../../prose/urls.js';
import { escapeRegex } from '../../util/regex.js';
import type { BlindMutant } from './blind.js';

/** What the samples and the contract show of one field or section. */
export interface Facts {
  readonly values: readonly Data[];
  readonly isNullable: boolean;
  readonly isComputed: boolean;
}

/** Directives to add. */
export interface Suggestion {
  readonly block: DataObject;
  /** The rules that the fixtures must keep for the suggestion to hold, however its blanks are filled. */
  readonly premise: DataObject;
}

const LABEL = /^[A-Za-z][A-Za-z_-]{0,23}$/;
const MAX_CHOICES = 6;

/** The directives that would catch a surviving mutant of a field or section, or else advice in words. */
export function adviceFor(mutant: BlindMutant, facts: Facts): Suggestion | string {
  const { operator, pathPattern, patch } = mutant;
  const { values, isNullable } = facts;
  if (operator === 'remove-section') return adviceForSection(pathPattern.replace(/^#+ /, ''));
  if (operator !== 'nudge' && patch.kind === 'set' && values.some((value) => typeOf(value) === typeOf(patch.data)))
    return `none: a good sample has ${typeName(typeOf(patch.data))} here too`;
  if (operator === 'null' && isNullable) return `take ${yamlText(pathPattern)} out of nullable`;
  const { block, premise } = adviceForField(mutant, facts);
  const nullable = values.includes(null) && !isNullable && { nullable: [pathPattern] };
  return { block: { ...block, ...nullable }, premise: { ...premise, ...nullable } };
}

function withoutBlanks(block: DataObject): Suggestion {
  return { block, premise: block };
}

function adviceForField(
  { operator, pathPattern: path, before }: BlindMutant,
  { values, isComputed }: Facts,
): Suggestion {
  const type = typesOf(values);
  if (operator === 'null' || operator === 'retype')
    return type === undefined
      ? { block: { types: { [path]: BLANK } }, premise: {} }
      : withoutBlanks({ types: { [path]: type } });
  if (operator === 'nudge' && typeof before === 'string') return adviceForText(path, values);
  if (operator === 'nudge')
    return {
      block: { computed: { [path]: isComputed ? { equals: BLANK, tolerance: 0 } : BLANK } },
      premise: { required: [path] },
    };
  if (path === '$') return { block: { count: { min: BLANK } }, premise: {} };
  if (path.endsWith('[]')) return { block: { lengths: { [path.slice(0, -2) || '$']: { min: BLANK } } }, premise: {} };
  return withoutBlanks({ required: [path] });
}

function adviceForSection(title: string): Suggestion {
  if (!/[\p{L}\p{N}]/u.test(title)) return { block: { sections: [BLANK] }, premise: {} };
  return withoutBlanks({ sections: [/^[/#]/.test(title) ? `/^${escapeRegex(title)}$/` : title] });
}

function adviceForText(path: string, values: readonly Data[]): Suggestion {
  if (typesOf(values) === 'date') return withoutBlanks({ types: { [path]: 'date' } });
  const texts = [...new Set(values.filter((value) => typeof value === 'string'))];
  const isChoice = texts.length <= Math.min(MAX_CHOICES, values.length / 2) && texts.every((text) => LABEL.test(text));
  return isChoice
    ? withoutBlanks({ enums: { [path]: texts } })
    : { block: { patterns: { [path]: BLANK } }, premise: { types: { [path]: 'string' } } };
}

function typesOf(values: readonly Data[]): Data | undefined {
  const present = values.filter((value) => value !== null);
  const all = (test: (text: string) => unknown): boolean =>
    present.every((value) => typeof value === 'string' && test(value));
  const names = [...new Set(present.map(typeOf))];
  if (names.length !== 1) return names.length === 0 ? undefined : names;
  return all(parseDate) ? 'date' : all(parseWebUrl) ? 'url' : names[0];
}
