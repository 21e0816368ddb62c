// Finds the figures in prose whose row and column can be told.

import type { Value } from '../../model/value.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { figuresAndWordsIn, isRowNumber, mayBeYear, type StatedFigure } from '../../prose/figures.js';
import type { Section } from '../../prose/section.js';
import { Sentence, sentencesIn, stemsOf, stemsOfKey } from '../../prose/sentences.js';
import { partitionPoint, type Span } from '../../util/lines.js';
import { fieldPhrasesOf } from './field-words.js';
import { type RowNames, rowsFor } from './row-names.js';

export interface NamedColumns {
  readonly columns: readonly string[];
  /** By the stems of a word for it, the column. */
  readonly columnsByWords: ReadonlyMap<string, string>;
}

export interface NamedRows {
  readonly rows: readonly NamedRow[];
  readonly names: RowNames<NamedRow>;
}

export interface NamedRow {
  readonly label: string;
  readonly record: Value;
}

/** A figure, and the cells of which it must agree with one. */
export interface Fact {
  readonly figure: StatedFigure;
  readonly column: string;
  readonly rows: readonly NamedRow[];
  /** The header of the table in which the figure stands, which may give a scale. */
  readonly header?: string;
  /** The sentence or the cell, with its header, that holds the figure. */
  readonly passage: string;
}

/** In such a sentence, a figure is not one row's own. */
const NOT_OWN =
  /\b(?:averag\w+|combin(?:ed|ing)|totals?|total(?:l?ed|l?ing)|respectively|apiece|overall|together|median|between them|runner-up|(?:last|past) (?:\d+|two|three|four|five|six|seven|eight|nine|ten|few))\b/gi;
/** Beside these, a figure is a difference, a rate or an earlier value. */
const RELATIVE_BEFORE =
  /\b(?:by|from|up|down|another|additional|extra|than|versus|vs\.?|target of|goal of|gains?|gained) $|\d of the $/i;
const RELATIVE_AFTER =
  /^(?: \S+){0,2} (?:per|more|fewer|less|higher|lower|above|below|behind|ahead|short|shy|away|ago|each|times|over [A-Z]\w*)\b/;

export function factsIn(section: Section, rule: NamedColumns, { names }: NamedRows, decimal: DecimalMark): Fact[] {
  const figures = figuresAndWordsIn(section, decimal);
  const figuresWithin = ({ start, end }: Span): StatedFigure[] =>
    figures.slice(
      partitionPoint(figures, (each) => each.start < start),
      partitionPoint(figures, (each) => each.start < end),
    );
  const columnFor = (phrases: readonly string[]): string | undefined =>
    phrases.map((each) => rule.columnsByWords.get(each)).find(Boolean);
  const ownWords = new Set([...rule.columnsByWords.keys()].flatMap((stems) => stems.split(' ')));

  let previous: readonly NamedRow[] = [];
  const inSentences = sentencesIn(section).flatMap((sentence) => {
    const namings = names.in(sentence);
    const carried = sentence.isContinuation && /^(?:He|She|It)\b/.test(sentence.text) ? previous : [];
    const named = new Set([...carried, ...namings.flatMap(({ rows }) => rows)]);
    previous = named.size === 1 && namings.every(({ rows }) => rows.length > 0) ? [...named] : [];
    if (named.size === 0 || sentence.text.match(NOT_OWN)?.some((word) => !ownWords.has(stemsOf(word).join(' '))))
      return [];
    let tookNextWord = false;
    const columnOf = (figure: StatedFigure): string | undefined => {
      const { after, before, adjacent } = fieldPhrasesOf(figure, sentence, decimal);
      // In "recall 0.6 precision 0.8" each word belongs to the figure after it, and in "6 crates 2 returns" none does.
      const [next, previous] = [columnFor(after), tookNextWord ? undefined : columnFor(adjacent)];
      tookNextWord = next !== undefined && previous === undefined;
      return previous ?? next ?? columnFor(before);
    };
    return figuresWithin(sentence).flatMap((figure): Fact | [] => {
      const column = columnOf(figure);
      const isRelative =
        figure.text.startsWith('+') ||
        RELATIVE_BEFORE.test(sentence.between(figure.start - 14, figure.start)) ||
        RELATIVE_AFTER.test(sentence.between(figure.end, figure.end + 40));
      const rows =
        column && !mayBeYear(figure) && !figure.isInRange && !isRelative
          ? rowsFor(figure, sentence, namings, carried)
          : [];
      return column && rows.length > 0 ? { figure, column, rows, passage: sentence.text } : [];
    });
  });

  const rowsNamedBy = (cell: Span | undefined): readonly NamedRow[] | undefined => {
    const sentence = cell && new Sentence(section.prose.text, cell.start, cell.end);
    const [naming] = sentence ? names.in(sentence) : [];
    const fillsCell = sentence && naming && naming.last - naming.first + 1 === stemsOf(sentence.text).length;
    return fillsCell && naming.rows.length > 0 ? naming.rows : undefined;
  };
  const inTables = section.within(section.prose.rows).flatMap(({ cells: all = [] }) => {
    const [first, second] = all;
    const rows = rowsNamedBy(first) ?? (first && isRowNumber(first) ? rowsNamedBy(second) : undefined);
    if (!rows) return [];
    return all.slice(1).flatMap((cell): Fact | [] => {
      const stems = stemsOfKey(cell.header).join(' ');
      const column = columnFor([stems]) ?? rule.columns.find((each) => stemsOfKey(each).join(' ') === stems);
      const [figure, other] = figuresWithin(cell);
      const isAlone = figure && !(other && !section.prose.text.slice(figure.end, other.start).includes('('));
      return column && isAlone
        ? { figure, column, rows, header: cell.header, passage: `${cell.header} ${cell.text}` }
        : [];
    });
  });
  return [...inSentences, ...inTables];
}
