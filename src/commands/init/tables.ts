// Learns from the tables and the bold fields of Markdown files.

import type { Data, DataObject } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { fieldsIn } from '../../prose/fields.js';
import type { Cell, Table } from '../../prose/prose.js';
import type { Section } from '../../prose/section.js';
import { Title } from '../../prose/title.js';
import { distinctBy, groupBy } from '../../util/collections.js';
import { decimalMarkOf, rulesForCells, rulesForRows } from './cells.js';
import { isUsual, MANY } from './evidence.js';
import type { FieldSamples } from './fields.js';
import { logIn } from './prose.js';
import { expressionFor, quoted } from './terms.js';

const MAX_TABLES = 4;
const MIN_ROWS = 3;

interface LocatedTable {
  readonly body: Section;
  readonly table: Table;
}

/** `titles` are the sections that all the bodies have. */
export function cellRulesOf(
  bodies: readonly Section[],
  titles: readonly string[],
): { block: DataObject; roots: FieldSamples[] } {
  const all = bodies.flatMap((body) =>
    body.prose.tables.filter(({ header }) => header.length > 0).map((table) => ({ body, table })),
  );
  // In a lone file, only bold text above the first section counts as fields. Later bold text is often emphasis.
  const fields = bodies.map((body) => boldFieldsOf(body, bodies.length === 1));
  const decimal = decimalMarkOf([...fields, ...all.flatMap(rowsOf)]);
  const tables = [...groupBy(all, ({ table }) => columnsOf(table).sort().join('\n')).values()]
    .filter((alike) => isUsual(new Set(alike.map(({ body }) => body)).size, bodies.length))
    .filter((alike) => alike.flatMap(rowsOf).length >= MIN_ROWS)
    .slice(0, MAX_TABLES)
    .flatMap((alike) => {
      const selector = rowSelectorFor(alike, all, titles);
      if (!selector) return [];
      const { root, block, totals } = rulesForRows(alike.map(rowsOf), decimal);
      const where = [selector.where, block.where].filter(Boolean).join(' && ');
      const { where: _, ...rest } = block;
      // The column that picks the rows cannot be missing from one.
      const required = (rest.required as string[]).filter((path) => path !== selector.column);
      return {
        root,
        totals,
        block: { each: selector.each, ...(where && { where }), count: { min: 1 }, ...rest, required },
      };
    });
  const items = rulesForItems(bodies, titles, decimal);
  const counts = groupBy(fields.flatMap(Object.keys), (key) => key);
  // A bold label in only a few of the files is no field of theirs.
  const isOwn = ([key]: [string, Data]): boolean =>
    (counts.get(key)?.length ?? 0) >= Math.min(MANY, bodies.length * 0.8) &&
    !(items?.required as string[] | undefined)?.includes(pathText([key]));
  const fieldRules = rulesForCells(
    fields.map((each) => Object.fromEntries(Object.entries(each).filter(isOwn))),
    decimal,
  );
  return {
    roots: [fieldRules.root, ...tables.map(({ root }) => root)],
    block: {
      ...(decimal === ',' && { decimal }),
      totals: [...new Set(tables.flatMap(({ totals }) => totals))],
      rules: [
        { each: '$body.fields', ...fieldRules.block },
        ...(items ? [items] : []),
        ...tables.map(({ block }) => block),
      ],
    },
  };
}

/** The repeated items of a document, such as the entries of a log, all have the same bold fields. */
function rulesForItems(
  bodies: readonly Section[],
  titles: readonly string[],
  decimal: DecimalMark,
): DataObject | undefined {
  const log = logIn(bodies);
  const candidates: [string, (body: Section) => readonly Section[]][] = [
    ...(log ? [[`sections(${log.titles})`, () => log.entries] as [string, () => readonly Section[]]] : []),
    ...titles.map((text): [string, (body: Section) => Section[]] => [
      `section(${quoted(text)}).children`,
      (body) => new Title(text).find(body)[0]?.section.children ?? [],
    ]),
    ...[2, 3, 4].map((level): [string, (body: Section) => Section[]] => [
      `sections('${'#'.repeat(level)} /./')`,
      (body) => body.inner.filter((section) => section.level === level),
    ]),
  ];
  for (const [selector, itemsOf] of candidates) {
    const items = bodies.flatMap(itemsOf);
    if (items.length < Math.max(MIN_ROWS, bodies.length * 1.5)) continue;
    const { block } = rulesForCells(
      items.map((item) => boldFieldsOf(item, false)),
      decimal,
    );
    if ((block.required as Data[]).length > 0) return { each: `${selector}[].fields`, count: { min: 1 }, ...block };
  }
  return undefined;
}

export function columnsOf({ header }: Table): string[] {
  return header.map(({ text }) => text);
}

function rowsOf({ table }: LocatedTable): DataObject[] {
  // Of two columns with one name, the first counts.
  const named = (cells: readonly Cell[]): Cell[] =>
    distinctBy(cells, ({ header }) => header).filter(({ header }) => header !== '');
  return table.rows.flatMap(({ cells }) =>
    cells ? [Object.fromEntries(named(cells).map(({ header, text }) => [header, text.trim()]))] : [],
  );
}

function boldFieldsOf(body: Section, isTopOnly: boolean): DataObject {
  const { prose } = body;
  const end = (isTopOnly && body.inner.find(({ level }) => level > 1)?.line) || body.endLine;
  const fields = fieldsIn(prose, prose.paragraphs).filter(({ line }) => line >= body.line && line < end);
  return Object.fromEntries(
    distinctBy(fields, ({ key }) => key).map(({ key, start, end }) => [key, prose.text.slice(start, end).trim()]),
  );
}

/** Selects the rows of `alike` and of no other table. Prefers their section, which allows new tables elsewhere. */
function rowSelectorFor(
  alike: readonly LocatedTable[],
  all: readonly LocatedTable[],
  titles: readonly string[],
): { each: string; where?: string; column?: string } | undefined {
  const own = new Set(alike);
  const title = titles.find((text) => {
    const wanted = new Title(text);
    return all.every((each) => {
      const isInside = wanted.find(each.body)[0]?.section.within([each.table]).length === 1;
      return isInside === own.has(each);
    });
  });
  if (title !== undefined) return { each: `section(${quoted(title)}).rows` };
  if (alike.length === all.length) return { each: '$body.rows' };
  const others = new Set(all.filter((each) => !own.has(each)).flatMap(({ table }) => columnsOf(table)));
  const column = columnsOf((alike[0] as LocatedTable).table).find((name) => name !== '' && !others.has(name));
  return column === undefined
    ? undefined
    : { each: '$body.rows', where: `has(${expressionFor([column])})`, column: pathText([column]) };
}
