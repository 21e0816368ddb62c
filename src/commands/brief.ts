import { dirname, resolve } from 'node:path';
import { Argument, Option } from 'commander';
import type { Contract, Entry } from '../contract/contract.js';
import { assertMatchesEntry, type EntryTest, entryTestFor, formatBrief } from '../describe/brief.js';
import type { Project } from '../engine/project.js';
import { disk } from '../files/disk.js';
import { displayPath, pathWithin } from '../files/paths.js';
import { readTextFile, saveFile } from '../files/save.js';
import { targetKind } from '../files/source.js';
import { escapeControls } from '../model/wording.js';
import { SetupError } from '../util/errors.js';
import { CONTRACT_OPTIONS, type CommandDefinition, type Invocation } from './define.js';
import { EXIT_FAILED, EXIT_OK } from './exit.js';
import { withRegion } from './install/region.js';

interface BriefFlags {
  readonly write?: string;
  readonly check?: boolean;
}

const MARKERS = { begin: '<!-- contract:begin -->', end: '<!-- contract:end -->' };

export const briefCommand: CommandDefinition<BriefFlags> = {
  name: 'brief',
  description: 'print the contract as instructions for an agent',
  argument: new Argument('[paths...]', 'describe only the entries for these files or folders'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--write <file>', 'keep a marked region of this file current, as in AGENTS.md'),
    new Option('--check', 'with --write: change nothing, and exit 1 if the region is stale'),
  ],
  run: runBrief,
};

function runBrief({ args: paths, flags, project, host }: Invocation<BriefFlags>): number {
  if (flags.check && flags.write === undefined)
    throw new SetupError('--check needs --write FILE, to know which file to compare');
  const cwd = host.cwd;
  const text = briefFor(paths, project);
  if (flags.write === undefined) {
    host.stdout.write(text);
    return EXIT_OK;
  }
  const [path, name] = [resolve(cwd, flags.write), escapeControls(flags.write)];
  const before = readTextFile(path);
  const after = withRegion(before ?? '', MARKERS, text, name);
  if (after !== before && flags.check) {
    host.stdout.write(`The brief in ${name} is stale; run this again without --check.\n`);
    return EXIT_FAILED;
  }
  if (after !== before) saveFile(path, after);
  host.stdout.write(after === before ? `The brief in ${name} is current.\n` : `Wrote the brief to ${name}.\n`);
  return EXIT_OK;
}

function briefFor(paths: readonly string[], project: Project): string {
  const { cwd } = project;
  const byContract = new Map<string, { contract: Contract; tests: EntryTest[] }>();
  for (const path of paths.length > 0 ? paths : [undefined]) {
    const absolute = resolve(cwd, path ?? project.start);
    const kind = targetKind(disk, absolute);
    const folder = kind === 'folder' ? absolute : dirname(absolute);
    for (const { contract, root } of project.contractsAt(folder)) {
      const test = path === undefined ? () => true : entryTestFor(pathWithin(root, absolute) ?? '', kind);
      if (!kind) assertMatchesEntry(contract, test, path ?? absolute);
      byContract.set(contract.file, { contract, tests: [...(byContract.get(contract.file)?.tests ?? []), test] });
    }
  }
  const briefed = Array.from(byContract.values(), ({ contract, tests }) => {
    const showsFolder =
      byContract.size > 1 ||
      (paths.length === 0 && !project.isLocatedByFlags && Boolean(pathWithin(cwd, dirname(contract.file))));
    return {
      contract,
      includes: (entry: Entry, isFolder: boolean) => tests.some((test) => test(entry, isFolder)),
      folder: showsFolder ? displayPath(cwd, dirname(contract.file)) : undefined,
    };
  });
  return formatBrief(briefed);
}
