import type { ContractRoot } from '../../contract/root.js';
import { collectTargets, type Target } from '../../contract/targets.js';
import type { Inputs } from '../../expressions/inputs.js';
import { versionsOf } from '../earlier/versions.js';

/** The files and folders at and below `paths` that only the earlier version has, where a rule asks that they stay. */
export function goneTargets(contractRoot: ContractRoot, paths: readonly string[], inputs: Inputs): Target[] {
  const { tree, contract } = contractRoot;
  const open = paths.filter((path) => (tree.find(path)?.kind ?? 'folder') === 'folder');
  const mayLose =
    inputs.before &&
    open.length > 0 &&
    [...contract.files, ...contract.folders].some(({ block }) => block.checksLosses);
  const earlierRoot = mayLose && versionsOf(contractRoot, inputs).earlier()?.root;
  if (!earlierRoot) return [];
  const gone = new Map<string, Target>();
  const target = ({ treeEntry }: Target): void => {
    const { path, kind } = treeEntry;
    const today = tree.find(path);
    if (today && (today.kind === 'folder') === (kind === 'folder')) return;
    const entries = contractRoot.entriesFor(treeEntry).filter(({ block }) => block.checksLosses);
    if (entries.length > 0) gone.set(path, { treeEntry, entries, isGone: true });
  };
  for (const entry of open.flatMap((path) => earlierRoot.tree.find(path) ?? []))
    collectTargets(earlierRoot, entry, { target });
  return [...gone.values()];
}
