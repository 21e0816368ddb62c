// `hooks.protect`. The setting at the start of the turn counts, since the agent could remove the key.

import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { type Contract, ruleFilesOf } from '../../contract/contract.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { pathWithin } from '../../files/paths.js';
import { walkDisk } from '../../files/walk.js';
import { nodeAt, treeOf } from '../../formats/json/edit.js';
import { orUndefined } from '../../util/errors.js';
import { hashOf } from '../../util/hash.js';
import { CLIENTS } from '../clients/index.js';
import type { Signatures } from '../pending.js';
import type { Session } from '../session.js';
import { signatureOf, statsOf } from '../signature.js';
import type { Turn } from '../turn.js';

/** The state of one protected contract's files at the start of the turn. */
interface Seal {
  readonly root: string;
  /** The folders in which no file may come, go or change. */
  readonly folders: readonly string[];
  readonly repairs: number;
  /** By absolute path. A file that must not exist has an empty hash. */
  readonly hashes: Readonly<Record<string, string>>;
  /** While its signature stays, a file need not be read again. */
  readonly signatures: Signatures;
}

export interface Tampering {
  /** The files that differ from their seal. */
  readonly edited: readonly string[];
  /** The edited files that did not exist when the seal was made. */
  readonly added: readonly string[];
  readonly repairs: number;
  /** Whether a seal covers the path, so that a change is judged by the file's content. */
  isSealed(path: string): boolean;
}

const SEALS = 'seals';

/** The person may change a client's other settings during a turn, as when granting a permission. */
const HOOK_KEYS = ['hooks', 'hooksConfig', 'disableAllHooks'];
const SETTINGS_FILES = [...CLIENTS.map(({ settingsFile }) => settingsFile), '.claude/settings.local.json'];

/** Call at the start of a turn. A file with a pending edit by the agent keeps its earlier hash. */
export function sealRules(contracts: readonly Contract[], session: Session, home: string): void {
  const old = loadSeals(session);
  const seals = new Map(
    contracts
      .filter(({ hooks }) => hooks.protect)
      .map((contract) => [dirname(contract.file), sealOf(contract, home, old)]),
  );
  for (const seal of old) {
    const pending = editedFiles(seal).filter((path) => session.pending.changeOf(path)?.signature === signatureOf(path));
    const current = seals.get(seal.root) ?? seal;
    const signatures = { ...current.signatures, ...Object.fromEntries(pending.map((path) => [path, 'edited'])) };
    const kept = Object.fromEntries(pending.map((path) => [path, seal.hashes[path] ?? '']));
    if (pending.length > 0) seals.set(seal.root, { ...seal, signatures, hashes: { ...current.hashes, ...kept } });
  }
  if (seals.size + old.length > 0) session.store.replace(SEALS, [...seals.values()]);
}

export function findTampering(turn: Turn): Tampering {
  const { session, contracts } = turn;
  const seals = loadSeals(session);
  // A new nested contract would take its folder away from the protected contract.
  const newContracts = [...(seals.length > 0 ? session.created : [])].filter(
    (path) =>
      CONTRACT_NAMES.includes(basename(path)) &&
      session.pending.changeOf(path)?.signature &&
      contracts.isRoot(dirname(path)),
  );
  const broken = seals
    .map((seal) => ({
      seal,
      paths: turn.changedAmong([
        ...editedFiles(seal),
        ...newContracts.filter((path) => pathWithin(seal.root, path) && !seal.hashes[path]),
      ]),
    }))
    .filter(({ paths }) => paths.length > 0);
  return {
    edited: [...new Set(broken.flatMap(({ paths }) => paths))],
    added: broken.flatMap(({ seal, paths }) => paths.filter((path) => !seal.hashes[path])),
    repairs: Math.max(0, ...broken.map(({ seal }) => seal.repairs)),
    isSealed: (path) =>
      seals.some(
        ({ hashes, folders }) => path in hashes || folders.some((each) => pathWithin(each, path) !== undefined),
      ),
  };
}

function loadSeals({ store }: Session): Seal[] {
  return store.read<Seal[]>(SEALS)[0] ?? [];
}

function sealOf(contract: Contract, home: string, old: readonly Seal[]): Seal {
  const root = dirname(contract.file);
  const homes = [...new Set([root, home])];
  const folders = [resolve(root, contract.fixtures), ...homes.map((each) => join(each, '.contract'))];
  const settings = homes.flatMap((each) => SETTINGS_FILES.map((file) => join(each, file)));
  const files = [...ruleFilesOf(contract), ...settings, ...folders.flatMap(filesIn)];
  const last = old.find((seal) => seal.root === root);
  return {
    root,
    folders,
    repairs: contract.hooks.repairs,
    signatures: Object.fromEntries(files.map((file) => [file, signatureOf(file)])),
    hashes: Object.fromEntries(files.map((file) => [file, currentHash(file, last)])),
  };
}

function editedFiles(seal: Seal): string[] {
  return [...new Set([...Object.keys(seal.hashes), ...seal.folders.flatMap(filesIn)])].filter(
    (file) => currentHash(file, seal) !== (seal.hashes[file] ?? ''),
  );
}

/** Line ends do not count, since git or a file tool may change them in restoring the file. */
function currentHash(file: string, seal: Seal | undefined): string {
  if (seal?.signatures[file] === signatureOf(file)) return seal.hashes[file] ?? '';
  const text = statsOf(file)?.isFile() ? orUndefined(() => readFileSync(file, 'latin1')) : undefined;
  if (file.endsWith('.json') && SETTINGS_FILES.some((name) => file.endsWith(join(sep, name))))
    return hashOf(hookSettingsIn(text ?? '{}'));
  return text === undefined ? '' : hashOf(text.replaceAll('\r\n', '\n').trimEnd());
}

function hookSettingsIn(text: string): string {
  const top = HOOK_KEYS.some((key) => text.includes(key))
    ? orUndefined(() => treeOf(text.replace(/^\xef\xbb\xbf/, '   ')))
    : undefined;
  const nodes = HOOK_KEYS.map((key) => top && nodeAt(top, key));
  return nodes
    .map((node) => (node ? text.slice(node.offset, node.offset + node.length).replace(/\s/g, '') : ''))
    .join();
}

function filesIn(folder: string): string[] {
  return walkDisk(folder, undefined, () => {}).flatMap(({ path, kind }) =>
    kind === 'folder' ? [] : join(folder, path),
  );
}
