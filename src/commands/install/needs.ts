import type { Client, EventKind } from '../../agent/clients/client.js';
import { hasToolRules } from '../../agent/guardrails/tools.js';
import { type Contract, changesResults } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { rootsBelow } from '../../contract/governing.js';
import { packageHoldersOf } from '../../contract/packages.js';
import { disk } from '../../files/disk.js';
import { nameOf } from '../../files/paths.js';
import { Tree, type TreeEntry } from '../../files/tree.js';
import { READERS, type ReaderName } from '../../formats/extract/extracted.js';
import type { Format } from '../../formats/format.js';
import { formatNamed, formatOf } from '../../formats/index.js';
import { orUndefined } from '../../util/errors.js';
import { Glob } from '../../util/glob.js';
import { once } from '../../util/once.js';

/** Skips a contract that does not load, which `doctor` reports separately. */
function contractsUnder(root: string): Contract[] {
  const contracts = new Contracts(disk, root);
  return [root, ...rootsBelow(root, contracts)].flatMap((folder) => orUndefined(() => contracts.nearest(folder)) ?? []);
}

function anyContract(root: string, test: (contract: Contract) => unknown): boolean {
  return contractsUnder(root).some(test);
}

export function packageHoldersIn(root: string): string[] {
  return contractsUnder(root).flatMap(packageHoldersOf);
}

/** Each hook costs time, so these two are installed only for a contract that needs them. */
export function needlessEvents(root: string): EventKind[] {
  return [
    ...(anyContract(root, (contract) => hasToolRules(contract) || changesResults(contract))
      ? []
      : ['before tool' as const]),
    ...(anyContract(root, ({ transcriptUse }) => transcriptUse?.readsAll) ? [] : ['instructions' as const]),
  ];
}

export function needsEveryCall(root: string): boolean {
  return anyContract(root, (contract) => contract.transcriptUse ?? changesResults(contract));
}

export function blindSpotsOf({ title, blindSpots }: Client, root: string): string[] {
  return anyContract(root, ({ transcriptUse }) => transcriptUse)
    ? [`No hook of ${title} sees ${blindSpots}, so $seen, $calls and ran do not either.`]
    : [];
}

/** The readers for formats that no contract names, and of which the project has no file where a rule reads. */
export function unneededReaders(root: string): ReaderName[] {
  const files = once(() =>
    new Tree(root, disk)
      .below('', ({ path }) => !/^(?:node_modules|\.git)$/.test(nameOf(path)))
      .filter(({ kind }) => kind === 'file'),
  );
  const contracts = contractsUnder(root);
  return READERS.filter(
    (name) => !contracts.some((contract) => needsReader(contract, formatNamed(name) as Format, files)),
  );
}

function needsReader(contract: Contract, format: Format, files: () => TreeEntry[]): boolean {
  const entries = [...contract.files, ...contract.folders];
  // A glob that ends in a slash only lists names.
  const globs = entries.flatMap(({ glob, reads }) => [glob.text, ...reads]).filter((text) => !text.endsWith('/'));
  const extension = new RegExp(`[.{,(|](?:${format.extensions.join('|')})\\b`, 'i');
  const isNamed = [...entries.map(({ block }) => block), contract.answer].some(
    (block) => block?.format?.extensions === format.extensions,
  );
  if (isNamed || globs.some((text) => extension.test(text))) return true;
  const mayBeSeen = format.extensions.includes('pdf') && contract.transcriptUse?.readsAll;
  const anywhere = globs.map(
    (text) => new Glob(`**/${text.replace(/^(?:\.{0,2}\/)+/, '')}`, { anyDepth: false, dot: true }),
  );
  return files().some(
    ({ path }) => formatOf(path) === format && (mayBeSeen || anywhere.some((glob) => glob.matches(path))),
  );
}
