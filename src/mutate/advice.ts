import { parseWebUrl } from '../documents/prose/urls.js';
import { parseDate } from '../expressions/functions/dates.js';
import { type Data, typeOf } from '../model/data.js';
import { escapeControls } from '../model/wording.js';
import { nameOf } from '../sources/paths.js';
import type { BlindMutant } from './blind.js';

/** What the samples show of one field. */
export interface FieldFacts {
  readonly values: readonly Data[];
  /** Some records that could hold it do not. */
  readonly isOptional: boolean;
  readonly isNullable: boolean;
}

const LABEL = /^[A-Za-z][A-Za-z_-]{0,23}$/;
const MOST_CHOICES = 6;

/** A path or a value as it can be written in a YAML contract. */
function quoted(text: string): string {
  return /^[A-Za-z_][\w.-]*(?: [\w.-]+)*$/.test(text) && !/^(?:true|false|null)$/i.test(text)
    ? text
    : escapeControls(JSON.stringify(text));
}

/** The directive that would catch a surviving mutant. `…` stands for what only the author knows. */
export function adviceFor(
  { operator, general, patch, before = null }: BlindMutant,
  { values, isOptional, isNullable }: FieldFacts,
): string {
  const path = quoted(general);
  if (operator === 'remove-file') return adviceForFiles([nameOf(patch.file)]);
  if (operator === 'remove-section') return `sections: [${quoted(general.replace(/^#+ /, ''))}]`;
  if (operator === 'null' && isNullable) return `take ${path} out of nullable`;
  if (operator === 'null' || operator === 'retype') return `types: { ${path}: ${typesOf(values)} }`;
  if (operator === 'nudge') return adviceOnValue(path, before, values);
  if (general === '$') return 'count: { min: … }';
  if (general.endsWith('[]')) return `lengths: { ${quoted(general.slice(0, -2) || '$')}: { min: … } }`;
  return isOptional ? `conditional: [{ when: …, required: [${path}] }]` : `required: [${path}]`;
}

export function adviceForFiles(names: readonly string[]): string {
  return `contains: [${[...new Set(names)].map(quoted).join(', ')}]`;
}

function adviceOnValue(path: string, before: Data, values: readonly Data[]): string {
  if (typeof before !== 'string') return `computed: { ${path}: … }`;
  if (typesOf(values) === 'date') return `types: { ${path}: date }`;
  const texts = [...new Set(values.filter((value) => typeof value === 'string'))];
  const isChoice = texts.length <= Math.min(MOST_CHOICES, values.length / 2) && texts.every((text) => LABEL.test(text));
  return isChoice ? `enums: { ${path}: [${texts.map(quoted).join(', ')}] }` : `patterns: { ${path}: … }`;
}

function typesOf(values: readonly Data[]): string {
  const present = values.filter((value) => value !== null);
  const all = (test: (text: string) => unknown): boolean =>
    present.every((value) => typeof value === 'string' && test(value));
  const names = [...new Set(present.map(typeOf))];
  if (names.length !== 1) return names.length === 0 ? '…' : `[${names.join(', ')}]`;
  return all(parseDate) ? 'date' : all(parseWebUrl) ? 'url' : String(names[0]);
}
