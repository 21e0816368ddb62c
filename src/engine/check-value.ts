import type { Block, Contract, Entry } from '../contract/contract.js';
import type { Document } from '../documents/document.js';
import { loadDocument, parseMessage } from '../documents/load.js';
import { utcToday } from '../expressions/functions/dates.js';
import type { CallFacts, Task } from '../expressions/scope.js';
import { disk } from '../files/disk.js';
import type { FileSource } from '../files/source.js';
import { Tree, type TreeEntry } from '../files/tree.js';
import type { Format } from '../formats/format.js';
import type { Finding } from '../model/finding.js';
import type { Skip } from '../model/skip.js';
import type { Transcript } from '../model/transcript.js';
import { Glob } from '../util/glob.js';
import { reportOf } from './check.js';
import { toFinding } from './findings/merge.js';
import { ContractRoot } from './plan/contract-root.js';
import { runJob, skipsOf } from './run/job.js';

/** What the rules may know beside the text. */
export interface Circumstances {
  readonly transcript?: Transcript | undefined;
  readonly task?: Task | undefined;
  /** YYYY-MM-DD. */
  readonly today?: string | undefined;
  /** What `read` and `exists` look at, if not the disk. */
  readonly source?: FileSource | undefined;
  /** Given the rules that gave no verdict. */
  onSkips?(skips: readonly Skip[]): void;
}

export interface ValueCheck extends Circumstances {
  readonly contract: Contract;
  /** Where `read` and `exists` start. */
  readonly root: string;
  readonly blocks: readonly Block[];
  /** What findings call it. */
  readonly name: string;
  readonly text: string;
  readonly format: Format;
  readonly call?: CallFacts;
}

/** Runs blocks on text that is in no file, such as a call's arguments or an answer. */
export function checkValue({ contract, root, blocks, name, text, format, call, ...check }: ValueCheck): Finding[] {
  if (blocks.length === 0) return [];
  // All of such a text is the agent's own.
  const transcript = check.transcript && { ...check.transcript, typed: undefined };
  const { limits } = contract;
  const tree = new Tree(root, check.source ?? disk);
  const entry: TreeEntry = { path: `<${name}>`, kind: 'file' };
  const entries = blocks.map(
    (block): Entry => ({ glob: new Glob('*', { anyDepth: true }), block, format, reach: 'anywhere', lookups: [] }),
  );
  const document = parseMessage(entry.path, text, format, limits);
  document.alias = `the ${name}`;
  const job = {
    contractRoot: new ContractRoot(contract, tree),
    targets: new Map([[entry.path, { treeEntry: entry, entries }]]),
    coversRoot: false,
  };
  const load = (wanted: TreeEntry, as: Format | undefined): Document =>
    wanted === entry ? document : loadDocument(tree, wanted, limits, as);
  const { task, today = utcToday() } = check;
  const result = runJob(job, { stage: 'finish', today, call, transcript, task, load });
  const nameOf = (file: string): string => (file === entry.path ? name : file);
  check.onSkips?.(skipsOf(result).map((skip) => ({ ...skip, file: nameOf(skip.file) })));
  const findings = result.rawFindings.map((each) => toFinding(each, nameOf(each.finding.file)));
  return [...reportOf(findings, 1).findings];
}
