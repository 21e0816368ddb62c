import { basename, dirname } from 'node:path';
import { type Contract, ruleFilesOf } from '../../contract/contract.js';
import type { Locator } from '../../contract/locator.js';
import { CONTRACT_NAMES, NEVER_ENTERED } from '../../contract/names.js';
import type { ContractRoot } from '../../contract/root.js';
import { collectTargets, type Target, targetAt } from '../../contract/targets.js';
import { traitsOf } from '../../directives/index.js';
import { folderOf, holdersOf, nameOf, pathWithin } from '../../files/paths.js';
import type { Tree, TreeEntry } from '../../files/tree.js';
import { Changes, type Reads, withoutGlobs } from '../../model/reads.js';
import { ContractError } from '../../settings/error.js';
import { addTo } from '../../util/collections.js';
import type { RawFinding } from '../findings/raw-finding.js';
import type { Job, Plan } from './plan.js';

/**
 * How far the consequences of a change are followed.
 * - `write`: the files, and the rules beside and above them that read them; or their folders, by `hooks.scope`.
 * - `own`: the files alone.
 * - `turn`: the files, the folders that hold them, and every rule that reads them.
 * - `commit`: as `turn`; but a changed contract checks everything, and a broken file that the changes read counts too.
 */
export type Extent = 'write' | 'own' | 'turn' | 'commit';

/** Plans a check that reports only what the changes to these absolute paths are to blame for. Fixtures are left out. */
export function planChanges(paths: readonly string[], extent: Extent, locator: Locator): Plan {
  const [own, nested] = [new Map<Contract, string[]>(), new Map<Contract, string[]>()];
  for (const path of paths) {
    const contract = locator.governing(dirname(path));
    if (!contract) continue;
    addTo(own, contract, path);
    const outers = extent === 'turn' || extent === 'commit' ? contractsAbove(contract, locator) : [];
    for (const outer of outers) addTo(nested, outer, path);
    // A nested contract takes its folder from the outer contract, whose rules may read that folder.
    if (extent === 'commit' && contract.file === path && outers[0]) addTo(own, outers[0], dirname(path));
  }
  const jobs = Array.from(new Set([...own.keys(), ...nested.keys()]), (contract) =>
    planJob(locator.rootOf(contract), own.get(contract) ?? [], extent, nested.get(contract)),
  );
  return { jobs: jobs.filter(({ contractRoot, targets }) => own.has(contractRoot.contract) || targets.size > 0) };
}

/** Nearest first. A broken contract ends the list, since it is no fault of these changes. */
function contractsAbove(contract: Contract, locator: Locator): Contract[] {
  const root = locator.rootFolderOf(contract);
  try {
    const outer = locator.isLocatedByFlags || dirname(root) === root ? undefined : locator.governing(dirname(root));
    return outer ? [outer, ...contractsAbove(outer, locator)] : [];
  } catch (error) {
    if (error instanceof ContractError) return [];
    throw error;
  }
}

