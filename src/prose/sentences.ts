import { partitionPoint, type Span } from '../util/lines.js';
import { allMatches } from '../util/regex.js';
import { unwrappedTextWithCode } from './searchable.js';
import type { Section } from './section.js';

/** A word or a run of digits. The span is in the plain text. */
export interface Word extends Span {
  readonly text: string;
  /** In lower case, and without accents or a final `s`. */
  readonly stem: string;
}

/** A sentence, or a heading, item or cell that is none. */
export class Sentence implements Span {
  private known: Word[] | undefined;

  constructor(
    /** The whole plain text. */
    private readonly all: string,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.all.slice(this.start, this.end);
  }

  get words(): readonly Word[] {
    this.known ??= wordsOf(this.text, this.start);
    return this.known;
  }

  /** Whether the sentence follows another in its paragraph. */
  get isContinuation(): boolean {
    return this.all[this.start - 1] === ' ';
  }

  between(start: number, end: number): string {
    return this.all.slice(Math.max(start, this.start), Math.min(end, this.end));
  }

  /** The index of the first word that starts at or after the offset. */
  indexFrom(offset: number): number {
    return partitionPoint(this.words, ({ start }) => start < offset);
  }
}

const WORD = /[A-Za-z\d\xc0-\u1fff\u3040-\ud7ff]+/g;

function wordsOf(text: string, offset: number): Word[] {
  return allMatches(text, WORD).flatMap(({ 0: word, index }) => {
    // The `s` of a possessive is no word.
    if (word === 's' && /['’]/.test(text.charAt(index - 1))) return [];
    const plain = /[^\0-\x7f]/.test(word) ? word.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : word;
    return {
      text: word,
      stem: plain.toLowerCase().replace(/(?<=..)s$/, ''),
      start: offset + index,
      end: offset + index + word.length,
    };
  });
}

/** The stems of a label or of a column's name, without its notes in brackets. */
export function stemsOf(label: string): string[] {
  return wordsOf(label.replace(/\([^()]*\)|\[[^[\]]*\]/g, ' ').trim() || label, 0).map(({ stem }) => stem);
}

/** As `stemsOf`, and `unitPrice` is two words. */
export function stemsOfKey(key: string): string[] {
  return stemsOf(key.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
}

/** A point after an initial or a short form ends no sentence. */
const BREAK =
  /[\n\t]+|(?<=[.!?]["'”’)]?)(?<!\b(?:[A-Za-z]|Mrs?|Ms|Dr|St|[JS]r|No|vs|ca|Inc|Mio|Mrd|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.) +(?![a-z])/g;

const knownSentences = new WeakMap<Section, readonly Sentence[]>();

/** The sentences of a section and its heading, in order. */
export function sentencesIn(section: Section): readonly Sentence[] {
  const known = knownSentences.get(section);
  if (known) return known;
  const [all, from] = [unwrappedTextWithCode(section.prose), section.heading?.start ?? 0];
  const sentences: Sentence[] = [];
  let start = from;
  for (const { 0: gap, index } of allMatches(all.slice(from, section.end), BREAK)) {
    sentences.push(new Sentence(all, start, from + index));
    start = from + index + gap.length;
  }
  sentences.push(new Sentence(all, start, section.end));
  knownSentences.set(section, sentences);
  return sentences;
}

export function sentenceAt(section: Section, offset: number): Sentence {
  const sentences = sentencesIn(section);
  return sentences[Math.max(0, partitionPoint(sentences, ({ start }) => start <= offset) - 1)] as Sentence;
}
