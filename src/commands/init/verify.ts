// Runs a proposed contract on the samples, and takes out each rule that one of them breaks.

import type { Block } from '../../contract/contract.js';
import { contractFromJson } from '../../contract/from-json.js';
import { ContractRoot } from '../../contract/root.js';
import type { Violation } from '../../directives/context.js';
import type { Rule } from '../../directives/directive.js';
import { loadDocument } from '../../documents/load.js';
import { Project } from '../../engine/project.js';
import { type Data, type DataObject, dataAt, isObject, type Key } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import { withField } from '../../model/mutant.js';
import { addTo } from '../../util/collections.js';
import { isUsual } from './evidence.js';
import type { Samples } from './samples.js';

/** A rule that only a few samples break. Those are likelier to be wrong than the rule is. */
export interface MostlyKeptRule {
  readonly glob: string;
  /** The directive, with this rule alone in it. */
  readonly rule: DataObject;
  readonly misses: number;
  readonly total: number;
  /** The file and line of the first. */
  readonly location: string;
}

/** These keys of a block state no rule. */
const STEERING = ['each', 'where', 'when', 'count', 'nullable', 'decimal'];

export function verified(
  proposed: DataObject,
  samples: Samples,
): { contract: DataObject; nearMisses: MostlyKeptRule[] } {
  const contract = tidied(proposed);
  const broken = brokenRules(contract, samples);
  if (broken.length === 0) return { contract, nearMisses: [] };
  const nearMisses = broken.flatMap(({ keys, violations, total }): MostlyKeptRule[] => {
    const [first] = violations;
    const misses = violations.length;
    if (!first || total < 10 || !isUsual(total - misses, total)) return [];
    const { origin, path, position } = first.place;
    // The broken rows were taken out, and the lines below them moved up.
    const line = (samples.brokenLines.get(origin.path) ?? []).reduce(
      (at, gone) => (gone <= at ? at + 1 : at),
      position.line,
    );
    const location = path ? `${origin.path}:${line}` : origin.path;
    return [{ glob: String(keys[1]), rule: ruleAt(contract, keys), misses, total, location }];
  });
  // From the last, so that the indexes of the others stay right.
  const order = ({ keys }: BrokenRule): string => keys.map((key) => String(key).padStart(6, '0')).join('\0');
  const rest = broken
    .sort((a, b) => (order(a) < order(b) ? 1 : -1))
    .reduce((data: Data, { keys }) => withField(data, keys, undefined), contract);
  // A rule may have relied on one that is now gone, as a formula on the type of a cell.
  const again = verified(rest as DataObject, samples);
  return { contract: again.contract, nearMisses: [...nearMisses, ...again.nearMisses] };
}

interface BrokenRule {
  /** Its place in the contract. */
  readonly keys: readonly Key[];
  /** Empty if it only had no answer. */
  readonly violations: readonly Violation[];
  readonly total: number;
}

function brokenRules(contract: DataObject, { tree, documents }: Samples): BrokenRule[] {
  if (Object.keys(contract.files ?? {}).length === 0) return [];
  const contractRoot = new ContractRoot(contractFromJson(toJson(contract), tree.root, tree.source), tree);
  const byPath = new Map(documents.map((document) => [document.path, document]));
  const loaded = new Project({ cwd: tree.root }).load(contractRoot);
  const targets = loaded.targets.filter(({ treeEntry: { path, kind } }) => kind === 'folder' || byPath.has(path));
  const [fired, reached] = [new Map<Rule | Block, Violation[]>(), new Map<Rule | Block, number>()];
  loaded.stream(targets, {
    load: (entry, format) => byPath.get(entry.path) ?? loadDocument(tree, entry, contractRoot.contract.limits, format),
    observer: {
      reached: (owner) => reached.set(owner, (reached.get(owner) ?? 0) + 1),
      // Each null in the samples is listed under `nullable`, which excuses it only later.
      fired: (owner, violation) => violation.code !== 'nullable' && addTo(fired, owner, violation),
      failed: (rule, block) => fired.set(rule ?? block, fired.get(rule ?? block) ?? []),
    },
  });
  return Array.from(fired, ([owner, violations]) => ({ keys: owner.keys, violations, total: reached.get(owner) ?? 0 }));
}

function ruleAt(contract: DataObject, keys: readonly Key[]): DataObject {
  const [holder, last] = keys.slice(-2) as [Key, Key];
  const data = dataAt(contract, keys) ?? null;
  if (holder === 'rules') return { each: (data as DataObject).each ?? null, count: { min: 1 } };
  if (keys.length === 3 || typeof holder === 'number') return { [last]: data };
  return { [holder]: typeof last === 'number' ? [data] : { [last]: data } };
}

/** Without empty directives, and without the blocks and entries that are left with no rule. */
function tidied({ files = {}, folders = {}, ...top }: DataObject): DataObject {
  const entriesOf = (entries: Data): DataObject =>
    Object.fromEntries(
      Object.entries(entries as DataObject).flatMap(([glob, block]) =>
        tidiedBlock(block as DataObject).map((kept) => [glob, kept]),
      ),
    );
  return withoutEmpty({ ...top, files: entriesOf(files), folders: entriesOf(folders) });
}

function tidiedBlock({ rules = [], ...own }: DataObject): DataObject[] {
  const block = withoutEmpty({ ...own, rules: (rules as DataObject[]).flatMap(tidiedBlock) });
  return Object.keys(block).some((key) => !STEERING.includes(key)) ? [block] : [];
}

function withoutEmpty(object: DataObject): DataObject {
  const isEmpty = (data: Data): boolean => (isObject(data) || Array.isArray(data)) && Object.keys(data).length === 0;
  return Object.fromEntries(Object.entries(object).filter(([, data]) => !isEmpty(data)));
}
