import { decimalIn } from '../../documents/decimal-mark.js';
import { editProse } from '../../documents/edit.js';
import { BROKEN_TABLE, ExcerptValue, tableProblems } from '../../documents/part-values.js';
import type { Mutant } from '../../model/mutant.js';
import type { Place } from '../../model/place.js';
import { cut, plural, show } from '../../model/wording.js';
import { absolute, add, compare, type Exact, multiply, round } from '../../numbers/exact.js';
import { decimalAdvice, haveSameUnit } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { groupMarkOf, restyle, roundedLike } from '../../numbers/restyle.js';
import { placeOfFigure } from '../../prose/figures.js';
import type { Table } from '../../prose/prose.js';
import type { Section } from '../../prose/section.js';
import { Title } from '../../prose/title.js';
import { FLAG, object } from '../../settings/declared.js';
import { trimSpan } from '../../util/lines.js';
import { nearest } from '../../util/nearest.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import { TITLES, TOLERANCE, type WithNames } from '../forms.js';
import type { Mutators } from '../mutants/index.js';
import { proseOf } from '../prose/prose-of.js';
import { type Amount, amountsOf } from './amounts.js';
import { type Sum, sumsOf } from './column-sums.js';
import { isPlainColumn } from './plain-column.js';

interface Totals {
  /** Undefined for every column that has a total. */
  readonly name: Title | undefined;
  readonly tolerance: Exact;
  readonly decimal: DecimalMark | undefined;
}

interface Column {
  readonly decimal: DecimalMark;
  /** The mark between thousands in the column's figures. */
  readonly groupMark: string | undefined;
  readonly table: Table;
  readonly header: string;
  readonly amounts: readonly Amount[];
  /** Whether every cell is a figure, or counts as zero. */
  readonly isReadable: boolean;
  readonly sums: readonly Sum[];
}

const COLUMNS = object({ tolerance: TOLERANCE.key('How far off the total may be.', 0) })
  .map(({ tolerance }, column) => ({
    name: column.parsed('regex', column.key, (title) => new Title(title)),
    tolerance,
  }))
  .entries('true, a list of columns, or an object of columns and their tolerances')
  .or(TITLES.map((titles) => titles.map((name) => ({ name, tolerance: 0 }))))
  .or(FLAG.map((isOn) => (isOn ? [{ name: undefined, tolerance: 0 }] : [])));

export function totals(): Directive {
  return defineDirective({
    key: 'totals',
    summary: 'The columns whose Total row must hold their sum; or true, for every column that has one.',

    setting: COLUMNS.map((columns, _, { names: { decimal } }: WithNames) =>
      columns.map((column): Totals => ({ ...column, decimal })),
    ),

    check(rule, context) {
      const section = proseOf(context.scope);
      const problems = tableProblems(section);
      const columns = columnsOf(rule, section);
      for (const problem of problems) context.report(problem);
      if (rule.name && columns.length + problems.length === 0) reportNoTable(context, rule.name, section);
      const faultyFile = section.place.origin.path;
      if (problems.length > 0) context.skip({ kind: 'unreadable', reason: BROKEN_TABLE, faultyFile });
      for (const column of columns) {
        if (rule.name) reportIncomplete(context, section, column);
        if (
          column.sums.length > 0 &&
          column.sums.every(({ holds }) => holds) &&
          !haveSameUnit(column.amounts.flatMap(({ figure }) => figure ?? []))
        ) {
          context.skip({
            kind: 'unevaluable',
            reason: `the column ${show(column.header)} has several currencies or units`,
          });
        } else if (column.isReadable) {
          for (const sum of column.sums.filter(({ holds }) => !holds))
            if (rule.name || !mayBeOverallRate(column, sum)) reportSum(context, rule, section, column, sum);
            else
              context.skip({
                kind: 'unevaluable',
                reason: `the column ${show(column.header)} seems to hold rates, which do not add up`,
              });
        } else if (column.sums.length > 0) {
          const reason = `the column ${show(column.header)} has a cell that is not a figure`;
          context.skip({ kind: 'unevaluable', reason, faultyFile: rule.name && faultyFile });
        }
      }
    },

    clauses: (rule, mutators) => [
      {
        code: 'totals',
        target: rule.name?.text ?? 'every column',
        part: 'sum',
        mutants: mutators.onProse((section) => wrongTotalMutants(rule, section, mutators)),
        working: ({ scope }) =>
          readableColumns(rule, proseOf(scope)).flatMap(({ header, sums }) =>
            sums.map(
              ({ total, rows, value }) =>
                `${cut(header)}, ${cut(total.label)}: ${plural(rows, 'row')} = ${show(value)}`,
            ),
          ),
      },
    ],

    describe: (rules) =>
      rules.map(({ name, tolerance }) =>
        name
          ? `Give the column ${name} of a table a row labelled Total that holds its sum${tolerance === 0 ? '' : `, within ${show(tolerance)}`}.`
          : 'In a table, a row labelled Total holds the sum of each column.',
      ),
  });
}

