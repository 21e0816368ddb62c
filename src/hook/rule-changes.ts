import { basename, dirname, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import { escapeControls, listed } from '../model/wording.js';
import { disk } from '../sources/disk.js';
import { displayPath, pathWithin } from '../sources/paths.js';

export interface TurnChanges {
  readonly cwd: string;
  readonly contracts: Contracts;
  /** The contracts that were met in the turn, and still load. */
  readonly inPlay: readonly Contract[];
  /** The roots that were met in the turn. */
  readonly roots: readonly string[];
  /** Absolute. */
  readonly paths: readonly string[];
}

/** An agent that cannot meet a rule may be tempted to change it, so the person is told of any such change. */
export function describeRuleChanges({ cwd, contracts, inPlay, roots, paths }: TurnChanges): string | undefined {
  const nameOf = (path: string): string => escapeControls(displayPath(cwd, path));
  const fixtureFolders = inPlay.map(({ file, fixtures }) => resolve(dirname(file), fixtures));
  const isRule = (path: string): boolean =>
    inPlay.some(({ schemaFiles }) => schemaFiles.includes(path)) ||
    (CONTRACT_NAMES.includes(basename(path)) && (!disk.kindOf(path) || contracts.isRoot(dirname(path))));
  const edited = paths.flatMap(
    (path) => fixtureFolders.find((folder) => pathWithin(folder, path) !== undefined) ?? (isRule(path) ? path : []),
  );
  const lost = roots.filter((root) => disk.kindOf(root) && !inPlay.some(({ file }) => dirname(file) === root));
  const names = [
    ...new Set(edited.map(nameOf)),
    ...lost.map((root) => `the contract in ${nameOf(root)}, now gone or broken`),
  ];
  if (names.length === 0) return undefined;
  return `contract: the rules themselves changed during this turn, so review ${listed(names)}.`;
}