/** `underNested` are changes that a nested contract governs. They count only for a rule that reads them by name. */
export function planJob(
  contractRoot: ContractRoot,
  absolutePaths: readonly string[],
  extent: Extent,
  underNested: readonly string[] = [],
): Job {
  const { tree, contract } = contractRoot;
  const named = absolutePaths.map((path) => pathWithin(tree.root, path)).filter((path) => path !== undefined);
  // Git names only a link or a submodule, and not the files that come with it.
  // A nested contract that comes or goes changes what rules can see of its whole folder.
  const folders = named
    .filter((path) => path.includes('/') && CONTRACT_NAMES.includes(nameOf(path)) && !tree.find(path))
    .map(folderOf);
  const paths = extent === 'commit' ? [...named, ...folders].flatMap((path) => withContents(tree, path)) : named;
  const changes = new Changes(paths.filter((path) => !contractRoot.isInLeftOut(path)));
  const ungoverned = [
    ...paths.filter((path) => contractRoot.isInLeftOut(path)),
    ...underNested.flatMap((path) => pathWithin(tree.root, path) ?? []),
  ];
  const elsewhere = ungoverned.length > 0 ? new Changes(ungoverned) : undefined;
  const isReadBy = (reads: Reads): boolean =>
    extent !== 'own' && (changes.affects(reads) || elsewhere?.affects(withoutGlobs(reads)) === true);
  const targets = new Map<string, Target>();
  const reportedWhole = new Set<string>();
  const add = (target: Target | undefined, isWhole = false): void => {
    if (target) targets.set(target.treeEntry.path, target);
    if (target && isWhole) reportedWhole.add(target.treeEntry.path);
  };
  const targetOf = (entry: TreeEntry | undefined): Target | undefined => entry && targetAt(contractRoot, entry);

  for (const path of paths) add(targetOf(tree.find(path)));
  for (const folder of holdersOf(paths))
    if (contractRoot.ownershipOf(folder) === 'ours') add(targetOf(tree.find(folder)));
  if (extent === 'write') {
    const isWhole = contract.hooks.scope === 'folder';
    for (const folder of new Set(paths.map(folderOf))) {
      if (contractRoot.ownershipOf(folder) !== 'ours') continue;
      if (isWhole) add(targetOf(tree.find(folder)), true);
      const siblings = [...tree.list(folder).entries.values()].filter(({ kind }) => kind !== 'folder');
      const mayMatter = isWhole || contract.files.some(({ reads }) => reads.length > 0);
      for (const target of mayMatter ? siblings.map(targetOf) : [])
        if (target && (isWhole || readsChanges(target, changes))) add(target, isWhole);
    }
  } else if (extent !== 'own') {
    const rechecked = extent === 'commit' ? foldersUnderNewRules(contractRoot, absolutePaths) : [];
    const isRechecked = ({ treeEntry }: Target): boolean =>
      rechecked.some((folder) => folder === '' || `${treeEntry.path}/`.startsWith(`${folder}/`));
    if (rechecked.length > 0 || [...contract.files, ...contract.folders].some(({ reads }) => reads.length > 0)) {
      const target = (found: Target): void =>
        add(
          isRechecked(found) || [changes, elsewhere].some((each) => each && readsChanges(found, each))
            ? found
            : undefined,
          isRechecked(found),
        );
      collectTargets(contractRoot, { path: '', kind: 'folder' }, { target });
    }
  }

  const isRelevant = ({ finding, reads }: RawFinding, from: string): boolean => {
    const { file, code } = finding;
    const isFileProblem = code === 'parse' || code === 'limit';
    if (changes.has(file) || reportedWhole.has(file)) return true;
    if (isFileProblem) return extent === 'commit' && (changes.has(from) || reportedWhole.has(from));
    if (reportedWhole.has(from)) return true;
    if (changes.touches(file) && (traitsOf(finding).isAboutPresence || extent === 'turn' || extent === 'commit'))
      return true;
    return isReadBy(reads);
  };
  const isAffected = (file: string, reads: Reads): boolean =>
    changes.touches(file) || reportedWhole.has(file) || isReadBy(reads);
  return { contractRoot, targets, coversRoot: false, paths, isRelevant, isAffected };
}

function withContents(tree: Tree, path: string): string[] {
  const enters = (folder: { path: string }): boolean => !NEVER_ENTERED.includes(nameOf(folder.path));
  const contents = tree.find(path)?.kind === 'folder' && enters({ path }) ? tree.below(path, enters) : [];
  return [path, ...contents.map((entry) => entry.path)];
}

export function readsChanges({ treeEntry, entries }: Target, changes: Changes): boolean {
  const folder = treeEntry.kind === 'folder' ? treeEntry.path : folderOf(treeEntry.path);
  return entries.some(({ reads }) => changes.mayBeReadBy(reads, folder));
}

/** The root if any of its rule files changed; or else the folders that lost a contract of their own. */
function foldersUnderNewRules({ contract, tree }: ContractRoot, paths: readonly string[]): string[] {
  if (ruleFilesOf(contract).some((file) => paths.includes(file))) return [''];
  const lost = paths.filter((path) => CONTRACT_NAMES.includes(basename(path)) && !tree.source.kindOf(path));
  return lost.map((path) => pathWithin(tree.root, dirname(path))).filter((folder) => folder !== undefined);
}