/** Leaves out a table with a broken row, which has its own finding and cannot be added up. */
function columnsOf({ name, tolerance, ...rule }: Totals, section: Section): Column[] {
  const decimal = decimalIn(section.place.origin, rule.decimal);
  return section.within(section.prose.tables).flatMap((table) => {
    const rows = table.rows.flatMap(({ line, cells }) => (cells ? { line, cells } : []));
    // "Cost" names "Cost (USD)" too, unless the table has a column of that very name.
    const rests = table.header.map(({ text }) => (name ? name.restOf(text) : ''));
    const isNamed = (index: number): boolean =>
      rests.includes('') && !name?.regex ? rests[index] === '' : rests[index] !== undefined;
    return table.header.flatMap(({ text: header }, index) => {
      if (!isNamed(index) || rows.length < table.rows.length) return [];
      const amounts = amountsOf(rows, index, section.prose, decimal);
      const isReadable = amounts.every((amount) => amount.isReadable);
      const sums = sumsOf(amounts, tolerance).filter(
        ({ total }) => /\d/.test(total.cell.text) || (name && total.role !== 'subtotal'),
      );
      return {
        decimal,
        groupMark: amounts.map(({ figure }) => figure && groupMarkOf(figure, decimal)).find(Boolean),
        table,
        header,
        amounts,
        isReadable,
        sums: name ? sums : sums.filter(({ figures, total }) => figures > 0 || (total.figure && !isReadable)),
      };
    });
  });
}

const RATE_HEADER = /%|\b(?:rate|ratio|margin|avg|average|mean|median|per|duration|score)\b/i;

/** The total of a column of rates is their weighted mean, which lies among them. */
function mayBeOverallRate({ header, amounts }: Column, { total: { figure } }: Sum): boolean {
  if (!figure || !(figure.isPercent || RATE_HEADER.test(header))) return false;
  const orders = amounts.flatMap((item) =>
    item.role === 'item' && item.figure ? compare(item.figure.value, figure.value) : [],
  );
  return orders.length > 1 && orders.some((order) => order <= 0) && orders.some((order) => order >= 0);
}

function readableColumns(rule: Totals, section: Section): Column[] {
  return columnsOf(rule, section).filter(({ isReadable }) => isReadable);
}

function reportNoTable(context: RuleContext, name: Title, section: Section): void {
  const headers = section.within(section.prose.tables).flatMap(({ header }) => header.map(({ text }) => text));
  const near = nearest(name.text, headers);
  const message = `${section.place.name} has no table with a column ${name}${near === undefined ? '' : ` (there is ${show(near)})`}; add one, with a row labelled Total`;
  context.report({ code: 'totals', place: section.place, target: name.text, message });
}

/** Reports what keeps a named column from being added up. */
function reportIncomplete(context: RuleContext, section: Section, column: Column): void {
  const { decimal, table, header, amounts, sums } = column;
  const unreadable = amounts.filter(({ isReadable }) => !isReadable);
  for (const amount of unreadable) {
    const { text } = amount.cell;
    const message = `${show(text)} in the column ${show(header)} is not a figure, so the column cannot be added up; write one number${decimalAdvice(text, decimal)}`;
    context.report({ code: 'totals', place: placeOfCell(section, amount), target: header, value: text, message });
  }
  if (!sums.some(({ total }) => total.role !== 'subtotal')) {
    const place = section.placeAt(`table ${table.line}`, () => section.prose.linesInFile(table.line));
    const message = `this table has no total for the column ${show(header)}; end it with a row labelled Total`;
    context.report({ code: 'totals', place, target: header, message });
  }
}

function placeOfCell(section: Section, { cell, figure }: Amount): Place {
  const { prose } = section;
  const span = trimSpan(prose.text, cell);
  const start = span.start + (figure ? Math.max(0, cell.text.indexOf(figure.text)) : 0);
  if (figure) return placeOfFigure(section, { ...figure, start, end: start + figure.text.length });
  return section.placeAt(`cell ${cell.locate().start}`, () => prose.source.spanInFile(cell.locate()));
}

function reportSum(context: RuleContext, rule: Totals, section: Section, column: Column, sum: Sum): void {
  const { total, rows, value, high } = sum;
  const { amounts, decimal, groupMark } = column;
  const { cell, figure, label } = total;
  const style = figure ?? amounts.find((item) => item.figure)?.figure;
  const isRounded = style && (style.isPercent || style.hedge || style.scale > 0);
  const write = (number: Exact): string | undefined =>
    style && restyle(style, isRounded ? roundedLike(style, number) : number, decimal, groupMark);
  const right = write(value);
  const ends = [...new Set([value, high].map((end) => write(end) ?? show(end)))].join(' to ');
  const margin = rule.tolerance === 0 ? '' : ` (±${show(rule.tolerance)})`;
  const start = trimSpan(section.prose.text, cell).start + cell.text.indexOf(figure?.text ?? '');
  // Under `totals: true` no column is named, so the row might hold an average.
  const isFixable =
    rule.name && figure && right && total === amounts.at(-1) && isPlainColumn(column.header, amounts, section.prose);
  context.report({
    code: 'totals',
    place: placeOfCell(section, total),
    target: column.header,
    value: cell.text,
    parts: ['sum'],
    message: `${show(label)} of the column ${show(column.header)} is ${cut(cell.text) || 'empty'}, but its ${plural(rows, 'row adds', 'rows add')} up to ${ends}${margin}`,
    fix: isFixable
      ? {
          inputs: amounts.slice(0, -1).map((item) => new ExcerptValue(section, item.cell, placeOfCell(section, item))),
          edit: () => editProse(section.prose, { start, end: start + figure.text.length }, right),
        }
      : undefined,
  });
}

function wrongTotalMutants(rule: Totals, section: Section, mutators: Mutators): Mutant[] {
  return readableColumns(rule, section).flatMap(({ sums }) =>
    sums.map(({ total, value }) => {
      const wrong = round(add(multiply(add(absolute(value), rule.tolerance), 9), 7391), 0, 'ceil');
      return mutators.rewriteSection(section, [{ ...total.cell.locateValue(), text: show(wrong, 1000) }]);
    }),
  );
}
