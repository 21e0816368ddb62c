import { withSplices } from '../model/mutant.js';
import type { Span } from '../util/lines.js';
import type { Prose } from './prose.js';
import type { Section } from './section.js';

const CODE_MASK = '\ufffc';

/** Computes the text once for each `Prose`. */
function cached(make: (prose: Prose) => string): (prose: Prose) => string {
  const known = new WeakMap<Prose, string>();
  return (prose) => {
    const text = known.get(prose) ?? make(prose);
    known.set(prose, text);
    return text;
  };
}

function rewriteSpans(text: string, spans: readonly Span[], rewrite: (part: string) => string): string {
  return withSplices(
    text,
    spans.map(({ start, end }) => ({ start, end, text: rewrite(text.slice(start, end)) })),
  );
}

function mask(code: string): string {
  return CODE_MASK.repeat(code.length);
}

export function maskSpans(text: string, spans: readonly Span[]): string {
  return rewriteSpans(text, spans, mask);
}

function unwrap(text: string, { passages }: Prose): string {
  return rewriteSpans(text, passages, (passage) => passage.replace(/[\n\t]/g, ' '));
}

/** The plain text with its code masked. Every text in this file keeps its length, so offsets stay valid. */
export const textOutsideCode = cached((prose) => maskSpans(prose.text, prose.codeSpans));

/** As `textOutsideCode`, with line feeds and tabs only between passages. */
export const unwrappedText = cached((prose) => unwrap(textOutsideCode(prose), prose));

export const unwrappedTextWithCode = cached((prose) => unwrap(prose.text, prose));

/** The source with its code masked, and its wrapped lines joined. */
export const sourceOutsideCode = cached((prose) => {
  const code = [
    ...prose.codeSpans.map((span) => prose.spanInSource(span)),
    ...prose.codeBlocks.map(({ line, lastLine }) => prose.lines.spanOf(line, lastLine)),
  ];
  return maskSpans(prose.lines.text, code).replace(/(?<!\n)\n(?!\n)/g, ' ');
});

/** The matches of a global regex in a section, outside code, each with its span in the plain text. */
export function matchesIn(
  section: Section,
  regex: RegExp,
  from = section.start,
): (Span & { match: RegExpExecArray })[] {
  return Array.from(textOutsideCode(section.prose).slice(from, section.end).matchAll(regex), (match) => ({
    match,
    start: from + match.index,
    end: from + match.index + match[0].length,
  }));
}
