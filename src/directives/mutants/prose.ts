import type { Span } from '../../documents/prose/prose.js';
import type { Section } from '../../documents/prose/section.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Mutant, type Splice, withSplices } from '../../model/mutant.js';
import type { Site } from '../directive.js';
import { proseOf } from '../prose/subject.js';
import { LONGEST_TEXT, storedAt, storing } from './stored.js';

/** The Markdown that the section was read from. Spans here are spans of that. */
export function sourceOf({ prose }: Section): string {
  return String(prose.source.data).replace(/\r\n?/g, '\n');
}

/** What is below the heading. */
export function contentSpan({ prose, firstLine, endLine }: Section): Span {
  return { start: prose.lineStart(firstLine), end: prose.lineStart(endLine) };
}

export function headingSpan({ prose, line, firstLine }: Section): Span {
  return { start: prose.lineStart(line), end: prose.lineStart(firstLine) };
}

export function wholeSpan({ prose, line, endLine }: Section): Span {
  return { start: prose.lineStart(line), end: prose.lineStart(endLine) };
}

export function rewriting(section: Section, splices: readonly Splice[]): Mutant {
  const { source } = section.prose;
  const { place } = source;
  if (!place || splices.length === 0) return [];
  const stored = storedAt(place);
  if (stored) return storing(stored, withSplices(sourceOf(section), splices));
  return splices.map(({ start, end, text }) => ({
    kind: 'splice',
    file: place.origin.path,
    start: source.offsetAt(start),
    end: source.offsetAt(end),
    text,
  }));
}

export function replacingContent(section: Section, change: (content: string) => string): Mutant {
  const { start, end } = contentSpan(section);
  const content = sourceOf(section).slice(start, end);
  const text = change(content);
  return text === content ? [] : rewriting(section, [{ start, end, text: `${text}\n\n` }]);
}

/** Puts a paragraph at the top, where no subsection and no open fence can claim it. */
export function inserting(section: Section, paragraph: string): Mutant {
  const { start } = contentSpan(section);
  return rewriting(section, [{ start, end: start, text: `\n\n${paragraph}\n\n` }]);
}

export function padding(section: Section, words: number): Mutant {
  return words * 2 > LONGEST_TEXT ? [] : inserting(section, 'a '.repeat(words));
}

/** Less and less of its content, since a `when` may need some of it. */
export function* shortening(section: Section): Generator<Mutant> {
  yield replacingContent(section, (content) => content.replace(/^(?!#).+$/gm, '…'));
  yield replacingContent(section, () => '…');
  yield replacingContent(section, () => '');
}

/** A generator of mutants for the prose that a directive applies to. With no prose there, it has none. */
export function onProse(mutants: (section: Section) => Iterable<Mutant>): (site: Site) => Iterable<Mutant> {
  return ({ scope }) => {
    const section = ifEvaluable(() => proseOf(scope));
    return section ? mutants(section) : [];
  };
}
