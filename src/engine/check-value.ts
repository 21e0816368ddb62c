import type { Block, Contract, Entry } from '../contract/contract.js';
import { Document } from '../documents/document.js';
import type { FormatName } from '../documents/formats.js';
import { loadDocument, parseDocument } from '../documents/load.js';
import { readText } from '../documents/markdown.js';
import { utcToday } from '../expressions/functions/dates.js';
import type { Finding } from '../model/finding.js';
import { Glob } from '../model/glob.js';
import { disk } from '../sources/disk.js';
import { Tree, type TreeEntry } from '../sources/tree.js';
import { reportOf } from './check.js';
import { toFinding } from './merge.js';
import { runJob } from './run-job.js';
import { Territory } from './territory.js';

export interface ValueCheck {
  readonly contract: Contract;
  /** Where `read` and `exists` start. */
  readonly root: string;
  readonly blocks: readonly Block[];
  /** What findings call it. */
  readonly name: string;
  readonly text: string;
  readonly format: FormatName;
  readonly tool?: string;
}

/** Runs blocks on text that is in no file, such as a call's arguments or an answer. */
export function checkValue({ contract, root, blocks, name, text, format, tool }: ValueCheck): Finding[] {
  const { limits } = contract;
  const tree = new Tree(root, disk);
  const entry: TreeEntry = { path: `<${name}>`, kind: 'file' };
  const entries = blocks.map(
    (block): Entry => ({ glob: new Glob('*', { anyDepth: true }), block, format, reach: 'anywhere' }),
  );
  const parsed = parseDocument(entry.path, text.replace(/\r\n?/g, '\n'), format, limits);
  // A message may well open with a rule of dashes.
  const document =
    parsed.isReadable || format !== 'markdown'
      ? parsed
      : new Document(entry.path, format, parsed.text, readText(), limits);
  document.alias = `the ${name}`;
  const job = {
    territory: new Territory(contract, tree),
    targets: new Map([[entry.path, { entry, entries }]]),
    coversRoot: false,
  };
  const load = (wanted: TreeEntry, as: FormatName | undefined): Document =>
    wanted === entry ? document : loadDocument(tree, wanted, limits, as);
  const { observations } =
    blocks.length > 0 ? runJob(job, { stage: 'finish', today: utcToday(), tool, load }) : { observations: [] };
  const findings = observations.map((each) =>
    toFinding(each, each.finding.file === entry.path ? name : each.finding.file),
  );
  return [...reportOf(findings, 1).findings];
}
