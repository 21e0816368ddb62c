import { type Sentence, stemsOf, type Word } from '../../prose/sentences.js';
import { addTo } from '../../util/collections.js';
import { partitionPoint, type Span } from '../../util/lines.js';

// Finds where prose names the rows of `facts`, and which of them a figure is about.

/** A place where a sentence names rows. `rows` is empty for someone else with a row's last name. */
export interface Naming<Row> {
  /** Indexes into the sentence's words. */
  readonly first: number;
  readonly last: number;
  readonly rows: readonly Row[];
}

const MAX_LABEL_WORDS = 12;
/** Alone and in lower case, these are plain words even if a row has them for its label. */
const PLAIN_WORDS = new Set(
  stemsOf('a an the other others all new none it us no in on or and to at by of is one per total rest'),
);
const MAX_GROUP = 12;
const OTHER_SUBJECT = /\w,? (?:who|whose)\b|(?:;|\b(?:while|whereas|but)) (?:the |[A-Z])|\b(?:they|their|we|our)\b/;
/** Between two rows of which either may own a later figure: a list, or a comparison. */
const JOINED =
  /^(?:['’]s)?(?:,|,? (?:and|or|&)) (?:the )?$|\b(?:unlike|like|than|beats?|out\w+(?:s|ed)|improves on|ahead of|behind|versus|vs\.?|against|compared (?:to|with)) (?:the )?$/;
const SUFFIX = /^(?:jr|sr|ii|iii|iv)$/;
const isCapitalised = (text: string): boolean => text.charAt(0) !== text.charAt(0).toLowerCase();

export class RowNames<Row> {
  private readonly byLabel = new Map<string, Row[]>();
  private readonly byLastWord = new Map<string, string[]>();
  private readonly longest: number;

  constructor(labelled: readonly (readonly [string, Row])[]) {
    let longest = 0;
    for (const [label, row] of labelled) {
      const stems = stemsOf(label).slice(0, MAX_LABEL_WORDS);
      const key = stems.join(' ');
      const last = stems.findLast((stem) => !SUFFIX.test(stem));
      if (last && stems.length > 1 && !this.byLabel.has(key)) addTo(this.byLastWord, last, key);
      addTo(this.byLabel, key, row);
      longest = Math.max(longest, stems.length);
    }
    this.longest = longest;
  }

  in({ words }: Sentence): Naming<Row>[] {
    const namings: Naming<Row>[] = [];
    for (let first = 0; first < words.length; first++) {
      const naming = this.wholeAt(words, first) ?? this.lastWordAt(words, first);
      if (naming) first = (namings[namings.push(naming) - 1] as Naming<Row>).last;
    }
    return namings;
  }

  private wholeAt(words: readonly Word[], first: number): Naming<Row> | undefined {
    let [label, found]: [string, Naming<Row> | undefined] = ['', undefined];
    for (const [offset, { stem, text }] of words.slice(first, first + this.longest).entries()) {
      label += offset === 0 ? stem : ` ${stem}`;
      const rows = this.byLabel.get(label);
      const isPlain = offset === 0 && PLAIN_WORDS.has(stem) && (first === 0 || !isCapitalised(text));
      if (rows && !isPlain) found = { first, last: first + offset, rows };
    }
    return found;
  }

  private lastWordAt(words: readonly Word[], index: number): Naming<Row> | undefined {
    const [previous, word] = [words[index - 1], words[index] as Word];
    const labels = isCapitalised(word.text) ? this.byLastWord.get(word.stem) : undefined;
    if (!labels) return undefined;
    const hasOtherFirstName =
      index > 1 && previous?.end === word.start - 1 && previous.text.length > 2 && isCapitalised(previous.text);
    return {
      first: index,
      last: index,
      rows: labels.length > 1 || hasOtherFirstName ? [] : (this.byLabel.get(labels[0] as string) ?? []),
    };
  }
}

/** The rows that a figure may be about, the likeliest first. Empty if that is unclear. `carried` is the row of a pronoun. */
export function rowsFor<Row>(
  figure: Span,
  sentence: Sentence,
  namings: readonly Naming<Row>[],
  carried: readonly Row[],
): readonly Row[] {
  const { words } = sentence;
  const [start, next] = [sentence.indexFrom(figure.start), sentence.indexFrom(figure.end)];
  const count = partitionPoint(namings, ({ first }) => first < start);
  const textBetween = (last: number, first: number): string =>
    sentence.between(words[last]?.end ?? 0, words[first]?.start ?? 0);
  const [nearest, following] = [namings[count - 1], namings[count]];
  // The figure is a part of a label.
  if ((nearest && nearest.last >= start) || (following && following.first < next)) return [];

  const group = nearest ? [nearest] : [];
  for (let index = count - 2; index >= 0 && group.length < MAX_GROUP; index--) {
    const [earlier, later] = [namings[index], namings[index + 1]] as [Naming<Row>, Naming<Row>];
    if (!JOINED.test(textBetween(earlier.last, later.first))) break;
    group.push(earlier);
  }
  const isJoined =
    following &&
    following.first - next <= 4 &&
    /^[^,;]*\b(?:on|for|by|from) (?:the )?$/.test(textBetween(next - 1, following.first));
  const candidates = [...(isJoined ? [following] : []), ...group];
  // Someone who is no row may have been named since.
  const lead = sentence.between(
    Math.max(figure.start - 200, nearest ? (words[nearest.last]?.end ?? 0) : 0),
    figure.start,
  );
  if (!isJoined && OTHER_SUBJECT.test(lead)) return [];
  if (candidates.some(({ rows }) => rows.length === 0)) return [];
  return [...candidates.flatMap(({ rows }) => rows), ...(nearest ? [] : carried)];
}
