import { type Entry, pathsNamedBy } from '../../contract/contract.js';
import { contractFromJson } from '../../contract/from-json.js';
import { ContractRoot } from '../../contract/root.js';
import type { Document } from '../../documents/document.js';
import { folderOf } from '../../files/paths.js';
import type { DataObject } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import { formatPath, parsePath } from '../../model/path.js';
import { groupBy } from '../../util/collections.js';
import type { Original } from './originals.js';

/** A block to try on the files of an entry, or on the folders that a glob matches. */
export interface AdviceTrial {
  readonly where: Entry | string;
  readonly premise: DataObject;
}

/** The trials that some good sample fails. */
export function failingTrials<Trial extends AdviceTrial>(
  trials: readonly Trial[],
  samples: readonly Original[],
): Set<Trial> {
  // `nullable` applies to a whole entry. Batch by depth, so that no trial allows a null above another trial's field.
  const byDepth = groupBy(trials, ({ premise: { nullable } }) => nullable && parsePath(String(nullable)).length);
  return new Set([...byDepth.values()].flatMap((batch) => failingAmong(batch, samples)));
}

/** Runs all the trials in one contract, each as a block whose id is the trial's index. */
function failingAmong<Trial extends AdviceTrial>(trials: readonly Trial[], samples: readonly Original[]): Trial[] {
  const blocks = trials.map(({ where, premise }, index) => ({ where, block: { id: String(index), ...premise } }));
  const [files, folders] = [new Map<string, DataObject>(), new Map<string, DataObject>()];
  const withRules = blocks.filter(({ block }) => Object.keys(block).some((key) => key !== 'id' && key !== 'nullable'));
  for (const [where, group] of groupBy(withRules, (each) => each.where)) {
    const rules = group.map(({ block }) => block);
    if (typeof where === 'string') folders.set(where, { rules });
    else files.set(where.glob.text, { ...readSettingsOf(where), rules });
  }
  if (withRules.length === 0) return [];
  const entries = Object.entries({ files, folders })
    .filter(([, { size }]) => size > 0)
    .map(([key, map]) => [key, Object.fromEntries(map)]);
  const text = toJson({ contract: 1, ...Object.fromEntries(entries) });
  return samples.flatMap((sample) => idsFailedBy(sample, text)).flatMap((id) => trials[Number(id)] ?? []);
}

/** The entry's settings for reading its files, which would apply to the advice too. */
function readSettingsOf({ block }: Entry): DataObject {
  const nullable = pathsNamedBy(block, 'nullable').map(formatPath);
  return { ...(block.decimal && { decimal: block.decimal }), ...(nullable.length > 0 && { nullable }) };
}

function idsFailedBy({ loaded, files }: Original, text: string): string[] {
  const { tree } = loaded.contractRoot;
  const contractRoot = new ContractRoot(contractFromJson(text, tree.root, tree.source), tree);
  const targets = [...new Set([...files, ...files.map(folderOf)])]
    .flatMap((path) => tree.find(path) ?? [])
    .map((treeEntry) => ({ treeEntry, entries: contractRoot.entriesFor(treeEntry) }))
    .filter(({ entries }) => entries.length > 0);
  const { unmerged } = loaded.with(contractRoot).stream(targets, {
    load: ({ path }) => loaded.open(path) as Document,
  });
  return unmerged.flatMap(({ finding }) => finding.rule ?? []);
}
