import { parseWebUrl } from '../documents/prose/urls.js';
import { parseDate } from '../expressions/functions/dates.js';
import { type Data, typeOf } from '../model/data.js';
import { literalGlob } from '../model/glob.js';
import { escapeRegex } from '../model/regex.js';
import { typeName, yamlText } from '../model/wording.js';
import { nameOf } from '../sources/paths.js';
import type { BlindMutant } from './blind.js';

/** What the samples and the contract show of one field or section. */
export interface Facts {
  readonly values: readonly Data[];
  /** Some good samples lack it, so it cannot be required. */
  readonly isOptional: boolean;
  readonly isNullable: boolean;
  readonly isComputed: boolean;
}

const LABEL = /^[A-Za-z][A-Za-z_-]{0,23}$/;
const MAX_CHOICES = 6;

/** The directive that would catch a surviving mutant. `…` stands for what only the author knows. */
export function adviceFor(mutant: BlindMutant, facts: Facts): string {
  const { operator, general, patch } = mutant;
  const { values, isNullable, isOptional } = facts;
  if (operator === 'remove-file') return adviceForFiles([literalGlob(nameOf(patch.file))]);
  if (operator === 'remove-section') return adviceForSection(general.replace(/^#+ /, ''), isOptional);
  const path = yamlText(general);
  if (operator !== 'nudge' && patch.kind === 'set' && values.some((value) => typeOf(value) === typeOf(patch.data)))
    return `none: a good sample has ${typeName(typeOf(patch.data))} here too`;
  if (operator === 'null' && isNullable) return `take ${path} out of nullable`;
  return adviceForField(mutant, facts) + (values.includes(null) && !isNullable ? `, nullable: [${path}]` : '');
}

function adviceForField({ operator, general, before }: BlindMutant, { values, isOptional, isComputed }: Facts): string {
  const path = yamlText(general);
  if (operator === 'null' || operator === 'retype') return `types: { ${path}: ${typesOf(values)} }`;
  if (operator === 'nudge' && typeof before === 'string') return adviceForText(path, values);
  if (operator === 'nudge') return `computed: { ${path}: ${isComputed ? '{ equals: …, tolerance: 0 }' : '…'} }`;
  if (general === '$') return 'count: { min: … }';
  if (general.endsWith('[]')) return `lengths: { ${yamlText(general.slice(0, -2) || '$')}: { min: … } }`;
  return isOptional ? `conditional: [{ when: …, required: [${path}] }]` : `required: [${path}]`;
}

export function adviceForFiles(globs: readonly string[]): string {
  return `contains: [${[...new Set(globs)].map(yamlText).join(', ')}]`;
}

function adviceForSection(title: string, isOptional: boolean): string {
  const written = title === '' ? '…' : yamlText(/^[/#]/.test(title) ? `/^${escapeRegex(title)}$/` : title);
  return isOptional ? `rules: [{ when: …, sections: [${written}] }]` : `sections: [${written}]`;
}

function adviceForText(path: string, values: readonly Data[]): string {
  if (typesOf(values) === 'date') return `types: { ${path}: date }`;
  const texts = [...new Set(values.filter((value) => typeof value === 'string'))];
  const isChoice = texts.length <= Math.min(MAX_CHOICES, values.length / 2) && texts.every((text) => LABEL.test(text));
  return isChoice ? `enums: { ${path}: [${texts.map(yamlText).join(', ')}] }` : `patterns: { ${path}: … }`;
}

function typesOf(values: readonly Data[]): string {
  const present = values.filter((value) => value !== null);
  const all = (test: (text: string) => unknown): boolean =>
    present.every((value) => typeof value === 'string' && test(value));
  const names = [...new Set(present.map(typeOf))];
  if (names.length !== 1) return names.length === 0 ? '…' : `[${names.join(', ')}]`;
  return all(parseDate) ? 'date' : all(parseWebUrl) ? 'url' : String(names[0]);
}
