import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import { Territory } from '../engine/territory.js';
import { disk } from '../sources/disk.js';
import { joinPath, nameOf, pathFrom } from '../sources/paths.js';
import { Tree, type TreeEntry } from '../sources/tree.js';
import { PRESENT, signatureOf, statsOf } from './signature.js';

/** By path from the root: the signature of each file that matters to the contract. */
export type Snapshot = Readonly<Record<string, string>>;

/** Of the files that no entry names but a rule might read, so many are followed closely; the rest only come and go. */
const MOST_BYSTANDERS = 20_000;

/** The governed files, whatever their rules might look at, and the rules themselves. */
export function takeSnapshot(contract: Contract, contracts: Contracts): Snapshot {
  const root = dirname(contract.file);
  const survey = new Survey(new Territory(contract, new Tree(root, disk), { nested: contracts }));
  const { snapshot } = survey.visit(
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

class Survey {
  readonly snapshot: Record<string, string> = Object.create(null);
  private bystanders = 0;

  constructor(private readonly territory: Territory) {}

  /** `isInSight` says that a rule from above might look at anything in the folder. */
  visit(folder: string, isInSight: boolean): this {
    const { territory, snapshot } = this;
    const claim = territory.claimOn(folder);
    if (claim === 'nested') this.noteContractIn(folder);
    if (claim !== 'ours') return this;
    const children = Array.from(territory.tree.list(folder).entries.values(), (entry) => ({
      entry,
      rules: territory.entriesFor(entry),
    }));
    const seesAll =
      isInSight ||
      territory.entriesFor({ path: folder, kind: 'folder' }).length > 0 ||
      children.some(({ entry, rules }) => entry.kind !== 'folder' && rules.some(({ reach }) => reach !== 'own file'));
    for (const { entry, rules } of children) {
      const { path, kind } = entry;
      const isSeen = seesAll && !nameOf(path).startsWith('.') && !territory.isLeftOut(path);
      if (kind === 'folder') {
        if (!isSeen && !territory.reaches(path)) continue;
        snapshot[path] = PRESENT;
        this.visit(path, isSeen);
      } else if (rules.length > 0) this.sign(entry);
      else if (isSeen && this.bystanders++ < MOST_BYSTANDERS) this.sign(entry);
      else if (isSeen) snapshot[path] = PRESENT;
    }
    return this;
  }

  /** A contract that appears below the root takes its folder out of this one's hands. */
  private noteContractIn(folder: string): void {
    for (const name of CONTRACT_NAMES) {
      const entry = this.territory.tree.find(joinPath(folder, name));
      if (entry) this.sign(entry);
    }
  }

  private sign({ path }: TreeEntry): void {
    this.snapshot[path] = signatureOf(this.territory.tree.absolute(path));
  }
}
