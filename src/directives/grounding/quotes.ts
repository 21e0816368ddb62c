import type { Value } from '../../model/value.js';
import { show } from '../../model/wording.js';
import { unwrappedText } from '../../prose/searchable.js';
import type { Section } from '../../prose/section.js';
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
const QUOTED = /(?<![\w"”])"(?!\s)([^"“”\n\t]+)["”]|“([^“”\n\t]+)[”"]|„([^„“”\n\t]+)[“”]|«([^«»\n\t]+)»/g;
/** An ellipsis, or the editor's own words in brackets. */
const OMISSION = /\w{0,40}\[[^\]]{2,60}\]|\[…\]|…|\. ?\. ?\./;
/** Hidden markup of Markdown or HTML, a Chinese or Japanese character, or a word. */
const TOKEN = String.raw`\]\([^)\s]{0,2000}\)|</?[A-Za-z][^<>]{0,500}>|&#?\w{2,8};|([\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}])+)`;
const ASCII_TOKEN = /\]\([^)\s]{0,2000}\)|<\/?[A-Za-z][^<>]{0,500}>|&#?\w{2,8};|([A-Za-z\d]+)/g;

function* wordsOf(text: string): Generator<Span & { word: string }> {
  // Unicode classes take milliseconds to compile, so `TOKEN` is compiled only for a text that needs them.
  const token = /[^\0-\x7f\u2010-\u2027]/.test(text) ? new RegExp(TOKEN, 'gu') : ASCII_TOKEN;
  for (const { 1: word, index } of text.matchAll(token))
    if (word) yield { word: word.normalize('NFKC').toLowerCase(), start: index, end: index + word.length };
}

export const quotes: ClaimKind<Quote> = {
  key: 'quotes',
  noun: 'quote',
  nearMissPrefix: 'the closest passage is',
  advice: 'copy it word for word, mark what you leave out with …, or take away the quotation marks',
  instruction: (sources) => `Quote ${sources} word for word, and mark what you leave out with ….`,
  inventedClaims: ['One said "zqx never spoke these very words".'],
  claimsIn: quotesIn,
  index: (leaves) => new WordIndex(leaves),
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
  private readonly words: (Occurrence & { word: string })[] = [];
  private readonly positions = new Map<string, number[]>();

  constructor(leaves: readonly Value[]) {
    for (const source of leaves)
      for (const { word, start, end } of wordsOf(searchableText(source)))
        addTo(this.positions, word, this.words.push({ source, word, start, end }) - 1);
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
    return (lists[rarest] ?? [])
      .map((position) => position - rarest)
      .filter(
        (start) =>
          run.every((word, index) => this.words[start + index]?.word === word) &&
          this.words[start]?.source === this.words[start + run.length - 1]?.source,
      );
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
