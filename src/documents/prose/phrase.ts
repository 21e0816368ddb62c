import type { Span } from '../../model/lines.js';
import { delimitedRegex, escapeRegex, everyMatchOf } from '../../model/regex.js';
import { show } from '../../model/wording.js';
import type { Prose } from './prose.js';
import type { Section } from './section.js';

const SINGLE_QUOTES = "'‘’ʼ";
const DOUBLE_QUOTES = '"“”„';
const CODE_MASK = '\ufffc';

/**
 * The plain text with code masked, at the same length. In `unwrapped`, line feeds and tabs remain only between
 * passages.
 */
interface Searchable {
  readonly wrapped: string;
  readonly unwrapped: string;
}

const searchables = new WeakMap<Prose, Searchable>();

function rewriteSpans(text: string, spans: readonly Span[], rewrite: (part: string) => string): string {
  const parts: string[] = [];
  let from = 0;
  for (const { start, end } of spans) {
    parts.push(text.slice(from, start), rewrite(text.slice(start, end)));
    from = end;
  }
  return parts.join('') + text.slice(from);
}

function searchableOf(prose: Prose): Searchable {
  const known = searchables.get(prose);
  if (known) return known;
  const wrapped = rewriteSpans(prose.text, prose.codeSpans, (code) => CODE_MASK.repeat(code.length));
  const unwrapped = rewriteSpans(wrapped, prose.passages, (passage) => passage.replace(/[\n\t]/g, ' '));
  searchables.set(prose, { wrapped, unwrapped });
  return { wrapped, unwrapped };
}

function characterPattern(character: string): string {
  if (character === ' ') return '[^\\S\\n\\t]+';
  const quotes = [SINGLE_QUOTES, DOUBLE_QUOTES].find((set) => set.includes(character));
  if (quotes) return `[${quotes}]`;
  const decomposed = character.normalize('NFD');
  return decomposed === character ? escapeRegex(character) : `(?:${character}|${decomposed})`;
}

function literalRegex(phrase: string): RegExp {
  const isAllCapitals = phrase === phrase.toUpperCase() && phrase !== phrase.toLowerCase();
  const characters = [...phrase.normalize('NFC').trim().replace(/\s+/g, ' ')];
  return new RegExp(characters.map(characterPattern).join(''), isAllCapitals ? 'gu' : 'giu');
}

/** Whether one word runs on across the index. */
function splitsWord(text: string, index: number): boolean {
  const sides = [[...text.slice(Math.max(0, index - 2), index)].at(-1), [...text.slice(index, index + 2)][0]];
  return sides.every((side) => side !== undefined && isInSpacedWord(side));
}

/** Unicode classes take a millisecond to build, so they wait until a character needs them. */
function isInSpacedWord(character: string): boolean {
  if (character < '\x80') return /\w/.test(character);
  return (
    /[\p{L}\p{N}\p{M}]/u.test(character) &&
    !/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u.test(character)
  );
}

/** Whole words to look for in prose, or a regex. */
export class Phrase {
  readonly isRegex: boolean;
  readonly regex: RegExp;

  /** Throws a SyntaxError for a regex that does not parse. */
  constructor(readonly text: string) {
    const regex = delimitedRegex(text);
    this.isRegex = regex !== undefined;
    this.regex = regex ? everyMatchOf(regex) : literalRegex(text);
  }

  /** As a message quotes it. */
  toString(): string {
    return this.isRegex ? this.text : show(this.text, this.text.length + 20);
  }

  /** Each occurrence in the section or its heading, as a span of the plain text. */
  *findIn(section: Section): Generator<Span> {
    const { wrapped, unwrapped } = searchableOf(section.prose);
    const caresForLines = this.isRegex && (this.regex.multiline || this.regex.source.includes('\\n'));
    const from = section.heading?.start ?? 0;
    const text = (caresForLines ? wrapped : unwrapped).slice(from, section.end);
    const regex = new RegExp(this.regex);
    for (let match = regex.exec(text); match; match = regex.exec(text)) {
      const [start, end] = [match.index, regex.lastIndex];
      if (start < end && (this.isRegex || !(splitsWord(text, start) || splitsWord(text, end)))) {
        yield { start: from + start, end: from + end };
      } else {
        regex.lastIndex = start + String.fromCodePoint(text.codePointAt(start) ?? 0).length;
      }
    }
  }
}
