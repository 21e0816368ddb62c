import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import { ContractRoot } from '../engine/contract-root.js';
import { disk } from '../sources/disk.js';
import { joinPath, nameOf, pathFrom } from '../sources/paths.js';
import { Tree, type TreeEntry } from '../sources/tree.js';
import { PRESENT, signatureOf, statsOf } from './signature.js';

/** By path from the root: the signature of each file that matters to the contract. */
export type Snapshot = Readonly<Record<string, string>>;

/**
 * Of the files that no entry names but a rule might read, this many are tracked by content, and the rest only by
 * presence.
 */
const MAX_UNNAMED_FILES = 20_000;

/** The governed files, whatever their rules might look at, and the rules themselves. */
export function takeSnapshot(contract: Contract, contracts: Contracts): Snapshot {
  const root = dirname(contract.file);
  const builder = new SnapshotBuilder(new ContractRoot(contract, new Tree(root, disk), { nested: contracts }));
  const { snapshot } = builder.visit(
    '',
    [...contract.files, ...contract.folders].some(({ reach }) => reach === 'anywhere'),
  );
  for (const file of [contract.file, ...contract.schemaFiles]) snapshot[pathFrom(root, file)] = signatureOf(file);
  for (const file of filesIn(resolve(root, contract.fixtures))) snapshot[pathFrom(root, file)] = signatureOf(file);
  return snapshot;
}

function filesIn(folder: string): string[] {
  if (!statsOf(folder)?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );
}

class SnapshotBuilder {
  readonly snapshot: Record<string, string> = Object.create(null);
  private unnamedFiles = 0;

  constructor(private readonly contractRoot: ContractRoot) {}

  /** `isReadable` means that a rule in a folder above might read anything in this one. */
  visit(folder: string, isReadable: boolean): this {
    const { contractRoot, snapshot } = this;
    const ownership = contractRoot.ownershipOf(folder);
    if (ownership === 'nested') this.noteContractIn(folder);
    if (ownership !== 'ours') return this;
    const children = Array.from(contractRoot.tree.list(folder).entries.values(), (entry) => ({
      entry,
      rules: contractRoot.entriesFor(entry),
    }));
    const seesAll =
      isReadable ||
      contractRoot.entriesFor({ path: folder, kind: 'folder' }).length > 0 ||
      children.some(({ entry, rules }) => entry.kind !== 'folder' && rules.some(({ reach }) => reach !== 'own file'));
    for (const { entry, rules } of children) {
      const { path, kind } = entry;
      const isSeen = seesAll && !nameOf(path).startsWith('.') && !contractRoot.isLeftOut(path);
      if (kind === 'folder') {
        if (!isSeen && !contractRoot.reaches(path)) continue;
        snapshot[path] = PRESENT;
        this.visit(path, isSeen);
      } else if (rules.length > 0) this.sign(entry);
      else if (isSeen && this.unnamedFiles++ < MAX_UNNAMED_FILES) this.sign(entry);
      else if (isSeen) snapshot[path] = PRESENT;
    }
    return this;
  }

  /** Tracks a nested contract's file, since adding or removing it changes which contract governs that folder. */
  private noteContractIn(folder: string): void {
    for (const name of CONTRACT_NAMES) {
      const entry = this.contractRoot.tree.find(joinPath(folder, name));
      if (entry) this.sign(entry);
    }
  }

  private sign({ path }: TreeEntry): void {
    this.snapshot[path] = signatureOf(this.contractRoot.tree.absolute(path));
  }
}
