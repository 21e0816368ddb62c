// Runs a proposed contract on the samples, and removes each rule that a sample breaks.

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

/** A rule that only a few samples break. Those samples are more likely wrong than the rule. */
export interface MostlyKeptRule {
  readonly glob: string;
  /** The directive, reduced to this rule. */
  readonly rule: DataObject;
  readonly misses: number;
  readonly total: number;
  /** The file and line of the first miss. */
  readonly location: string;
}

/** Keys that are not enough to keep a block. */
const NON_RULE_KEYS = ['each', 'where', 'when', 'count', 'nullable', 'decimal'];

export function verifyContract(
  proposed: DataObject,
  samples: Samples,
): { contract: DataObject; nearMisses: MostlyKeptRule[] } {
  const contract = pruned(proposed);
  const broken = brokenRules(contract, samples);
  if (broken.length === 0) return { contract, nearMisses: [] };
  const nearMisses = broken.flatMap(({ keys, violations, total }): MostlyKeptRule[] => {
    const [first] = violations;
    const misses = violations.length;
    if (!first || total < 10 || !isUsual(total - misses, total)) return [];
    const { origin, path, position } = first.place;
    // Map back to the line in the file, since the broken rows were removed from the sample.
    const line = (samples.brokenLines.get(origin.path) ?? []).reduce(
      (at, gone) => (gone <= at ? at + 1 : at),
      position.line,
    );
    const location = path ? `${origin.path}:${line}` : origin.path;
    return [{ glob: String(keys[1]), rule: ruleAt(contract, keys), misses, total, location }];
  });
  // Remove the last rule first, so that the other rules keep their indexes.
  const order = ({ keys }: BrokenRule): string => keys.map((key) => String(key).padStart(6, '0')).join('\0');
  const rest = broken
    .sort((a, b) => (order(a) < order(b) ? 1 : -1))
    .reduce((data: Data, { keys }) => withField(data, keys, undefined), contract);
  // A rule may depend on a removed rule, as a formula depends on the type of a cell.
  const again = verifyContract(rest as DataObject, samples);
  return { contract: again.contract, nearMisses: [...nearMisses, ...again.nearMisses] };
}

interface BrokenRule {
  /** The rule's path in the contract. */
  readonly keys: readonly Key[];
  /** Empty if the rule could not be evaluated, and never fired. */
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
      // Each null in the samples is listed under `nullable`, which is applied only after this event.
      fired: (owner, violation) => violation.code !== 'nullable' && addTo(fired, owner, violation),
      failed: (rule, block) => fired.set(rule ?? block, fired.get(rule ?? block) ?? []),
    },
  });
  return Array.from(fired, ([owner, violations]) => ({ keys: owner.keys, violations, total: reached.get(owner) ?? 0 }));
}

function ruleAt(contract: DataObject, keys: readonly Key[]): DataObject {
  const [parent, last] = keys.slice(-2) as [Key, Key];
  const data = dataAt(contract, keys) ?? null;
  if (parent === 'rules') return { each: (data as DataObject).each ?? null, count: { min: 1 } };
  if (keys.length === 3 || typeof parent === 'number') return { [last]: data };
  return { [parent]: typeof last === 'number' ? [data] : { [last]: data } };
}

/** Removes empty directives, and the blocks and entries that are left with no rule. */
function pruned({ files = {}, folders = {}, ...top }: DataObject): DataObject {
  const entriesOf = (entries: Data): DataObject =>
    Object.fromEntries(
      Object.entries(entries as DataObject).flatMap(([glob, block]) =>
        prunedBlock(block as DataObject).map((kept) => [glob, kept]),
      ),
    );
  return withoutEmpty({ ...top, files: entriesOf(files), folders: entriesOf(folders) });
}

function prunedBlock({ rules = [], ...own }: DataObject): DataObject[] {
  const block = withoutEmpty({ ...own, rules: (rules as DataObject[]).flatMap(prunedBlock) });
  return Object.keys(block).some((key) => !NON_RULE_KEYS.includes(key)) ? [block] : [];
}

function withoutEmpty(object: DataObject): DataObject {
  const isEmpty = (data: Data): boolean => (isObject(data) || Array.isArray(data)) && Object.keys(data).length === 0;
  return Object.fromEntries(Object.entries(object).filter(([, data]) => !isEmpty(data)));
}
