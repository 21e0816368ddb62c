// The texts and numbers in a value, at every depth, from which prose may take its facts.

import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import { readablePartOf } from '../../expressions/readable.js';
import { DerivedValue, UnreadableInput, type UnreadableValue, Value } from '../../model/value.js';
import { cut } from '../../model/wording.js';
import { isExact } from '../../numbers/exact.js';
import type { Section } from '../../prose/section.js';
import type { Span } from '../../util/lines.js';

/** A stretch of a source. That of a number is empty. */
export interface Occurrence extends Span {
  readonly source: Value;
}

export interface Sources {
  /** Texts, numbers and keys. A file gives its record and its prose, and a section its Markdown. */
  readonly leaves: Value[];
  /** What cannot be read. */
  readonly gaps: UnreadableValue[];
}

export function sourcesIn(lenient: Value): Sources {
  const sources: Sources = { leaves: [], gaps: [] };
  const add = (given: Value): void => {
    const value = given instanceof SectionValue ? (given.member('raw') as Value) : given;
    if (typeof value.data === 'string' || isExact(value.data)) sources.leaves.push(value);
    try {
      const keys = value.keys();
      value.members().forEach((member, index) => {
        if (/\d|\s/.test(keys[index] ?? '')) sources.leaves.push(new Value(keys[index] as string, member.place));
        add(member);
      });
      const prose = Document.of(value)?.bodyText;
      if (prose) sources.leaves.push(prose);
    } catch (error) {
      if (!(error instanceof UnreadableInput)) throw error;
      sources.gaps.push(error.value);
    }
  };
  const { value, gaps } = readablePartOf(lenient);
  add(value);
  for (const gap of gaps) sources.gaps.push(gap);
  return sources;
}

/** The text of a source, with JSON's escapes blanked out, since tools often give JSON as text. Offsets stay the same. */
export function searchableText({ data }: Value): string {
  return typeof data === 'string' ? data.replace(/\\[nrt"]/g, '  ') : '';
}

/** Tells the occurrences that lie outside the prose that is being checked. */
export function outside(section: Section): (occurrence: Occurrence) => boolean {
  const { prose, line, endLine, place } = section;
  const inFile = (first: number, next: number): Span =>
    prose.source.spanInFile({ start: prose.lines.startOf(first), end: prose.lines.startOf(next) });
  const holds = (outer: Span, { start }: Span): boolean => outer.start <= start && start < outer.end;
  return (occurrence) => {
    const { source } = occurrence;
    if (source.place?.origin.path !== place.origin.path) return true;
    if (isExact(source.data) && (source instanceof DerivedValue || !source.place.isCell)) return true;
    if (!holds(inFile(line, endLine), source.spanInFile(occurrence))) return true;
    // A code block is no prose, so it can be named as a source by itself.
    const { span } = source.place;
    return section.within(prose.codeBlocks).some((block) => {
      const code = inFile(block.line, block.lastLine + 1);
      return !place.field && holds(code, span) && span.end <= code.end;
    });
  };
}

/** "at tam in data.json:3". `expression` gave the sources. */
export function describeOccurrence(occurrence: Occurrence, expression: string): string {
  const { source } = occurrence;
  const { place } = source;
  if (!place || source instanceof DerivedValue) return `in \`${cut(expression)}\``;
  const { line } = place.origin.positionAt(source.spanInFile(occurrence).start);
  return `${place.field?.holder ? `at ${place.field.name} ` : ''}in ${cut(place.origin.path, 200)}:${line}`;
}
