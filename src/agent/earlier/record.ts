import type { Entry } from '../../contract/contract.js';
import type { ContractRoot } from '../../contract/root.js';
import { disk } from '../../files/disk.js';
import { holdersOf, pathFrom, pathWithin } from '../../files/paths.js';
import { targetKind } from '../../files/source.js';
import type { Tree } from '../../files/tree.js';
import { Changes } from '../../model/reads.js';
import type { Signatures } from '../pending.js';
import type { Session } from '../session.js';
import { Copies, MAX_HASHED_BYTES } from './copies.js';
import { addToJournal } from './journal.js';
import { A_FOLDER, ABSENT, UNKNOWN, type Version } from './version.js';

// Enters a conversation's changes in the journal, each with a copy of what the change left.

/** Of the files that one call changed. Files under a rule on changes do not count. */
const MAX_COPIES_PER_CALL = 200;

/** Whether a rule on changes may need the earlier version of the file. */
export function isUnderChangeRule(contractRoot: ContractRoot, path: string): boolean {
  const { files, folders } = contractRoot.contract;
  const pairing = [...files, ...folders].filter(({ block }) => block.pairsRecords);
  const mayRead = ({ reads }: Entry): boolean =>
    reads.length > 0 && [...holdersOf([path])].some((folder) => new Changes([path]).mayBeReadBy(reads, folder));
  return (
    pairing.length > 0 &&
    (contractRoot.entriesFor({ path, kind: 'file' }).some((entry) => pairing.includes(entry)) || pairing.some(mayRead))
  );
}

/** The version of what is not a readable file of the tree, such as a link that leads out of it. */
export function versionUnlessFile(tree: Tree, file: string): Version | undefined {
  const path = pathWithin(tree.root, file);
  const kind = path === undefined ? targetKind(disk, file) : tree.find(path)?.kind;
  if (kind === 'file') return undefined;
  return kind === 'folder' ? A_FOLDER : kind ? UNKNOWN : ABSENT;
}

/** `isWatched` says whether a rule may need the content of a file that no entry matches. */
export function recordInJournal(
  session: Session,
  contractRoot: ContractRoot,
  signatures: Signatures,
  { isByFileTool = false, keepsLarge = false, isWatched = (_file: string): boolean => true },
): void {
  const { tree } = contractRoot;
  const store = session.sharedAt(tree.root);
  const copies = new Copies(store);
  let room = MAX_COPIES_PER_CALL;
  const versionOf = (file: string): Version => {
    const path = pathFrom(tree.root, file);
    const isNeeded = contractRoot.entriesFor({ path, kind: 'file' }).length > 0 || isWatched(file);
    const mayCopy = isNeeded && (room-- > 0 || isUnderChangeRule(contractRoot, path));
    return mayCopy ? copies.keepFile(file, keepsLarge ? undefined : MAX_HASHED_BYTES) : UNKNOWN;
  };
  const files = Object.entries(store.isUsable ? signatures : {}).map(
    ([file, signature]) => [file, [signature, versionUnlessFile(tree, file) ?? versionOf(file)]] as const,
  );
  if (files.length > 0) addToJournal(session, tree.root, Object.fromEntries(files), isByFileTool);
}
