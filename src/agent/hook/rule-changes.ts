import { basename, dirname, resolve } from 'node:path';
import { ruleFilesOf } from '../../contract/contract.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { disk } from '../../files/disk.js';
import { displayPath, pathWithin } from '../../files/paths.js';
import { escapeControls, listed } from '../../model/wording.js';
import type { Turn } from '../turn.js';

/** An agent that cannot meet a rule may change it, so the user is told of any rule file among `paths`. */
export function describeRuleChanges(
  turn: Turn,
  paths: readonly string[],
  tampered: readonly string[],
): string | undefined {
  const nameOf = (path: string): string => escapeControls(displayPath(turn.cwd, path));
  const roots = turn.session.roots('watched');
  const contracts = roots.flatMap((root) => turn.contractAt(root) ?? []);
  const fixtureFolders = contracts.map(({ file, fixtures }) => resolve(dirname(file), fixtures));
  const ruleFiles = new Set(contracts.flatMap(ruleFilesOf));
  const isRule = (path: string): boolean =>
    ruleFiles.has(path) ||
    basename(path) === '.git' ||
    (basename(path) === '.gitignore' && contracts.some(({ gitignore }) => gitignore)) ||
    (CONTRACT_NAMES.includes(basename(path)) && (!disk.kindOf(path) || turn.contracts.isRoot(dirname(path))));
  const fixturesOf = (path: string): string | undefined =>
    fixtureFolders.find((folder) => pathWithin(folder, path) !== undefined);
  const changed = turn.changedAmong(paths.filter((path) => fixturesOf(path) ?? isRule(path)));
  const edited = [...changed, ...tampered].map((path) => fixturesOf(path) ?? path);
  const lost = roots.filter((root) => disk.kindOf(root) && !turn.contractAt(root));
  const names = [
    ...new Set(edited.map(nameOf)),
    ...lost.map((root) => `the contract in ${nameOf(root)}, now gone or broken`),
  ];
  if (names.length === 0) return undefined;
  return `contract: the rules themselves changed during this turn, so review ${listed(names)}.`;
}
