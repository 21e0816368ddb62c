import { dirname, resolve } from 'node:path';
import type { Contract, Entry } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import type { LocatingFlags } from '../contract/resolve.js';
import { isLocatedByFlags } from '../contract/resolve.js';
import type { EntryTest } from '../describe/brief.js';
import { assertMatchesEntry, entryTestFor, formatBrief } from '../describe/brief.js';
import { contractsAt } from '../engine/plan/governing-contract.js';
import { disk } from '../files/disk.js';
import { displayPath, pathWithin } from '../files/paths.js';
import { readTextFile, saveFile } from '../files/save.js';
import { targetKind } from '../files/source.js';
import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';
import { DOES_NOT_HOLD, HOLDS } from './exit.js';
import { withRegion } from './install/index.js';
import { STDOUT, write } from './terminal.js';

export interface BriefFlags extends LocatingFlags {
  readonly write?: string;
  readonly check?: boolean;
}

const MARKERS = { begin: '<!-- contract:begin -->', end: '<!-- contract:end -->' };

export function runBrief(paths: readonly string[], flags: BriefFlags): number {
  if (flags.check && flags.write === undefined)
    throw new SetupError('--check needs --write FILE, to know which file to compare');
  const cwd = process.cwd();
  const brief = briefFor(paths, flags, cwd);
  if (flags.write === undefined) {
    write(STDOUT, brief);
    return HOLDS;
  }
  const [path, name] = [resolve(cwd, flags.write), escapeControls(flags.write)];
  const before = readTextFile(path);
  const after = withRegion(before ?? '', MARKERS, brief, name);
  if (after !== before && flags.check) {
    write(STDOUT, `The brief in ${name} is stale; run this again without --check.\n`);
    return DOES_NOT_HOLD;
  }
  if (after !== before) saveFile(path, after);
  write(STDOUT, after === before ? `The brief in ${name} is current.\n` : `Wrote the brief to ${name}.\n`);
  return HOLDS;
}

function briefFor(paths: readonly string[], flags: BriefFlags, cwd: string): string {
  const byContract = new Map<string, { contract: Contract; tests: EntryTest[] }>();
  for (const path of paths.length > 0 ? paths : [undefined]) {
    const absolute = resolve(cwd, path ?? flags.root ?? '.');
    const kind = targetKind(disk, absolute);
    const folder = kind === 'folder' ? absolute : dirname(absolute);
    for (const { contract, root } of contractsAt(folder, new Contracts(disk, cwd), disk, flags)) {
      const test = path === undefined ? () => true : entryTestFor(pathWithin(root, absolute) ?? '', kind);
      if (!kind) assertMatchesEntry(contract, test, path ?? absolute);
      byContract.set(contract.file, { contract, tests: [...(byContract.get(contract.file)?.tests ?? []), test] });
    }
  }
  const briefed = Array.from(byContract.values(), ({ contract, tests }) => {
    const isNamed =
      byContract.size > 1 ||
      (paths.length === 0 && !isLocatedByFlags(flags) && Boolean(pathWithin(cwd, dirname(contract.file))));
    return {
      contract,
      includes: (entry: Entry, isFolder: boolean) => tests.some((test) => test(entry, isFolder)),
      folder: isNamed ? displayPath(cwd, dirname(contract.file)) : undefined,
    };
  });
  return formatBrief(briefed);
}
