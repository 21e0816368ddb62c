import type { DecimalMark } from '../../numbers/grammar.js';
import { hedgeBefore } from '../../numbers/hedges.js';
import type { StatedFigure } from '../../prose/figures.js';
import type { Sentence, Word } from '../../prose/sentences.js';
import type { Span } from '../../util/lines.js';

// Which quantity a figure gives, by the words beside it.

const MAX_WORDS = 4;
const JOINER = /^(?:of|wa|is|at|were|are)$/;

/**
 * The phrases that may name the figure's field, as stems with spaces between them: first the words right after the
 * figure, and then those before it that "of", "was", "is", "at" or a colon joins to it. The longest come first.
 */
export function fieldPhrasesOf(
  figure: StatedFigure,
  sentence: Sentence,
  decimal: DecimalMark,
): { after: string[]; before: string[] } {
  const { words } = sentence;
  const phrases = (some: (count: number) => readonly Word[]): string[] =>
    Array.from({ length: MAX_WORDS }, (_, index) => some(MAX_WORDS - index))
      .filter(
        (run) => run.length > 0 && /^[^,;:.()]*$/.test(sentence.between(run[0]?.start ?? 0, run.at(-1)?.end ?? 0)),
      )
      .map((run) => run.map(({ stem }) => stem).join(' '));
  const next = sentence.indexFrom(figure.end);
  const gap = sentence.between(figure.end, words[next]?.start ?? figure.end);
  // In "a 30-point win", the word says what kind of win it was.
  if (/^[-‐‑]$/.test(gap)) return { after: [], before: [] };

  const start = startWithHedge(figure, sentence, decimal);
  const previous = sentence.indexFrom(start) - 1;
  const joint = sentence.between(words[previous]?.end ?? start, start).trim();
  const last = joint === ':' ? previous : joint === '' && JOINER.test(words[previous]?.stem ?? '') ? previous - 1 : -1;
  // In "precision: 0.8 recall: 0.6", the next word belongs to the next figure.
  const isInPairs = joint === ':' && /^ [\w ]{1,30}:/.test(sentence.between(figure.end, figure.end + 32));
  return {
    after: /^\+?\s$/.test(gap) && !isInPairs ? phrases((count) => words.slice(next, next + count)) : [],
    before: phrases((count) => words.slice(Math.max(0, last + 1 - count), last + 1)),
  };
}

export function startWithHedge({ start }: Span, sentence: Sentence, decimal: DecimalMark): number {
  const lead = sentence.between(start - 30, start);
  return start - lead.length + (hedgeBefore(lead, lead.length, decimal)?.start ?? lead.length);
}
