import { join, resolve } from 'node:path';
import { ruleFilesOf } from '../../contract/contract.js';
import { CONTRACT_NAMES, NEVER_ENTERED } from '../../contract/names.js';
import type { ContractRoot } from '../../contract/root.js';
import { joinPath, nameOf, pathWithin } from '../../files/paths.js';
import type { TreeEntry } from '../../files/tree.js';
import { groupBy } from '../../util/collections.js';
import { Glob, literalGlob } from '../../util/glob.js';
import { signatureOf, stampOf } from '../signature.js';
import { type FolderSnapshot, SEPARATOR, type Snapshot } from './snapshot.js';

/** The rules of a folder may read any name below it. */
const ALL_BELOW = '**/';

/** What a rule may read. `prefix` is the folder that its glob starts from, with a slash unless that is the root. */
interface ReadGlob {
  readonly prefix: string;
  readonly glob: Glob;
}

/**
 * Covers the governed files, whatever their rules might read, and the rule files. Only the folders that changed since
 * the `last` snapshot are listed, so files that do not matter cost nothing.
 */
export function takeSnapshot(contractRoot: ContractRoot, last: Snapshot | undefined): Snapshot {
  const { contract, tree } = contractRoot;
  const { root } = tree;
  const atRoot = [...CONTRACT_NAMES, ...(contract.gitignore ? ['.gitignore'] : [])].map((name) => join(root, name));
  const rules = Object.fromEntries([...ruleFilesOf(contract), ...atRoot].map((file) => [file, signatureOf(file)]));
  const walk = new SnapshotWalk(contractRoot);
  const fixtures = pathWithin(root, resolve(root, contract.fixtures));
  const fromRoot = [...contract.files, ...contract.folders].flatMap(({ reads }) => reads).filter(isFromRoot);
  const reads = walk.readsAt('', [...new Set(fromRoot), ...(fixtures ? [`${literalGlob(fixtures)}/**`] : [])]);
  walk.visit('', reads, JSON.stringify(rules) === JSON.stringify(last?.rules) ? last : undefined);
  return { rules, folders: walk.folders };
}

function isFromRoot(read: string): boolean {
  return read.startsWith('/');
}

class SnapshotWalk {
  readonly folders = new Map<string, FolderSnapshot>();
  private readonly globs = new Map<string, Glob>();

  constructor(private readonly contractRoot: ContractRoot) {}

  /** `outer` are the reads of the rules above. `last` is undefined where those reads have changed. */
  visit(folder: string, outer: readonly ReadGlob[], last: Snapshot | undefined): void {
    const old = last?.folders.get(folder);
    const stamp = stampOf(this.contractRoot.tree.absolute(folder));
    const current =
      stamp !== '' && old?.stamp === stamp
        ? { ...old, files: this.signaturesOf(folder, Object.keys(old.files)) }
        : this.list(folder, stamp, outer);
    this.folders.set(folder, current);
    const reads = [...outer, ...this.readsAt(folder, current.reads)];
    const isAsBefore = old?.ownership === current.ownership && old.reads.join() === current.reads.join();
    for (const name of current.folders) this.visit(joinPath(folder, name), reads, isAsBefore ? last : undefined);
  }

  readsAt(folder: string, texts: readonly string[]): ReadGlob[] {
    return texts.map((text) => {
      const glob = this.globs.get(text) ?? new Glob(text, { anyDepth: false, dot: true });
      this.globs.set(text, glob);
      return { prefix: folder === '' ? '' : `${folder}/`, glob };
    });
  }

  private list(folder: string, stamp: string, outer: readonly ReadGlob[]): FolderSnapshot {
    const { contractRoot } = this;
    const ownership = contractRoot.ownershipOf(folder);
    const entries = [...contractRoot.tree.list(folder).entries.values()];
    const files = entries
      .filter(({ kind }) => kind !== 'folder')
      .map((entry) => ({ entry, rules: contractRoot.entriesFor(entry) }));
    const folderRules = contractRoot.entriesFor({ path: folder, kind: 'folder' });
    const texts = [...folderRules, ...files.flatMap(({ rules }) => rules)].flatMap(({ reads }) =>
      reads.filter((each) => !isFromRoot(each)),
    );
    const own = [...new Set([...(folderRules.length > 0 ? [ALL_BELOW] : []), ...texts])];
    const reads = [...outer, ...this.readsAt(folder, own)].filter((read) => reaches(read, folder));
    // A contract or a `.gitignore` that comes or goes changes what is checked in the folder.
    const ruleNames = contractRoot.contract.gitignore ? [...CONTRACT_NAMES, '.gitignore'] : CONTRACT_NAMES;
    const isNamed = ({ entry: { path }, rules }: (typeof files)[number]): boolean =>
      rules.length > 0 ||
      ruleNames.includes(nameOf(path)) ||
      reads.some((read) => read.glob.pattern !== '**' && readsContent(read, path));
    const named = groupBy(files, isNamed);
    const namesOf = (some: typeof files = []): string[] => some.map(({ entry }) => nameOf(entry.path));
    const mayBeUnread = reads.some(({ glob }) => glob.pattern === '**' && !glob.text.endsWith('/'))
      ? namesOf(named.get(false))
      : undefined;
    const isEntered = ({ path, kind }: TreeEntry): boolean =>
      kind === 'folder' &&
      ((ownership === 'ours' && contractRoot.reaches(path) && contractRoot.mayGovern(path)) ||
        reads.some((read) => reaches(read, path) && mayEnter(read, nameOf(path))));
    return {
      stamp,
      names: entries.map(({ path, kind }) => nameOf(path) + (kind === 'folder' ? '/' : '')).join(SEPARATOR),
      isListed: reads.length > 0,
      files: this.signaturesOf(folder, [...namesOf(named.get(true)), ...(mayBeUnread ?? [])]),
      mayBeUnread,
      folders: entries.filter(isEntered).map(({ path }) => nameOf(path)),
      ownership,
      reads: own,
    };
  }

  private signaturesOf(folder: string, names: readonly string[]): FolderSnapshot['files'] {
    return Object.fromEntries(
      names.map((name) => [name, signatureOf(this.contractRoot.tree.absolute(joinPath(folder, name)))]),
    );
  }
}

function reaches({ prefix, glob }: ReadGlob, folder: string): boolean {
  return glob.reachesInto(folder.slice(prefix.length));
}

function readsContent({ prefix, glob }: ReadGlob, path: string): boolean {
  return !glob.text.endsWith('/') && glob.matches(path.slice(prefix.length));
}

/** `node_modules` and `.git` are watched only for a rule that names them. */
function mayEnter({ glob }: ReadGlob, name: string): boolean {
  return !NEVER_ENTERED.includes(name) || glob.pattern.split('/').includes(name);
}
