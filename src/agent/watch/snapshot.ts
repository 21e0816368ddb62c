import { join } from 'node:path';
import { joinPath } from '../../files/paths.js';
import { hashOf } from '../../util/hash.js';
import type { Signatures } from '../pending.js';
import type { Session } from '../session.js';
import { isRewritten, PRESENT, signatureOf, stampOf, statsOf } from '../signature.js';

// Agents write through sed, tee and scripts, so what they changed is found by comparing snapshots of the disk.

export interface FolderSnapshot {
  /** While the stamp is unchanged, the folder need not be listed again. */
  readonly stamp: string;
  /** The names in the folder, joined by `SEPARATOR`, since one string loads much faster. Subfolders end in a slash. */
  readonly names: string;
  /** Whether a rule could notice any name that comes or goes. */
  readonly isListed: boolean;
  /** By name, the signatures of the files whose content matters. */
  readonly files: Readonly<Record<string, string>>;
  /** The files that are watched only because a rule computes a path, and so may read any. */
  readonly mayBeUnread?: readonly string[] | undefined;
  /** The names of the subfolders that have a snapshot too. */
  readonly folders: readonly string[];
  /** Which contract governs the folder, and what the rules that run there may read. Both affect the subfolders. */
  readonly ownership: string;
  readonly reads: readonly string[];
}

export interface Snapshot {
  /** The signatures of the contract, the files that it extends, its schemas and its baseline. */
  readonly rules: Signatures;
  /** By path from the root. */
  readonly folders: ReadonlyMap<string, FolderSnapshot>;
}

export interface SnapshotChanges {
  readonly files: Signatures;
  readonly created: readonly string[];
}

export const SEPARATOR = '\0';
type Listing = Pick<FolderSnapshot, 'names' | 'files' | 'folders' | 'isListed'>;
const NEW_FOLDER: Listing = { names: '', files: {}, folders: [], isListed: false };

/** The last snapshot of a root, which may be from an earlier turn. */
export function loadSnapshot({ store }: Session, root: string): Snapshot | undefined {
  const [saved] = store.read<{ rules: Signatures; folders: [string, FolderSnapshot][] }>(hashOf(root));
  return saved && { rules: saved.rules, folders: new Map(saved.folders) };
}

export function saveSnapshot({ store }: Session, root: string, { rules, folders }: Snapshot): void {
  store.replace(hashOf(root), { rules, folders: [...folders] });
}

/** May return false negatives, never false positives. Lists no folder and needs no contract. */
export function isUnchanged(root: string, { rules, folders }: Snapshot): boolean {
  const areSame = (files: Signatures, prefix: string): boolean =>
    Object.keys(files).every((name) => signatureOf(prefix + name) === files[name]);
  for (const [path, { stamp, files }] of folders)
    if (stamp === '' || stampOf(`${root}/${path}`) !== stamp || !areSame(files, `${root}/${path}/`)) return false;
  return areSame(rules, '');
}

export function changedRules({ rules }: Snapshot): Signatures {
  const now = Object.keys(rules).map((file) => [file, signatureOf(file)] as const);
  return Object.fromEntries(now.filter(([file, signature]) => isRewritten(rules[file] as string, signature)));
}

/** An old file that is newly watched, because of a changed contract or a new sibling, is not a change. */
export function changesBetween(root: string, before: Snapshot, now: Snapshot): SnapshotChanges {
  const files: Record<string, string> = {};
  const created: string[] = [];

  function addRemoved(path: string): void {
    files[join(root, path)] = '';
    const old = before.folders.get(path);
    for (const name of old ? namesThatMatter(old, namesIn(old)) : []) addRemoved(joinPath(path, name));
  }

  function compare(folder: string, old: Listing | undefined): void {
    const current = now.folders.get(folder);
    if (!old || !current) return;
    for (const name of namesThatMatter(old, namesOnlyIn(old, current))) addRemoved(joinPath(folder, name));
    const added = new Set(namesThatMatter(current, namesOnlyIn(current, old)));
    for (const name of added) {
      files[join(root, folder, name)] = Object.hasOwn(current.files, name) ? (current.files[name] as string) : PRESENT;
      created.push(join(root, folder, name));
    }
    for (const [name, signature] of Object.entries(current.files))
      if (Object.hasOwn(old.files, name) && isRewritten(old.files[name] as string, signature))
        files[join(root, folder, name)] = signature;
    for (const name of foldersLeftBehind(old, current)) {
      const git = join(root, folder, name, '.git');
      // A clone or a worktree brings its own files, but `git init` takes the agent's files away from the rules.
      if (statsOf(git)?.isDirectory() && (old.folders.includes(name) || !statsOf(join(git, 'logs'))))
        files[git] = PRESENT;
    }
    for (const name of current.folders)
      compare(joinPath(folder, name), added.has(name) ? NEW_FOLDER : before.folders.get(joinPath(folder, name)));
  }

  compare('', before.folders.get(''));
  return { files, created };
}

/** Every file whose content matters, by absolute path. */
export function watchedFilesIn(root: string, { rules, folders }: Snapshot): string[] {
  const inFolders = [...folders].flatMap(([folder, { files }]) =>
    Object.keys(files).map((name) => join(root, folder, name)),
  );
  return [...Object.keys(rules), ...inFolders];
}

/** The subfolders that are not entered, though they are new or were entered before. */
function foldersLeftBehind(old: Listing, current: Listing): string[] {
  if (old.names === current.names && old.folders.length === current.folders.length) return [];
  const entered = new Set(current.folders);
  const added = namesOnlyIn(current, old).flatMap((name) => (name.endsWith('/') ? name.slice(0, -1) : []));
  return [...old.folders, ...added].filter((name) => !entered.has(name));
}

function namesIn({ names }: Listing): string[] {
  return names === '' ? [] : names.split(SEPARATOR);
}

function namesOnlyIn(one: Listing, other: Listing): string[] {
  if (one.names === other.names) return [];
  const others = new Set(namesIn(other));
  return namesIn(one).filter((name) => !others.has(name));
}

/** The names that a rule could notice, without their trailing slashes. */
function namesThatMatter({ isListed, files, folders }: Listing, names: readonly string[]): string[] {
  const entered = new Set(names.length > 0 ? folders : []);
  return names
    .map((name) => name.replace(/\/$/, ''))
    .filter((name) => isListed || name === '.git' || Object.hasOwn(files, name) || entered.has(name));
}
