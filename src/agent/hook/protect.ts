// `hooks.protect`. The setting at the start of the turn counts, since the agent could remove the key.

import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Contract, ruleFilesOf } from '../../contract/contract.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { pathWithin } from '../../files/paths.js';
import { walkDisk } from '../../files/walk.js';
import { orUndefined } from '../../util/errors.js';
import { hashOf } from '../../util/hash.js';
import type { Session } from '../session.js';
import { signatureOf, statsOf } from '../signature.js';
import type { Turn } from '../turn.js';

/** The state of one protected contract's files at the start of the turn. */
interface Seal {
  readonly root: string;
  readonly fixtures: string;
  readonly repairs: number;
  /** By absolute path. A file that must not exist has an empty hash. */
  readonly hashes: Readonly<Record<string, string>>;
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

/** Call at the start of a turn. A file with a pending edit by the agent keeps its earlier hash. */
export function sealRules(contracts: readonly Contract[], session: Session): void {
  const old = loadSeals(session);
  const seals = new Map(
    contracts.filter(({ hooks }) => hooks.protect).map((contract) => [dirname(contract.file), sealOf(contract)]),
  );
  for (const seal of old) {
    const pending = editedFiles(seal).filter((path) => session.pending.changeOf(path)?.signature === signatureOf(path));
    const kept = Object.fromEntries(pending.map((path) => [path, seal.hashes[path] ?? '']));
    if (pending.length > 0)
      seals.set(seal.root, { ...seal, hashes: { ...(seals.get(seal.root) ?? seal).hashes, ...kept } });
  }
  if (seals.size + old.length > 0) session.store.replace(SEALS, [...seals.values()]);
}

export function findTampering({ session, contracts }: Turn): Tampering {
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
      paths: [
        ...editedFiles(seal),
        ...newContracts.filter((path) => pathWithin(seal.root, path) && !seal.hashes[path]),
      ],
    }))
    .filter(({ paths }) => paths.length > 0);
  return {
    edited: [...new Set(broken.flatMap(({ paths }) => paths))],
    added: broken.flatMap(({ seal, paths }) => paths.filter((path) => !seal.hashes[path])),
    repairs: Math.max(0, ...broken.map(({ seal }) => seal.repairs)),
    isSealed: (path) =>
      seals.some(({ hashes, fixtures }) => path in hashes || pathWithin(fixtures, path) !== undefined),
  };
}

function loadSeals({ store }: Session): Seal[] {
  return store.read<Seal[]>(SEALS)[0] ?? [];
}

function sealOf(contract: Contract): Seal {
  const root = dirname(contract.file);
  const fixtures = resolve(root, contract.fixtures);
  const files = [...ruleFilesOf(contract), ...filesIn(fixtures)];
  return {
    root,
    fixtures,
    repairs: contract.hooks.repairs,
    hashes: Object.fromEntries(files.map((file) => [file, hashOfFile(file)])),
  };
}

function editedFiles({ hashes, fixtures }: Seal): string[] {
  return [...new Set([...Object.keys(hashes), ...filesIn(fixtures)])].filter(
    (file) => hashOfFile(file) !== (hashes[file] ?? ''),
  );
}

/** Line ends do not count, since git or a file tool may change them in restoring the file. */
function hashOfFile(file: string): string {
  const text = statsOf(file)?.isFile() ? orUndefined(() => readFileSync(file, 'latin1')) : undefined;
  return text === undefined ? '' : hashOf(text.replaceAll('\r\n', '\n').trimEnd());
}

function filesIn(folder: string): string[] {
  return walkDisk(folder, undefined, () => {}).flatMap(({ path, kind }) =>
    kind === 'folder' ? [] : join(folder, path),
  );
}
