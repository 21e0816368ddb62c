import { decimalOfSource } from '../../documents/decimal-mark.js';
import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import { isScalar } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { UnreadableInput, type Value } from '../../model/value.js';
import { toDouble } from '../../numbers/decimal.js';
import { isExact } from '../../numbers/exact.js';
import { parseFigure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { type Sentence, stemsOf, stemsOfKey } from '../../prose/sentences.js';
import { addTo, groupBy } from '../../util/collections.js';

// The rows in the sources of `grounded`, and which of them a sentence names.

export interface RowCell {
  /** The key, or the position in a list of cells. */
  readonly column: string;
  /** What the column is called, if anything. */
  readonly header: string;
  readonly source: Value;
  /** With its sign. */
  readonly number: number;
  readonly isPercent: boolean;
}

/** A record, or a list of cells. */
export interface SourceRow {
  readonly label: string;
  /** Equal for the rows of one table. */
  readonly table: object;
  readonly cells: readonly RowCell[];
}

const MAX_LABEL_WORDS = 20;
const MAX_LABEL_LENGTH = 200;
const NAME_KEY = /(?:^|[\s_])(?:name|title|label)$|[a-z]Name$/i;
/** A label made only of these would be named by any sentence. */
const FILLERS = new Set(stemsOf('a an the of and or in on at to for by from is was it as no yes n'));

export function cellNumberOf(
  { data, place }: Value,
  decimal: DecimalMark,
): Pick<RowCell, 'number' | 'isPercent'> | undefined {
  if (isExact(data)) return { number: toDouble(data), isPercent: false };
  if (typeof data !== 'string' || data.length > 40 || !/^\s*\D{0,6}\d/.test(data)) return undefined;
  // Filings set the currency and the percent sign apart from the digits, also around brackets.
  const text = data
    .trim()
    .replace(/^(\D{0,3}?)\s+(?=[\d(])/, '$1')
    .replace(/\) ?%$/, '%)');
  const figure = parseFigure(text, decimalOfSource(place?.origin, decimal));
  return figure && { number: toDouble(figure.value), isPercent: figure.isPercent };
}

export class RowIndex {
  /** The records that are in no list, and so need not be named. */
  readonly loners: SourceRow[] = [];
  private readonly byRarestWord = new Map<
    string,
    { readonly stems: readonly string[]; readonly rows: SourceRow[] }[]
  >();
  private readonly named = new WeakMap<Sentence, SourceRow[]>();

  constructor(
    values: readonly Value[],
    private readonly decimal: DecimalMark,
  ) {
    const byLabel = new Map<string, SourceRow[]>();
    for (const value of values) this.visit(value, value, [], undefined, byLabel);
    const labels = Array.from(byLabel, ([label, rows]) => ({ stems: label.split(' '), rows }));
    const counts = groupBy(
      labels.flatMap(({ stems }) => stems),
      (stem) => stem,
    );
    const countOf = (stem: string): number => counts.get(stem)?.length ?? 0;
    for (const label of labels)
      addTo(
        this.byRarestWord,
        label.stems.reduce((a, b) => (countOf(b) < countOf(a) ? b : a)),
        label,
      );
  }

  get isEmpty(): boolean {
    return this.byRarestWord.size + this.loners.length === 0;
  }

  /** The rows of whose label the sentence has every word, those with the longest labels first. */
  namedIn(sentence: Sentence): readonly SourceRow[] {
    const known = this.named.get(sentence);
    if (known) return known;
    const stems = new Set(sentence.words.map(({ stem }) => stem));
    const labels = [...stems]
      .flatMap((stem) => this.byRarestWord.get(stem) ?? [])
      .filter((label) => label.stems.every((stem) => stems.has(stem)));
    const rows = [...new Set(labels.sort((a, b) => b.stems.length - a.stems.length).flatMap((label) => label.rows))];
    this.named.set(sentence, rows);
    return rows;
  }

  /** The loners of which the sentence names two or more keys, each with only those cells. */
  lonersNamedByKeys({ words }: Sentence): SourceRow[] {
    const stems = new Set(words.map(({ stem }) => stem));
    const isNamed = ({ header }: RowCell): boolean => stemsOfKey(header).every((stem) => stems.has(stem));
    return this.loners
      .map((row) => ({ ...row, cells: row.cells.filter(isNamed) }))
      .filter(({ cells }) => cells.length > 1);
  }

  /** `headers` are the cells of the rows above, in a table of lists. `key` is the one that the value stands under. */
  private visit(
    value: Value,
    table: object,
    headers: readonly string[],
    key: string | undefined,
    byLabel: Map<string, SourceRow[]>,
  ): void {
    const document = Document.of(value);
    if (document ? document.asSource : isScalar(value.data)) return;
    const rowsOfProse =
      (document ?? value instanceof SectionValue) &&
      ifReadable(() => {
        const body =
          document && !document.format.isDataOnly && document.bodyText?.data?.toString().includes('|')
            ? document.body
            : undefined;
        return (value instanceof SectionValue ? value : body && new SectionValue(body))?.member('rows');
      });
    if (rowsOfProse) this.visit(rowsOfProse, rowsOfProse, [], undefined, byLabel);
    if (value instanceof SectionValue) return;
    const [keys, members] = ifReadable(() => [value.keys(), value.members()] as const) ?? [[], []];
    this.add(keys, members, { table, headers, key }, byLabel);
    const [first] = members;
    const inner = Array.isArray(first?.data)
      ? first.data.map((cell) => (isScalar(cell) ? toText(cell ?? '') : ''))
      : [];
    for (const [index, member] of members.entries())
      this.visit(member, value, index > 0 ? inner : [], keys[index], byLabel);
  }

  private add(
    keys: readonly string[],
    members: readonly Value[],
    { table, headers, key }: { table: object; headers: readonly string[]; key: string | undefined },
    byLabel: Map<string, SourceRow[]>,
  ): void {
    const read = members.map((source, index) => ({ source, index, figure: cellNumberOf(source, this.decimal) }));
    // A year that starts a row is its label.
    const [year] = /^(?:19|20)\d\d$/.exec(read[0]?.figure && read.length > 1 ? toText(read[0].source.data) : '') ?? [];
    const cells = read
      .slice(year ? 1 : 0)
      .flatMap(({ source, index, figure }) =>
        figure
          ? { ...figure, source, column: keys[index] ?? String(index), header: keys[index] ?? headers[index] ?? '' }
          : [],
      );
    if (cells.length === 0) return;
    const texts = read.filter(
      ({ source: { data }, figure }) => typeof data === 'string' && !figure && /[^\s\W]|[^\0-\xbf]/.test(data),
    );
    const labels = texts
      .filter(({ index }, position) => position === 0 || NAME_KEY.test(keys[index] ?? ''))
      .map(({ source }) => String(source.data));
    if (year && labels.length === 0) labels.push(year);
    const row = { label: labels[0] ?? key ?? '', table, cells };
    const names = [
      ...labels.filter(({ length }) => length <= MAX_LABEL_LENGTH).map(stemsOf),
      ...(key === undefined ? [] : [stemsOfKey(key)]),
    ].filter((stems) => stems.length <= MAX_LABEL_WORDS && stems.some((stem) => !FILLERS.has(stem)));
    for (const stems of names) addTo(byLabel, stems.filter((stem) => !FILLERS.has(stem)).join(' '), row);
    if (keys.length > 0 && !Array.isArray((table as Value).data)) this.loners.push(row);
  }
}

function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableInput) return undefined;
    throw error;
  }
}
