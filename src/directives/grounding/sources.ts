// The sources of `grounded`: the texts and numbers in a value, at every depth.

import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import { readablePartOf } from '../../expressions/readable.js';
import { fileAndLine, type Origin } from '../../model/place.js';
import { DerivedValue, LocatedText, UnreadableInput, type UnreadableValue, Value } from '../../model/value.js';
import { cut } from '../../model/wording.js';
import { isExact } from '../../numbers/exact.js';
import type { Section } from '../../prose/section.js';
import type { Span } from '../../util/lines.js';

/** A span of a source. The span is empty if the source is a number. */
export interface Occurrence extends Span {
  readonly source: Value;
}

export interface Sources {
  /** Texts, numbers and keys. A file gives its record and its prose, and a section its Markdown. */
  readonly leaves: Value[];
  /** What the leaves come from. */
  readonly values: readonly Value[];
  /** By file, every key in it. */
  readonly keys: ReadonlyMap<Origin | undefined, ReadonlySet<string>>;
  /** The sources that cannot be read. */
  readonly gaps: UnreadableValue[];
}

export function sourcesIn(lenient: Value): Sources {
  const { value: readable, gaps } = readablePartOf(lenient);
  const keysByFile = new Map<Origin | undefined, Set<string>>();
  const values = [readable];
  const sources: Sources = { leaves: [], values, keys: keysByFile, gaps: [] };
  const addWhole = (document: Document | undefined): boolean => {
    const whole = document?.asSource;
    if (whole && !values.includes(whole)) add(values[values.push(whole) - 1] as Value);
    return whole !== undefined;
  };
  const add = (given: Value): void => {
    if (addWhole(Document.of(given))) return;
    const value = given instanceof SectionValue ? (given.member('raw') as Value) : given;
    if (typeof value.data === 'string' || isExact(value.data)) sources.leaves.push(value);
    try {
      const keys = value.keys();
      const known = keys.length > 0 ? (keysByFile.get(value.place?.origin) ?? new Set<string>()) : undefined;
      if (known) keysByFile.set(value.place?.origin, known);
      for (const key of keys) known?.add(key);
      value.members().forEach((member, index) => {
        if (/\d|\s/.test(keys[index] ?? '')) sources.leaves.push(new Value(keys[index] as string, member.place));
        add(member);
      });
      for (const text of textsOf(Document.of(value))) sources.leaves.push(text);
    } catch (error) {
      if (!(error instanceof UnreadableInput)) throw error;
      sources.gaps.push(error.value);
    }
  };
  add(readable);
  for (const gap of gaps) {
    sources.gaps.push(gap);
    if (gap.place?.origin instanceof Document) addWhole(gap.place.origin);
  }
  return sources;
}

/** Extracted Markdown has escapes and targets that no reader sees, so it gives its plain text, its code and its URLs. */
function textsOf(document: Document | undefined): Value[] {
  const written = document?.bodyText;
  const body = written && document.format.extract ? document.body : undefined;
  if (!body || body.prose.text === written?.data) return written ? [written] : [];
  const { prose, place } = body;
  const located = (text: string, span: () => Span): Value =>
    new LocatedText(text, place, () => prose.source.spanInFile(span()));
  return [
    body.textOf(body, place),
    ...prose.codeBlocks.map(({ text, locateText }) => located(text, () => locateText({ start: 0, end: 0 }))),
    ...prose.links.flatMap(({ url, locate }) => (/^https?:/.test(url) ? located(url, locate) : [])),
  ];
}

/** For texts that are not a rule's own sources. */
export function sourcesOfTexts(leaves: Value[]): Sources {
  return { leaves, values: [], keys: new Map(), gaps: [] };
}

/** The text of a source with JSON's escapes blanked out, since tools often give JSON as text. Offsets are kept. */
export function searchableText({ data }: Value): string {
  return typeof data === 'string' ? data.replace(/\\[nrt"]/g, '  ') : '';
}

/** A filter for the occurrences outside the section, so that the checked prose is not its own source. */
export function outsideOf(section: Section): (occurrence: Occurrence) => boolean {
  const { prose, line, endLine, place } = section;
  const inFile = (first: number, next: number): Span =>
    prose.source.spanInFile({ start: prose.lines.startOf(first), end: prose.lines.startOf(next) });
  const holds = (outer: Span, { start }: Span): boolean => outer.start <= start && start < outer.end;
  return (occurrence) => {
    const { source } = occurrence;
    if (source.place?.origin.path !== place.origin.path) return true;
    if (isExact(source.data) && (source instanceof DerivedValue || !source.place.isCell)) return true;
    if (!holds(inFile(line, endLine), source.spanInFile(occurrence))) return true;
    // A code block is not prose, so a rule may name one as a source.
    const { span } = source.place;
    return section.within(prose.codeBlocks).some((block) => {
      const code = inFile(block.line, block.lastLine + 1);
      return !place.field && holds(code, span) && span.end <= code.end;
    });
  };
}

/** As in "at total in data.json:3". `expression` is the text of the rule's sources. */
export function describeOccurrence(occurrence: Occurrence, expression: string): string {
  const { source } = occurrence;
  const { place } = source;
  if (!place || source instanceof DerivedValue) return `in \`${cut(expression)}\``;
  return `${place.field?.holder ? `at ${place.field.name} ` : ''}in ${fileAndLine(place.origin, source.spanInFile(occurrence))}`;
}
