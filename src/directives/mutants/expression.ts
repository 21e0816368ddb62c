import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import type { Scope } from '../../expressions/scope.js';
import { type Expression, nodesOf, readsTranscript } from '../../expressions/syntax.js';
import { typeOf } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { type Mutant, WITHOUT_CALLS } from '../../model/mutant.js';
import { EVERY_ELEMENT } from '../../model/path.js';
import type { Place } from '../../model/place.js';
import { AbsentValue, DerivedValue, ListValue, ObjectValue, Value } from '../../model/value.js';
import type { Section } from '../../prose/section.js';
import { distinctBy, groupBy, interleave } from '../../util/collections.js';
import { followPath } from '../select.js';
import { removeValue, setValue } from './change.js';
import { resizeValue } from './fields.js';
import { renameFile, toggleFiles } from './files.js';
import { type Boundaries, boundariesFor, type ExpressionInputs, inputsOf } from './inputs.js';
import { addWords, insertParagraph, shortenSection } from './prose.js';
import { JUNK, MAX_LIST_LENGTH, storedAt } from './stored.js';
import { lengthsAround, variationsOf } from './variations.js';

const MAX_VALUES = 60;
const MAX_MEMBERS = 12;

/** Changes to what an expression reads on one record, taking its inputs in turn. */
export function* expressionMutants(expression: Expression, scope: Scope): Generator<Mutant> {
  const inputs = inputsOf(expression, scope);
  const boundaries = boundariesFor(expression, inputs);
  const values = changeableValues(inputs);
  const scalars = values.filter(({ data }) => typeof data !== 'object');
  const readsName = nodesOf(expression).some(({ text }) => text.includes('$file'));
  yield* interleave<Mutant>([
    ...values.slice(0, MAX_VALUES).map((value) => valueMutants(value, boundaries)),
    // The result of `some`, `max` or `sum` may change only when all their values do.
    ...Array.from(groupBy(scalars, ({ data }) => typeOf(data)).values(), (alike) => changeAll(alike, boundaries)),
    ...inputs.files.map((read) => toggleFiles(read, scope.environment)),
    readsTranscript(expression) ? [WITHOUT_CALLS] : [],
    readsName ? renameFile(scope.file.path, boundaries.texts) : [],
  ]);
}

/** Signs for `Clause.progress`: the number of booleans seen, and the paths read, without indexes. */
export function progressOf(expression: Expression, scope: Scope): string[] {
  const { values, result } = inputsOf(expression, scope);
  const branches = values.filter(({ data }) => typeof data === 'boolean').length;
  return result
    ? [`${Math.min(branches, 9)}`, ...values.map(({ place }) => place?.path.replace(/\[\d+\]/g, '[]') ?? '')]
    : [];
}

function changeableValues({ values }: ExpressionInputs): Value[] {
  const isWhole = (value: Value): boolean => value instanceof SectionValue || Document.of(value) !== undefined;
  const withMembers = values.flatMap((value) => [
    value,
    ...(isWhole(value) ? [] : value.members().slice(0, MAX_MEMBERS)),
  ]);
  const changeable = withMembers.flatMap((value) => sourceValueOf(value) ?? []);
  return distinctBy(
    changeable,
    (value) => `${value.place?.id}${value instanceof DerivedValue ? value.data : value.constructor.name}`,
  );
}

/** A result such as `lines.length` stands for the field that it came from. */
function sourceValueOf(value: Value): Value | undefined {
  const { place, data } = value;
  if (value instanceof AbsentValue) {
    // An absent field is not mutated. An absent section is mutated through the section that would hold it.
    const holder = place?.key === undefined ? sectionAround(place?.holder) : undefined;
    return holder && new SectionValue(holder);
  }
  if (!(value instanceof DerivedValue)) return place || value instanceof ListValue ? value : undefined;
  const stored = storedAt(place);
  const isPiece =
    typeof data === 'string' &&
    (stored === undefined || toText(stored.data).includes(data) || data === stored.keys.at(-1));
  if (place && isPiece) return value;
  return stored ? new Value(stored.data, place?.field) : sectionAround(place) && value;
}

export function* valueMutants(value: Value, boundaries: Boundaries): Generator<Mutant> {
  const { data, place } = value;
  const section = value instanceof SectionValue ? value.section : sectionAround(place);
  const lengths = Array.isArray(data) ? [0, data.length - 1, data.length + 1, ...lengthsAround(boundaries)] : [];
  function* replacements(): Generator<Mutant> {
    if (!(value instanceof ObjectValue))
      for (const variation of variationsOf(data, boundaries)) yield setValue(value, variation);
  }
  function* resizings(): Generator<Mutant> {
    for (const length of new Set(lengths)) yield* resizeValue(value, length);
    for (const member of value instanceof SectionValue ? [] : value.members().slice(0, MAX_MEMBERS))
      yield removeValue(member);
  }
  yield* interleave([
    replacements(),
    [removeValue(value)],
    resizings(),
    section ? sectionMutants(section, boundaries) : [],
  ]);
}

/** The section of a file's body that a place such as `words` or `items` belongs to. */
function sectionAround(place: Place | undefined): Section | undefined {
  const body = place?.origin instanceof Document && !place.field ? place.origin.body : undefined;
  const owner = place?.key === undefined ? place : place.holder;
  return body && [body, ...body.inner].find((section) => section.place.id === owner?.id);
}

function* sectionMutants(section: Section, boundaries: Boundaries): Generator<Mutant> {
  yield* shortenSection(section);
  const heading = `${'#'.repeat(Math.min(6, section.level + 1))} `;
  for (const text of [JUNK, ...boundaries.texts])
    for (const lead of ['', heading, '- [ ] ']) yield insertParagraph(section, `${lead}${text}\n\n${JUNK}`);
  for (const count of lengthsAround(boundaries)) {
    yield addWords(section, count);
    if (count <= MAX_LIST_LENGTH)
      yield insertParagraph(
        section,
        Array.from({ length: count }, (_, index) => `- [${JUNK}](https://${JUNK}${index}.example)`).join('\n'),
      );
  }
  yield insertParagraph(section, `\`${JUNK}\`\n\n\`\`\`\n${JUNK}\n\`\`\`\n\n| ${JUNK} |\n|---|\n| ${JUNK} |`);
}

/** Makes the same change to all the values, and to the same fields in the other elements of their lists. */
function* changeAll(values: readonly [Value, ...Value[]], boundaries: Boundaries): Generator<Mutant> {
  const all = distinctBy(values.flatMap(withPeers), ({ place }) => place?.id);
  if (all.length < 2 || all.length > 1000) return;
  for (const data of variationsOf(values[0].data, boundaries)) yield all.flatMap((value) => setValue(value, data));
}

function withPeers(value: Value): Value[] {
  const { place } = value;
  if (!place || place.field !== place || !(place.origin instanceof Document)) return [value];
  const path = place.keys.map((key) => (typeof key === 'number' ? EVERY_ELEMENT : key));
  return followPath({ value: place.origin.record, place: place.origin.place }, path).flatMap((result) =>
    result.kind === 'found' ? [result.value] : [],
  );
}
