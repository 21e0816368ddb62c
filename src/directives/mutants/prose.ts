import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Mutant, type Splice, withSplices } from '../../model/mutant.js';
import type { Section } from '../../prose/section.js';
import type { Span } from '../../util/lines.js';
import type { RuleContext } from '../context.js';
import { proseOf } from '../prose/prose-of.js';
import { MAX_TEXT_LENGTH, setStored, storedAt } from './stored.js';

/** The Markdown that the section was read from. All spans in this file are spans of this text. */
export function sourceOf({ prose }: Section): string {
  return String(prose.source.data).replace(/\r\n?/g, '\n');
}

export function contentSpan({ prose, firstLine, endLine }: Section): Span {
  return { start: prose.lines.startOf(firstLine), end: prose.lines.startOf(endLine) };
}

export function headingSpan({ prose, line, firstLine }: Section): Span {
  return { start: prose.lines.startOf(line), end: prose.lines.startOf(firstLine) };
}

export function wholeSpan({ prose, line, endLine }: Section): Span {
  return { start: prose.lines.startOf(line), end: prose.lines.startOf(endLine) };
}

export function rewriteSection(section: Section, splices: readonly Splice[]): Mutant {
  const { source } = section.prose;
  const { place } = source;
  if (!place || splices.length === 0) return [];
  const stored = storedAt(place);
  if (stored) return setStored(stored, withSplices(sourceOf(section), splices));
  return splices.map(({ start, end, text }) => ({
    kind: 'splice',
    file: place.origin.path,
    ...source.spanInFile({ start, end }),
    text,
  }));
}

export function replaceContent(section: Section, change: (content: string) => string): Mutant {
  const { start, end } = contentSpan(section);
  const content = sourceOf(section).slice(start, end);
  const text = change(content);
  return text === content ? [] : rewriteSection(section, [{ start, end, text: `${text}\n\n` }]);
}

/** Inserts at the top of the section, so that the paragraph cannot land in a subsection or an unclosed fence. */
export function insertParagraph(section: Section, paragraph: string): Mutant {
  const { start } = contentSpan(section);
  return rewriteSection(section, [{ start, end: start, text: `\n\n${paragraph}\n\n` }]);
}

export function addWords(section: Section, words: number): Mutant {
  return words * 2 > MAX_TEXT_LENGTH ? [] : insertParagraph(section, 'a '.repeat(words));
}

/** Removes more and more of the content. The milder mutants come first, since a `when` may depend on some of it. */
export function* shortenSection(section: Section): Generator<Mutant> {
  yield replaceContent(section, (content) => content.replace(/^(?!#).+$/gm, '…'));
  yield replaceContent(section, () => '…');
  yield replaceContent(section, () => '');
}

/** Builds a clause's `mutants` from the prose that the directive applies to. Without prose, there are no mutants. */
export function onProse(mutants: (section: Section) => Iterable<Mutant>): (context: RuleContext) => Iterable<Mutant> {
  return ({ scope }) => {
    const section = ifEvaluable(() => proseOf(scope));
    return section ? mutants(section) : [];
  };
}
