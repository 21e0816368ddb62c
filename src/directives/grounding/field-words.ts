import type { DecimalMark } from '../../numbers/grammar.js';
import { hedgeBefore } from '../../numbers/hedges.js';
import type { StatedFigure } from '../../prose/figures.js';
import type { Sentence, Word } from '../../prose/sentences.js';
import { stemsOf } from '../../prose/sentences.js';
import type { Span } from '../../util/lines.js';

// Which quantity a figure gives, by the words beside it.

const MAX_WORDS = 4;
const JOINER = /^(?:of|wa|is|at|were|are)$/;
const MAX_LEAD = 80;
/** As in "The recall of Model A is". */
const SUBJECT = /^(?:the )?([^,;:]+?) (?:of|for) [^,;:]+ (?:is|was) $/i;
/** All the words since a colon, a comma or another figure. In "test recall", the figure may be another quantity. */
const LEADING_LABEL = /[:,;\d%] ([^:,;()\d]+) $/;

/** The phrases that may name a figure's field, as stems with spaces between them. The longest come first. */
interface FieldPhrases {
  /** Right after the figure. */
  readonly after: string[];
  /** Joined to the figure by "of", "was", "is", "at", a colon or `=`. */
  readonly before: string[];
  /** Right before the figure, as in "Model A: recall 0.7". */
  readonly adjacent: string[];
}

export function fieldPhrasesOf(figure: StatedFigure, sentence: Sentence, decimal: DecimalMark): FieldPhrases {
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
  if (/^[-‐‑]$/.test(gap)) return { after: [], before: [], adjacent: [] };

  const start = startWithHedge(figure, sentence, decimal);
  const previous = sentence.indexFrom(start) - 1;
  const joint = sentence.between(words[previous]?.end ?? start, start).trim();
  const isLabel = joint === ':' || joint === '=';
  const last = isLabel ? previous : joint === '' && JOINER.test(words[previous]?.stem ?? '') ? previous - 1 : -1;
  // In "precision: 0.8 recall: 0.6", the next word belongs to the next figure.
  const isInPairs = isLabel && /^ [\w ]{1,30}[:=]/.test(sentence.between(figure.end, figure.end + 32));
  const lead = sentence.between(start - MAX_LEAD, start);
  const stemsIn = (pattern: RegExp): string[] =>
    pattern
      .exec(lead)
      ?.slice(1)
      .map((text) => stemsOf(text).join(' ')) ?? [];
  return {
    after: /^\+?\s$/.test(gap) && !isInPairs ? phrases((count) => words.slice(next, next + count)) : [],
    before: [...phrases((count) => words.slice(Math.max(0, last + 1 - count), last + 1)), ...stemsIn(SUBJECT)],
    adjacent: stemsIn(LEADING_LABEL),
  };
}

export function startWithHedge({ start }: Span, sentence: Sentence, decimal: DecimalMark): number {
  const lead = sentence.between(start - 30, start);
  return start - lead.length + (hedgeBefore(lead, lead.length, decimal)?.start ?? lead.length);
}
