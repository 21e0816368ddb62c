import type { Block, Entry } from '../contract/contract.js';
import { ENTRY_GLOB } from '../contract/entry-match.js';
import type { ContractRoot } from '../contract/root.js';
import { loadDocument, parseMessage } from '../documents/load.js';
import type { Inputs } from '../expressions/inputs.js';
import type { TreeEntry } from '../files/tree.js';
import type { Format } from '../formats/format.js';
import { type Finding, sortedFindings } from '../model/finding.js';
import type { Skip } from '../model/skip.js';
import { Glob } from '../util/glob.js';
import { toFinding } from './findings/merge.js';
import { jobOf } from './plan/plan.js';
import { runJob, skipsOf } from './run/job.js';

/** Text that is in no file, such as a call's arguments or an answer. */
export interface LooseText {
  /** The name of the text in findings. */
  readonly name: string;
  readonly text: string;
  readonly format: Format;
  readonly blocks: readonly Block[];
}

export interface Checked {
  readonly findings: readonly Finding[];
  readonly skips: readonly Skip[];
}

export function checkText(
  contractRoot: ContractRoot,
  { name, text, format, blocks }: LooseText,
  inputs: Inputs,
): Checked {
  if (blocks.length === 0) return { findings: [], skips: [] };
  const { tree, contract } = contractRoot;
  const treeEntry: TreeEntry = { path: `<${name}>`, kind: 'file' };
  const entries = blocks.map((block): Entry => ({ glob: new Glob('*', ENTRY_GLOB), block, format, reads: [] }));
  const document = parseMessage(treeEntry.path, text, format, contract.limits);
  document.alias = `the ${name}`;
  const result = runJob(jobOf(contractRoot, [{ treeEntry, entries }]), {
    // Without `typed`, the whole text counts as typed by the agent.
    inputs: { ...inputs, transcript: inputs.transcript && { ...inputs.transcript, typed: undefined } },
    load: (wanted, as) => (wanted === treeEntry ? document : loadDocument(tree, wanted, contract.limits, as)),
  });
  const displayName = (file: string): string => (file === treeEntry.path ? name : file);
  return {
    findings: sortedFindings(result.rawFindings.map((each) => toFinding(each, displayName(each.finding.file)))),
    skips: skipsOf(result).map((skip) => ({ ...skip, file: displayName(skip.file) })),
  };
}
