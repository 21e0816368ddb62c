import { decimalIn } from '../../documents/decimal-mark.js';
import { evaluateLeniently, readablePartOf } from '../../expressions/readable.js';
import type { Scope } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { ifEvaluable, Unevaluable, wrongType } from '../../expressions/unevaluable.js';
import { isObject, isScalar } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Value } from '../../model/value.js';
import { code, cut, show } from '../../model/wording.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { placeOfFigure } from '../../prose/figures.js';
import { stemsOf, stemsOfKey } from '../../prose/sentences.js';
import { object, text } from '../../settings/declared.js';
import { suggestName } from '../../util/nearest.js';
import { type Directive, defineDirective } from '../directive.js';
import { SELECTION, type WithNames } from '../forms.js';
import { listAll } from '../phrasing.js';
import { proseOf } from '../prose/prose-of.js';
import { cellOf, describeCells, isBorneOut, mayAgree } from './fact-cells.js';
import { RowNames } from './row-names.js';

import { factsIn, type NamedColumns, type NamedRow, type NamedRows } from './stated-facts.js';

interface Facts extends NamedColumns {
  readonly rows: Expression;
  readonly name: string;
  readonly words: ReadonlyMap<string, readonly string[]>;
  readonly decimal: DecimalMark | undefined;
  /** Keyed by the data of the rows, which many records may share. */
  readonly known: WeakMap<object, NamedRows>;
}

const COLUMN = text('the name of a column');
const FIELDS = text('a word')
  .filledList('words')
  .map((words, { key }) => [key, words] as const)
  .entries('a list of columns, or an object of columns and their words')
  .or(COLUMN.map((column) => [column, [column]] as readonly [string, string[]]).list('columns'));

const FACTS = object({
  rows: SELECTION.neededKey('An expression for the rows.'),
  name: COLUMN.neededKey('The column by which the prose names a row.'),
  fields: FIELDS.neededKey('The columns to check, each with the words that the prose uses for it.'),
}).map(({ rows, name, fields }, setting, { names: { decimal } }: WithNames): Facts => {
  if (fields.length === 0) setting.refuse('"fields" is empty; list the columns to check');
  const columnsByWords = new Map<string, string>();
  for (const [column, words] of fields)
    for (const word of words) {
      const stems = stemsOfKey(word).join(' ');
      const other = columnsByWords.get(stems) ?? column;
      if (other !== column) setting.refuse(`${show(word)} is a word for both ${show(other)} and ${show(column)}`);
      columnsByWords.set(stems, column).set(stemsOf(word).join(' '), column);
    }
  return {
    rows,
    name,
    columns: fields.map(([column]) => column),
    columnsByWords,
    words: new Map(fields),
    decimal,
    known: new WeakMap(),
  };
});

export function facts(): Directive {
  return defineDirective({
    key: 'facts',
    summary: 'Rows and their columns. A figure must agree with the cell whose row and column its sentence names.',
    findings: { yieldsTo: ['states', 'totals'] },
    setting: FACTS.filledList('rows and their fields'),
    check(rule, context) {
      const { scope } = context;
      const [section, decimal] = [proseOf(scope), decimalIn(scope.file, rule.decimal)];
      const { value, gaps } = readablePartOf(evaluateLeniently(rule.rows, scope));
      for (const { cause } of gaps) context.skip(cause);
      if (gaps.length > 0 && value.members().length === 0) return;
      const table = tableOf(rule, value);
      for (const fact of factsIn(section, rule, table, decimal)) {
        if (isBorneOut(fact, table, decimal)) continue;
        const { figure, column } = fact;
        const [{ label }] = fact.rows as [NamedRow];
        context.report({
          code: 'facts',
          place: placeOfFigure(section, figure),
          target: column,
          value: `${label} ${figure.text}`,
          parts: [column],
          message: `the prose gives ${cut(figure.text)} for ${cut(column)} of ${show(label)}, but ${describeCells(fact, rule.rows.text)}; correct the figure, or name the row that it belongs to`,
        });
      }
    },
    clauses: (rule, mutators) =>
      rule.columns.map((column) => ({
        code: 'facts',
        target: column,
        part: column,
        mutants: ({ scope }) =>
          (ifEvaluable(() => tableFor(rule, scope).rows) ?? [])
            .filter(({ record }) => cellOf(record, column)?.data)
            .slice(0, 3)
            .map(({ label }) =>
              `${label}, ${rule.words.get(column)?.[0]}: 7391846205.`.replace(/[_*[\]<>`\\]/g, '\\$&'),
            )
            .map((sentence) => mutators.insertParagraph(proseOf(scope), sentence)),
        working({ scope }) {
          const decimal = decimalIn(scope.file, rule.decimal);
          return factsIn(proseOf(scope), rule, tableFor(rule, scope), decimal).flatMap((fact) => {
            const row = fact.column === column && fact.rows.find((each) => mayAgree(fact, each, decimal));
            return row ? `${fact.figure.text} is ${cut(column)} of ${show(row.label)}` : [];
          });
        },
        showsAllWorking: true,
      })),
    describe: (rules) =>
      rules.map(
        ({ rows, name, columns }) =>
          `Where you name a ${code(name)} from ${code(rows.text)}, give that row's own ${listAll(columns.map(code))}.`,
      ),
  });
}

function tableFor(rule: Facts, scope: Scope): NamedRows {
  return tableOf(rule, readablePartOf(evaluateLeniently(rule.rows, scope)).value);
}

/** A column that no row has is a mistake, which would otherwise let every figure pass. */
function tableOf(rule: Facts, list: Value): NamedRows {
  if (!Array.isArray(list.data)) {
    const { message, blame } = wrongType(list, rule.rows.text, 'a list of rows');
    throw new Unevaluable(message, blame, rule.rows.text);
  }
  const known = rule.known.get(list.data);
  if (known) return known;
  const records = list.members().filter(({ data }) => isObject(data));
  const missing = [rule.name, ...rule.columns].find((column) => !records.some((record) => cellOf(record, column)));
  if (missing !== undefined && list.data.length > 0) {
    const advice = suggestName(missing, records[0]?.keys() ?? []);
    throw new Unevaluable(`no row has ${show(missing)} (${advice})`, {}, rule.rows.text);
  }
  const rows = records.flatMap((record) => {
    const label = cellOf(record, rule.name)?.data ?? null;
    return label !== null && isScalar(label) ? { label: toText(label), record } : [];
  });
  const table = { rows, names: new RowNames(rows.map((row) => [row.label, row] as const)) };
  rule.known.set(list.data, table);
  return table;
}
