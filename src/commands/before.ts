import { basename, dirname, join, resolve } from 'node:path';
import { Argument } from 'commander';
import { lossesIn } from '../agent/earlier/losses.js';
import { StartIndex } from '../agent/earlier/start-index.js';
import { hasContent, UNKNOWN } from '../agent/earlier/version.js';
import { VersionReader } from '../agent/earlier/version-reader.js';
import { withRealRoot } from '../agent/hook/links.js';
import { DiskStore } from '../cache/disk-store.js';
import { storeOfRoot } from '../cache/store.js';
import { askGit, repositoryAbove, spooled } from '../files/git/run.js';
import { displayPath, foldersAbove, pathFrom } from '../files/paths.js';
import type { FileContent } from '../files/source.js';
import { MEGABYTE } from '../model/limits.js';
import { escapeControls } from '../model/wording.js';
import { orUndefined, SetupError } from '../util/errors.js';
import type { CommandDefinition, Invocation } from './define.js';
import { EXIT_OK } from './exit.js';
import { isTerminal } from './terminal.js';

export const beforeCommand: CommandDefinition = {
  name: 'before',
  description: "print a file's earlier version: the one that the hook kept, or else HEAD's",
  argument: new Argument('<file>', 'the file, which may be gone'),
  run: runBefore,
};

function runBefore({ args: [name = ''], host }: Invocation<never>): number {
  const file = join(withRealRoot(dirname(resolve(host.cwd, name))), basename(resolve(host.cwd, name)));
  const content = keptVersionOf(file, withRealRoot(host.cwd)) ?? versionAtHead(file);
  if (!content)
    throw new SetupError(
      `there is no earlier version of ${escapeControls(name)}: the hook kept none, and HEAD has none`,
    );
  if (isTerminal(host.stdout))
    host.stdout.write(String(content.slices(0, content.size)).replace(/[^\t\r\n]+|\r(?!\n)/g, escapeControls));
  else
    for (let start = 0; start < content.size; start += MEGABYTE)
      host.stdout.write(content.slices(start, Math.min(MEGABYTE, content.size - start)));
  return EXIT_OK;
}

/** The version from before the last loss that the hook reported. Or else the last prompt's, unless a commit is newer. */
function keptVersionOf(file: string, cwd: string): FileContent | undefined {
  const all = DiskStore.open();
  // A file of rules may lie outside its root.
  for (const root of new Set([...foldersAbove(dirname(file)), ...foldersAbove(cwd)])) {
    const store = storeOfRoot(all, root);
    const atPrompt = StartIndex.latestIn(store, root)?.signedVersionOf(file);
    const isOutdated = atPrompt && lastCommitTimeOf(file) > (StartIndex.timeOfLatestIn(store) ?? 0);
    const [, version = UNKNOWN] = lossesIn(store)[file] ?? (isOutdated ? undefined : atPrompt) ?? [];
    const content = new VersionReader(root, store).open(version, file);
    if (content) return content;
    if (hasContent(version))
      throw new SetupError(`the hook's copy of ${escapeControls(displayPath(cwd, file))} is missing or damaged`);
  }
  return undefined;
}

/** In milliseconds. 0 if no commit has the file. */
function lastCommitTimeOf(file: string): number {
  const top = repositoryAbove(dirname(file));
  const seconds = top && askGit(top, ['--literal-pathspecs', 'log', '-1', '--format=%ct', '--', pathFrom(top, file)]);
  return Number(seconds ?? 0) * 1000;
}

function versionAtHead(file: string): FileContent | undefined {
  const top = repositoryAbove(dirname(file));
  return top === undefined
    ? undefined
    : orUndefined(() => spooled(top, ['cat-file', '--filters', `HEAD:${pathFrom(top, file)}`]));
}
