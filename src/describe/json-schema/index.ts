// The rules of one file as a JSON Schema. It may accept more than `check` does, and never less.

import { type Block, type Contract, type Entry, NO_LABELS } from '../../contract/contract.js';
import { matchingEntries } from '../../contract/entry-match.js';
import { describeBounds } from '../../directives/bounds.js';
import { type Expression, nodesOf } from '../../expressions/syntax.js';
import type { Format } from '../../formats/format.js';
import { formatOf } from '../../formats/index.js';
import type { DataObject } from '../../model/data.js';
import { toJson, toText } from '../../model/json.js';
import { EVERY_ELEMENT, isWildcard, type Path, parsePath } from '../../model/path.js';
import { code, escapeControls } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import { describeItems, formatBrief } from '../brief.js';
import { itemsOf } from '../brief-outline.js';
import { Embedder } from './embed.js';
import { SchemaTree } from './tree.js';

export interface GovernedFile {
  readonly entries: readonly Entry[];
  /** Undefined for a file of prose, which is given as one text. */
  readonly format: Format | undefined;
}

const PLAIN_PATH = /^(?:\$|[A-Za-z_]\w*)?(?:\.\w+|\.\*|\[\])*$/;

/** `path` is from the root. Throws a SetupError if no entry matches. */
export function governedFile(contract: Contract, path: string | undefined, name: string): GovernedFile {
  const entries = path === undefined ? [] : matchingEntries(contract.files, path);
  if (entries.length === 0) throw new SetupError(`no entry of the contract matches ${escapeControls(name)}`);
  const format = entries.find((entry) => entry.format)?.format ?? formatOf(path as string);
  return { entries, format: format?.readProse ? undefined : format };
}

export function jsonSchemaOf(contract: Contract, { entries, format }: GovernedFile): DataObject {
  const embedder = new Embedder();
  if (!format) {
    const bare = {
      ...contract,
      tools: { ...contract.tools, allow: undefined, write: undefined, rules: [] },
      budget: {},
      answer: undefined,
    };
    const description = formatBrief([{ contract: bare, includes: (entry) => entries.includes(entry) }]);
    return embedder.document({ type: 'string', description });
  }
  const tree = new SchemaTree();
  const record: Path = format.rows === 'always' ? [EVERY_ELEMENT] : [];
  if (record.length > 0) tree.add([], { path: [], impliedType: 'array' });
  for (const { block } of entries) {
    noteNullables(tree, block, record);
    addBlock(tree, block, record);
  }
  const schema = tree.toSchema(embedder);
  const text = toJson(schema);
  const constants = [...contract.constants]
    .filter(([name]) => text.includes(name))
    .map(([name, { data }]) => `${code(name)} is ${code(toText(data))}.`);
  const description = [schema.description ?? [], constants].flat().join('\n');
  return embedder.document({ ...schema, ...(description && { description }) });
}

function addBlock(tree: SchemaTree, block: Block, outer: Path): void {
  const base = recordPathOf(block, outer);
  if (!base || block.when || block.where || block.severity !== 'error') {
    tree.describe(outer, describeItems(itemsOf(block, NO_LABELS)));
    listFields(tree, block, outer);
    return;
  }
  if (block.each?.text.endsWith('[]')) tree.hintList(base.slice(0, -1));
  if (block.description) tree.describe(base, block.description);
  if (block.count) tree.describe(base.slice(0, -1), `There must be ${describeBounds(block.count)}.`);
  for (const { name, expression } of block.lets)
    tree.describe(base, `Let ${code(name)} be ${code(expression?.text ?? '')}.`);
  for (const rule of block.directives.flatMap(({ rules }) => rules)) {
    const [parts, [field = [], second]] = [rule.jsonSchema(), rule.fields];
    for (const part of parts ?? []) tree.add(base, part);
    if (!parts) tree.describe(second ? base : [...base, ...field], rule.describe().join(' '));
  }
  listFields(tree, block, outer);
  for (const nested of block.blocks) addBlock(tree, nested, base);
}

/** Lists every field that a rule names, since a model that follows a schema writes only the listed fields. */
function listFields(tree: SchemaTree, block: Block, outer: Path): void {
  const base = recordPathOf(block, outer);
  if (!base) return;
  for (const { key, rules } of block.directives)
    for (const field of key === 'absent' || key === 'schema' ? [] : rules.flatMap(({ fields }) => fields))
      tree.describe([...base, ...field], '');
  for (const nested of block.blocks) listFields(tree, nested, base);
}

/** `nullable` applies to the whole entry, whichever block has it. `outer` is undefined if the path is unknown. */
function noteNullables(tree: SchemaTree, block: Block, outer: Path | undefined): void {
  const base = outer && (!block.each || pathOf(block.each)?.some(isWildcard)) ? recordPathOf(block, outer) : undefined;
  for (const part of block.directives.flatMap(({ rules }) => rules.flatMap((rule) => rule.jsonSchema() ?? [])))
    if (part.isNullable) tree.allowNull([...(base ?? []), ...part.path], base !== undefined);
  for (const nested of block.blocks) noteNullables(tree, nested, base);
}

/** The path to the block's records. An `each` with no wildcard counts as a list: `items` ignores other types. */
function recordPathOf({ each }: Block, outer: Path): Path | undefined {
  const path = each ? pathOf(each) : [];
  return path && [...outer, ...path, ...(each && !path.some(isWildcard) ? ([EVERY_ELEMENT] as const) : [])];
}

function pathOf(each: Expression): Path | undefined {
  const isPlain =
    PLAIN_PATH.test(each.text) && !nodesOf(each).some(({ kind }) => kind === 'constant' || kind === 'let');
  return isPlain ? parsePath(each.text) : undefined;
}
