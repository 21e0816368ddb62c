import { show } from '../model/wording.js';
import type { Span } from '../util/lines.js';
import { delimitedRegex, escapeRegex, everyMatchOf } from '../util/regex.js';
import { HYPHENS, withPlainHyphens } from './hyphens.js';
import { sourceOutsideCode, textOutsideCode, unwrappedText } from './searchable.js';
import type { Section } from './section.js';

const SINGLE_QUOTES = "'‘’ʼ";
const DOUBLE_QUOTES = '"“”„';

export interface PhraseMatch extends Span {
  /** The text that the span refers to: the plain text, or the source for a phrase that looks like a tag. */
  readonly text: string;
  readonly inSource: Span;
}

/** A regex source that matches the text with any style of hyphens and quotes, and either encoding of accents. */
export function literalPattern(text: string): string {
  return [...text.normalize('NFC').replace(/\s+/g, ' ')].map(characterPattern).join('');
}

function characterPattern(character: string, _index: number, { length }: readonly string[]): string {
  // A phrase that is only a hyphen matches only that character.
  if (HYPHENS.includes(character) && length > 1) return `[${HYPHENS}]`;
  if (character === ' ') return '[^\\S\\n\\t]+';
  const quotes = [SINGLE_QUOTES, DOUBLE_QUOTES].find((set) => set.includes(character));
  if (quotes) return `[${quotes}]`;
  const decomposed = character.normalize('NFD');
  return decomposed === character ? escapeRegex(character) : `(?:${character}|${decomposed})`;
}

function literalRegex(phrase: string): RegExp {
  const isAllCapitals = phrase === phrase.toUpperCase() && phrase !== phrase.toLowerCase();
  return new RegExp(literalPattern(phrase.trim()), isAllCapitals ? 'gu' : 'giu');
}

export function isWholeWords(text: string, start: number, end: number): boolean {
  // Korean writes its particles and endings with no space before them.
  return !splitsWord(text, start) && (/[가-힣]/.test(text.charAt(end)) || !splitsWord(text, end));
}

/** Whether the index lies inside a word. */
function splitsWord(text: string, index: number): boolean {
  const sides = [[...text.slice(Math.max(0, index - 2), index)].at(-1), [...text.slice(index, index + 2)][0]];
  return sides.every((side) => side !== undefined && isInSpacedWord(side));
}

/** Unicode classes take a millisecond to compile, so ASCII avoids them. */
function isInSpacedWord(character: string): boolean {
  if (character < '\x80') return /\w/.test(character);
  return (
    /[\p{L}\p{N}\p{M}]/u.test(character) &&
    !/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}]/u.test(
      character,
    )
  );
}

/** Whole words to look for in prose, or a regex. */
export class Phrase {
  readonly isRegex: boolean;
  readonly regex: RegExp;
  /** Markdown hides `<insert name>` as a tag, so the source is searched too. */
  private readonly looksLikeTag: boolean;

  /** Throws a SyntaxError for a regex that does not parse. */
  constructor(readonly text: string) {
    const regex = delimitedRegex(text);
    this.isRegex = regex !== undefined;
    this.regex = regex ? everyMatchOf(regex) : literalRegex(text);
    this.looksLikeTag = regex ? /^<.*>$/.test(regex.source) : /<.+>/.test(text);
  }

  /** The phrase as messages quote it. */
  toString(): string {
    return this.isRegex ? this.text : show(this.text, this.text.length + 20);
  }

  /** Each occurrence in the section or its heading. */
  *findIn(section: Section): Generator<PhraseMatch> {
    const { prose } = section;
    const needsLineBreaks = this.isRegex && (this.regex.multiline || this.regex.source.includes('\\n'));
    const searched = needsLineBreaks ? textOutsideCode(prose) : unwrappedText(prose);
    const within = { start: section.heading?.start ?? 0, end: section.end };
    const ends = new Set<number>();
    const markIfNew = ({ end }: Span): boolean => !ends.has(end) && ends.add(end).size > 0;
    for (const span of this.search(searched, within)) {
      const inSource = prose.spanInSource(span);
      if (markIfNew(inSource)) yield { ...span, text: prose.text, inSource };
    }
    if (!this.looksLikeTag) return;
    const lines = { start: prose.lines.startOf(section.line), end: prose.lines.startOf(section.endLine) };
    for (const span of this.search(sourceOutsideCode(prose), lines))
      if (markIfNew(span)) yield { ...span, text: prose.lines.text, inSource: span };
  }

  private *search(whole: string, { start: from, end: to }: Span): Generator<Span> {
    const written = whole.slice(from, to);
    const regex = new RegExp(this.regex);
    // A regex may want a plain hyphen or a look-alike, so both forms of the text are searched.
    for (const text of new Set([written, this.isRegex ? withPlainHyphens(written) : written])) {
      for (let match = regex.exec(text); match; match = regex.exec(text)) {
        const [start, end] = [match.index, regex.lastIndex];
        if (start < end && (this.isRegex || isWholeWords(text, start, end)))
          yield { start: from + start, end: from + end };
        else regex.lastIndex = start + String.fromCodePoint(text.codePointAt(start) ?? 0).length;
      }
    }
  }
}
