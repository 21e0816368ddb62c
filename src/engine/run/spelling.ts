// A rule passes a path that is absent, so a misspelt path switches its rule off. Only a whole run can show that.

import type { Block, Contract, Entry } from '../../contract/contract.js';
import type { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import type { Scope } from '../../expressions/scope.js';
import { type Expression, optionalPathsIn } from '../../expressions/syntax.js';
import { displayPath } from '../../files/paths.js';
import { type Data, isObject, isScalar, isUnreadableData, type Key, memberOf } from '../../model/data.js';
import { formatPath, isWildcard, type Path, type Step } from '../../model/path.js';
import { show } from '../../model/wording.js';
import { distinctBy } from '../../util/collections.js';
import { nearest } from '../../util/nearest.js';

/** The keys that the data had, for each place at which a rule names a key. */
export type KeysSeen = ReadonlyMap<string, ReadonlySet<string>>;

/** The paths of one directive or expression. Two similar paths in one group are meant to differ. */
interface PathGroup {
  readonly block: Block;
  readonly judgesPresence?: boolean;
  readonly paths: readonly { readonly path: Path; readonly keys: readonly Key[] }[];
}

/** The paths on one kind of record: a file's, or an element's under one `each`. */
interface RecordPaths {
  readonly id: string;
  readonly groups: readonly PathGroup[];
}

interface PathTree {
  readonly seen: Set<string>;
  /** The keys here that the rules name, and no record has had yet. */
  readonly unseen: Set<string>;
  /** Only the branches with an unseen key at or below them. */
  readonly branches: Map<Step, PathTree>;
}

/** An object with more keys is a map, whose keys are data. */
const MAX_KEYS = 250;
const MAX_SHORT_KEY_LENGTH = 5;

/** Collects the keys in the data wherever the rules name a key. Costs nothing once every path has been seen. */
export class KeyCollector {
  readonly seen = new Map<string, Set<string>>();
  private readonly onFile = new Map<Block, PathTree>();
  private readonly onElements = new Map<Block, PathTree>();

  noteFile(block: Block, { rows, record }: Document): void {
    const tree = this.onFile.get(block) ?? this.treeOf(pathsOnFile(block));
    this.onFile.set(block, tree);
    if (!isDone(tree)) for (const { data } of rows ?? [record]) visit(tree, data);
  }

  noteElements(block: Block, scopes: readonly Scope[]): void {
    const tree = this.onElements.get(block) ?? this.treeOf(pathsOnElements(block));
    this.onElements.set(block, tree);
    // The fields of a section are fixed, and costly to read.
    if (!isDone(tree)) for (const { record } of scopes) if (!(record instanceof SectionValue)) visit(tree, record.data);
  }

  private treeOf({ id, groups }: RecordPaths): PathTree {
    const treeAt = (path: Path): PathTree => {
      const seen = this.seen.get(id + formatPath(path)) ?? new Set();
      this.seen.set(id + formatPath(path), seen);
      return { seen, unseen: new Set(), branches: new Map() };
    };
    const root = treeAt([]);
    for (const { path } of groups.flatMap(({ paths, judgesPresence }) => (judgesPresence ? [] : paths)))
      path.reduce((tree, step, depth) => {
        const branch = tree.branches.get(step) ?? treeAt(path.slice(0, depth + 1));
        tree.branches.set(step, branch);
        if (typeof step === 'string') tree.unseen.add(step);
        return branch;
      }, root);
    return root;
  }
}

function isDone({ unseen, branches }: PathTree): boolean {
  return unseen.size + branches.size === 0;
}

function visit({ seen, unseen, branches }: PathTree, data: Data | undefined): void {
  if (data === undefined || isScalar(data) || isUnreadableData(data)) return;
  if (unseen.size > 0 && isObject(data))
    for (const key in data) if (unseen.delete(key) || seen.size < MAX_KEYS) seen.add(key);
  for (const [step, branch] of branches) {
    if (isDone(branch)) branches.delete(step);
    else if (!isWildcard(step)) visit(branch, memberOf(data, step));
    else for (const member of Object.values(data as object)) visit(branch, member);
  }
}

/** A sentence for each path of the entries that no file had, while a key that is spelt nearly the same was there. */
export function describeMisspelt(
  contract: Contract,
  entries: readonly Entry[],
  keysSeen: readonly KeysSeen[],
  cwd: string,
): string[] {
  const underEach = (block: Block): RecordPaths[] => [
    ...(block.each ? [pathsOnElements(block)] : []),
    ...block.blocks.flatMap(underEach),
  ];
  const records = entries.flatMap(({ block }) => [pathsOnFile(block), ...underEach(block)]);
  const misspelt = records.flatMap(({ id, groups }) => {
    const keysAt = (holder: Path): string[] => [
      ...new Set(keysSeen.flatMap((seen) => [...(seen.get(id + formatPath(holder)) ?? [])])),
    ];
    const named = groups.flatMap(({ paths }) => paths);
    return groups
      .filter(({ judgesPresence }) => !judgesPresence)
      .flatMap(({ block, paths }) =>
        paths.flatMap(({ path, keys }) => {
          const depth = path.findIndex(
            (step, at) => typeof step === 'string' && !keysAt(path.slice(0, at)).includes(step),
          );
          const near = depth < 0 ? undefined : nearKey(path, depth, keysAt(path.slice(0, depth)), paths, named);
          if (near === undefined) return [];
          const { file, line } = contract.locate(block, keys);
          const [written, meant] = [path[depth] as Step, near].map((step) =>
            show(formatPath([...path.slice(0, depth), step])),
          );
          return {
            key: `${file} ${written}`,
            text: `${displayPath(cwd, file)}:${line}: no file has ${written}; did you mean ${meant}?`,
          };
        }),
      );
  });
  return distinctBy(misspelt, ({ key }) => key).map(({ text }) => text);
}

/** `peers` are the paths of the same rule, and `named` are the paths of all rules on the record. */
function nearKey(
  path: Path,
  depth: number,
  present: readonly string[],
  peers: PathGroup['paths'],
  named: PathGroup['paths'],
): string | undefined {
  const wanted = path[depth] as string;
  const withoutDigits = (key: string): string => key.replace(/\d+/g, '');
  const letters = (key: string): string => [...key.toLowerCase()].sort().join('');
  const isOtherField = (key: string): boolean =>
    withoutDigits(key) === withoutDigits(wanted) ||
    peers.some((peer) => formatPath(peer.path) === formatPath(path.with(depth, key))) ||
    // Short words such as `date` and `data` are alike by chance.
    (wanted.length <= MAX_SHORT_KEY_LENGTH &&
      letters(key) !== letters(wanted) &&
      named.some((other) => other.path[depth] === key));
  return nearest(
    wanted,
    present.filter((key) => !isOtherField(key)),
  );
}

function pathsOnFile(block: Block): RecordPaths {
  return { id: JSON.stringify([block.file, block.keys]), groups: groupsOutside(block) };
}

function pathsOnElements(block: Block): RecordPaths {
  return { id: JSON.stringify([block.file, block.keys, 'each']), groups: groupsInside(block) };
}

/** The paths on the record that the block is given. */
function groupsOutside(block: Block): PathGroup[] {
  const { when, each } = block;
  const keys = [...block.keys, 'when'];
  return [
    ...(when && 'fields' in when ? [{ block, paths: when.fields.map(({ path }) => ({ path, keys })) }] : []),
    ...(when && 'expression' in when ? [groupOf(block, when.expression, keys)] : []),
    ...(each ? [groupOf(block, each, [...block.keys, 'each'])] : groupsInside(block)),
  ];
}

/** The paths on the records that the block's directives see. */
function groupsInside(block: Block): PathGroup[] {
  const { directives, expressions, where, blocks } = block;
  return [
    ...directives.map(({ rules, judgesPresence }) => ({
      block,
      judgesPresence,
      paths: rules.flatMap(({ fields, keys }) => fields.map((path) => ({ path, keys }))),
    })),
    ...[...expressions, ...(where ? [where] : [])].map((expression) => groupOf(block, expression, block.keys)),
    ...blocks.flatMap(groupsOutside),
  ];
}

function groupOf(block: Block, expression: Expression, keys: readonly Key[]): PathGroup {
  return { block, paths: optionalPathsIn(expression).map((path) => ({ path, keys })) };
}
