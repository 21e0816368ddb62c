import { withSplices } from '../../model/mutant.js';
import type { Value } from '../../model/value.js';
import { show } from '../../model/wording.js';
import { unwrappedText } from '../../prose/searchable.js';
import type { Section } from '../../prose/section.js';
import { isInside } from '../../prose/urls.js';
import { addTo } from '../../util/collections.js';
import { partitionPoint, type Span } from '../../util/lines.js';
import type { Claim, ClaimKind, NearMiss, OccurrenceFilter, SourceIndex } from './claim.js';
import { type Occurrence, searchableText } from './sources.js';

interface Quote extends Claim {
  /** The runs of words between the quote's ellipses. */
  readonly runs: readonly (readonly string[])[];
}

const MIN_WORDS = 5;
/** The most words that an ellipsis may stand for. */
const MAX_OMITTED_WORDS = 2000;
/** A word with more occurrences than this is no help in locating a passage. */
const MAX_VOTERS = 200;

// A straight mark after a letter or digit opens no quote: it is an inch sign or an unmatched closing mark.
const QUOTED =
  /(?<![\w"”])"(?!\s)([^"“”\n\t]+)["”]|“([^“”\n\t]+)[”"]|„([^„“”\n\t]+)[“”]|«([^«»\n\t]+)»|»(?!\s)([^«»\n\t]+)[«»]|‚([^‚‘\n\t]+)‘/g;
/** An ellipsis, or the editor's own words in brackets. */
const OMISSION = /\w{0,40}\[[^\]]{2,60}\]|\[…\]|…|\. ?\. ?\./;
const FOOTNOTE_MARK = String.raw`\[\^?\d{1,3}\](?!\()`;
const MARKUP = String.raw`\]\([^)\s]{0,2000}\)|</?[A-Za-z][^<>]{0,500}>|&#?\w{2,8};|${FOOTNOTE_MARK}`;
const MINUS = String.raw`(?:(?<![^\s(])[-−–](?=[$€£]?\d)[$€£]?)?`;
const MARK_IN_NUMBER = String.raw`(?<=\d)[.,](?=\d)`;
/** Hidden markup of Markdown or HTML, a Chinese or Japanese character, or a word. A number has its minus and its marks. */
const TOKEN = String.raw`${MARKUP}|([\u3040-\u30ff\u3400-\u9fff]|${MINUS}(?:(?![\u3040-\u30ff\u3400-\u9fff¹²³⁰⁴-⁹])[\p{L}\p{N}\p{M}]|\xad(?!\s)|${MARK_IN_NUMBER})+)`;
const ASCII_TOKEN = new RegExp(String.raw`${MARKUP}|(${MINUS}(?:[A-Za-z\d]|${MARK_IN_NUMBER})+)`, 'g');
const BROKEN_WORD = /^[-‐\xad][^\S\n\f]*[\n\f]\s*$/;
/** A line with a page's number, at a page break. It may have a running head too. */
const PAGE_LINE =
  /^[^\S\n]*(?:[-–—=[ ]*Page \d+(?: of \d+)?[-–—=\] ]*|[-–] \d+ [-–])[^\S\n]*$|^(?:[^\n\f]{0,60} )?\d{1,4}(?=\s*\f)|(?<=\f\s{0,9})(?:\d{1,4}(?: [^\n\f]{0,60})?|[^\n\f]{1,60} \d{1,4})$/gm;
/** How many more words than a quote the source may have, for its broken words and page numbers. */
const MAX_EXTRA_WORDS = 16;

function* wordsOf(text: string): Generator<Span & { word: string }> {
  // Unicode classes take milliseconds to compile, so `TOKEN` is compiled only for a text that needs them.
  const token = /[^\0-\x7f\u2010-\u2027]/.test(text) ? new RegExp(TOKEN, 'gu') : ASCII_TOKEN;
  for (const { 1: word, index } of text.matchAll(token))
    if (word) yield { word: plainWord(word), start: index, end: index + word.length };
}

function plainWord(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\xad$€£]|,(?=\d{3}(?!\d))/g, '')
    .replace(/^[−–]/, '-');
}

interface SourceWord extends Occurrence {
  readonly word: string;
  /** Set before a page's number: how many words that line has. */
  pageWords?: number;
  /** Set if a hyphen ends the line: the word together with its rest. */
  joined?: string;
}

export const quotes: ClaimKind<Quote> = {
  key: 'quotes',
  noun: 'quote',
  nearMissPrefix: 'the closest passage is',
  advice: 'copy it word for word, mark what you leave out with …, or take away the quotation marks',
  instruction: (sources) => `Quote ${sources} word for word, and mark what you leave out with ….`,
  inventedClaims: ['One said "zqx never spoke these very words".'],
  claimsIn: quotesIn,
  index: ({ leaves }) => new WordIndex(leaves),
};

function quotesIn(section: Section): Quote[] {
  const { prose } = section;
  const from = section.heading?.start ?? 0;
  return Array.from(unwrappedText(prose).slice(from, section.end).matchAll(QUOTED)).flatMap((match) => {
    const span = { start: from + match.index, end: from + match.index + match[0].length };
    const text = prose.text.slice(span.start + 1, span.end - 1).replace(/\s+/g, ' ');
    // A capital in brackets, as in "[T]he", is the source's own letter.
    const runs = text
      .replace(/\[(\w)\]/g, '$1')
      .split(OMISSION)
      .map((run) => Array.from(wordsOf(run), ({ word }) => word))
      .filter(({ length }) => length > 0);
    const wordsByPart = Array.from(
      text.split(' '),
      (part) => part.match(/[\u3040-\u9fff]{1,2}|^(?=.*[\w\xc0-\u1fff])/g) ?? [],
    );
    if (wordsByPart.flat().length < MIN_WORDS || runs.length === 0) return [];
    return { place: section.placeAt(`quote ${span.start}`, () => prose.spanInFile(span)), text: show(text, 120), runs };
  });
}

class WordIndex implements SourceIndex<Quote> {
  /** The words of all sources, one after the other. */
  private readonly words: SourceWord[] = [];
  private hasBreaks = false;
  private readonly positions = new Map<string, number[]>();

  constructor(leaves: readonly Value[]) {
    for (const source of leaves) {
      const [text, first] = [searchableText(source), this.words.length];
      for (const { word, start, end } of wordsOf(text))
        addTo(this.positions, word, this.words.push({ source, word, start, end }) - 1);
      if (/[-‐\xad][^\S\n]*\n|\f|Page \d|[-–] \d+ [-–]/.test(text)) this.noteBreaks(text, first);
    }
  }

  /** For the words of one source, which start at `first`. */
  private noteBreaks(text: string, first: number): void {
    const pageLines = Array.from(text.matchAll(PAGE_LINE), ({ 0: line, index }) => ({
      start: index,
      end: index + line.length,
    }));
    const blanked = withSplices(
      text,
      pageLines.map((span) => ({ ...span, text: ' '.repeat(span.end - span.start) })),
    );
    let last: number | undefined;
    for (let index = first; index < this.words.length; index++) {
      const [previous, word] = [this.words[last ?? -1], this.words[index] as SourceWord];
      if (isInside(pageLines, word.start)) continue;
      if (previous && last !== undefined) {
        if (index > last + 1) previous.pageWords = index - last - 1;
        if (BROKEN_WORD.test(blanked.slice(previous.end, word.start))) previous.joined = previous.word + word.word;
        if (previous.joined) addTo(this.positions, previous.joined, last);
        this.hasBreaks ||= Boolean(previous.joined ?? previous.pageWords);
      }
      last = index;
    }
  }

  /** Whether the run's words from `at` on start at the position. */
  private matches(run: readonly string[], position: number, source: Value | undefined, at = 0): boolean {
    for (let [index, next] = [at, position]; index < run.length; index++, next++) {
      const word = this.words[next];
      if (!word || word.source !== source) return false;
      const afterPage = next + 1 + (word.pageWords ?? 0);
      if (word.joined === run[index]) next = afterPage;
      else if (word.word !== run[index]) return false;
      else if (word.pageWords && this.matches(run, afterPage, source, index + 1)) return true;
    }
    return true;
  }

  find({ runs }: Quote, isEligible: OccurrenceFilter): Occurrence | undefined {
    const [firsts = [], ...others] = runs.map((run) => this.startsOf(run));
    for (const first of firsts) {
      const occurrence = this.words[first] as Occurrence;
      let end = first + (runs[0] as string[]).length;
      const isWhole = others.every((starts, index) => {
        const start = starts[partitionPoint(starts, (each) => each < end)];
        if (start === undefined || start - end > MAX_OMITTED_WORDS) return false;
        end = start + (runs[index + 1] as string[]).length;
        return this.words[start]?.source === occurrence.source;
      });
      if (isWhole && isEligible(occurrence)) return occurrence;
    }
    return undefined;
  }

  /** The positions at which the run starts, found through the run's rarest word. */
  private startsOf(run: readonly string[]): number[] {
    const lists = run.map((word) => this.positions.get(word) ?? []);
    const rarest = lists.reduce((best, { length }, index) => (length < (lists[best]?.length ?? 0) ? index : best), 0);
    const extras = Array.from({ length: this.hasBreaks && rarest > 0 ? MAX_EXTRA_WORDS : 1 }, (_, extra) => extra);
    return (lists[rarest] ?? [])
      .flatMap((position) => extras.map((extra) => position - rarest - extra))
      .filter((start) => this.matches(run, start, this.words[start]?.source))
      .sort((a, b) => a - b);
  }

  /** Each word of the quote votes for the places at which the quote would start. */
  nearest({ runs }: Quote, isEligible: OccurrenceFilter): NearMiss | undefined {
    const quoted = runs.flat();
    const votes = new Map<number, number[]>();
    quoted.forEach((word, index) => {
      const positions = this.positions.get(word) ?? [];
      for (const position of positions.length > MAX_VOTERS ? [] : positions) addTo(votes, position - index, position);
    });
    const ranked = [...votes].filter(([, { length }]) => length > 1).sort((a, b) => b[1].length - a[1].length);
    const [start, voters = []] =
      ranked.find(([, [position]]) => isEligible(this.words[position as number] as Occurrence)) ?? [];
    if (start === undefined) return undefined;
    const { source } = this.words[voters[0] as number] as Occurrence;
    // If the first or last word does not match, the source may have an extra word at that end.
    const slack = (index: number): number => (this.words[start + index]?.word === quoted[index] ? 0 : 1);
    const passage = this.words
      .slice(Math.max(0, start - slack(0)), start + quoted.length + slack(quoted.length - 1))
      .filter((each) => each.source === source);
    const occurrence = { source, start: passage[0]?.start ?? 0, end: passage.at(-1)?.end ?? 0 };
    return {
      text: show(searchableText(source).slice(occurrence.start, occurrence.end).replace(/\s+/g, ' '), 300),
      occurrence,
      distance: quoted.length - voters.length,
    };
  }
}
