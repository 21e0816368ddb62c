// Learns from cells: the rows of a CSV file or of a Markdown table, and bold fields.

import { TOTAL_LABEL } from '../../directives/total-rows.js';
import { cellType } from '../../documents/cells.js';
import type { Data, DataObject } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import { readFigure } from '../../numbers/figure.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { usually } from './evidence.js';
import { type FieldSamples, fieldsOf, valuesOf, wordsOfKey } from './fields.js';
import { runningFormulasIn } from './formulas.js';
import { idsOfRows, shapeOf } from './shape.js';
import { expressionFor } from './terms.js';

interface CellRules {
  readonly root: FieldSamples;
  readonly block: DataObject;
}

/** Fields whose digits are an identifier, not an amount. */
const IDENTIFIER_KEY = /\b(?:zip|postcode|postal|phone|code|version|sku|isbn|account)\b/;

/** A comma if some figure parses only with a decimal comma, and none only with a point. */
export function decimalMarkOf(records: readonly DataObject[]): DecimalMark {
  const texts = records.flatMap(Object.values).filter((text) => typeof text === 'string' && /\d[.,]\d/.test(text));
  const needs = (mark: DecimalMark, other: DecimalMark): number =>
    texts.filter((text) => readFigure(text, mark) !== undefined && readFigure(text, other) === undefined).length;
  return needs(',', '.') > 0 && needs('.', ',') === 0 ? ',' : '.';
}

/** For independent records, such as the bold fields of each file. */
export function rulesForCells(records: readonly DataObject[], decimal: DecimalMark): CellRules {
  const readers = new Map(fieldsOf(records, true).members.map((field) => [field.path[0], readerFor(field, decimal)]));
  const typed = records.map((record) =>
    Object.fromEntries(
      Object.entries(record).map(([key, cell]) => [
        key,
        typeof cell === 'string' ? (readers.get(key) ?? String)(cell) : cell,
      ]),
    ),
  );
  const root = fieldsOf(typed, true);
  const patterns = Object.fromEntries(root.members.flatMap(patternFor));
  const shape = shapeOf(root, true);
  return { root, block: { ...shape, patterns: { ...(shape.patterns as DataObject), ...patterns } } };
}

/** Each table is a list of rows. Total rows are left out, and `totals` names the columns that they sum. */
export function rulesForRows(
  tables: readonly (readonly DataObject[])[],
  decimal: DecimalMark,
): CellRules & { totals: string[] } {
  const label = tables
    .flatMap((rows) => Object.entries(rows.length > 1 ? (rows.at(-1) as DataObject) : {}))
    .find(([, cell]) => isTotal(cell))?.[0];
  const isItem = (row: DataObject): boolean => label === undefined || !isTotal(row[label]);
  const items = tables.map((rows) => rows.filter(isItem));
  const { root, block } = rulesForCells(items.flat(), decimal);
  const first = valuesOf(root).slice(0, items[0]?.length) as DataObject[];
  const running = Object.entries(runningFormulasIn(root, first));
  const totalRows = tables.flat().filter((row) => !isItem(row));
  const isSummed = (column: string): boolean =>
    totalRows.length > 0 && totalRows.every((row) => readFigure(String(row[column]), decimal) !== undefined);
  return {
    root,
    totals: root.members.map(({ path }) => String(path[0])).filter(isSummed),
    block: {
      ...(label !== undefined && { where: `!(${expressionFor([label])} ?? '').matches(${TOTAL_LABEL})` }),
      ...block,
      unique: [...(block.unique as Data[]), ...idsOfRows(root)],
      rules: running.length > 0 ? [{ when: '$prev != null', computed: Object.fromEntries(running) }] : [],
    },
  };
}

function isTotal(cell: Data | undefined): boolean {
  return typeof cell === 'string' && TOTAL_LABEL.test(cell);
}

/** If a column holds numbers or booleans, returns the reader that `types` will use on its cells. */
function readerFor(field: FieldSamples, decimal: DecimalMark): ((text: string) => Data) | undefined {
  const texts = valuesOf(field) as string[];
  if (IDENTIFIER_KEY.test(wordsOfKey(field)) || texts.some((text) => /^0\d/.test(text))) return undefined;
  return ['number', 'boolean']
    .flatMap((name) => cellType(field.path, [name], decimal)?.read ?? [])
    .find((read) => {
      const values = texts.map((text) => read(text)).filter((data) => data !== null);
      return values.length > 0 && usually(values, (data) => typeof data !== 'string');
    });
}

/** A score such as "4.5/5" is not a number, but has a pattern. */
function patternFor(field: FieldSamples): [string, string][] {
  const values = valuesOf(field);
  const [, scale] = /^[\d.]+\/(5|10|100)$/.exec(String(values[0])) ?? [];
  const pattern = String.raw`^\d+(\.\d+)?/${scale}$`;
  return scale && usually(values, (data) => String(data).match(pattern)) ? [[pathText(field.path), pattern]] : [];
}
