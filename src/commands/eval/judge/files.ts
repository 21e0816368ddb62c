import { join, relative } from 'node:path';
import { NO_CALLS_SEEN } from '../../../agent/clients/evidence.js';
import type { Contract, Entry } from '../../../contract/contract.js';
import { Contracts } from '../../../contract/discover.js';
import { ContractRoot } from '../../../contract/root.js';
import { collectTargets, type Target } from '../../../contract/targets.js';
import type { Job } from '../../../engine/plan/plan.js';
import { disk } from '../../../files/disk.js';
import { pathWithin } from '../../../files/paths.js';
import { Tree } from '../../../files/tree.js';
import { type EvalFinding, evalError, toEvalFinding } from '../finding.js';
import type { PreparedCase, Run } from './run.js';

/** Checks the whole workspace against the project's contract. Ignores contracts that the agent wrote or edited. */
export function judgeByContract({ suite, template }: PreparedCase, run: Run): EvalFinding[] {
  const originals = new Contracts(disk, template);
  const originalOf = (folder: string): string => join(template, relative(run.workspace, folder));
  const nested = { isRoot: (folder: string): boolean => originals.isRoot(originalOf(folder)) };
  const jobs: Job[] = [];
  const add = (contract: Contract, from: string, root: string): void => {
    const contractRoot = new ContractRoot(movedContract(contract, from, root), new Tree(root, disk), { nested });
    const targets = new Map<string, Target>();
    jobs.push({ contractRoot, targets, coversRoot: false, paths: [''] });
    collectTargets(
      contractRoot,
      { path: '', kind: 'folder' },
      {
        target: (target) => targets.set(target.treeEntry.path, target),
        nested: (path) => {
          const folder = contractRoot.tree.absolute(path);
          add(originals.nearest(originalOf(folder)) as Contract, originalOf(folder), folder);
        },
      },
    );
  };
  add(suite.contract, suite.root, run.workspace);
  return run.project.check(run.project.withGoneTargets({ jobs })).report.findings.map(toEvalFinding);
}

/** Judges one entry of `outcome.files`. */
export function judgeFiles({ suite }: PreparedCase, run: Run, entry: Entry): EvalFinding[] {
  const tree = new Tree(run.workspace, disk);
  const found = [...run.contents.keys()]
    .filter((path) => entry.glob.matches(path))
    .flatMap((path) => tree.find(path) ?? []);
  const files = found.filter(({ kind }) => kind !== 'folder');
  if (files.length === 0) return [evalError('outcome', 'files', `there is no file ${entry.glob.text}`)];
  const contractRoot = new ContractRoot(movedContract(suite.contract, suite.root, run.workspace), tree);
  const targets = new Map<string, Target>(files.map((file) => [file.path, { treeEntry: file, entries: [entry] }]));
  const job = { contractRoot, targets, coversRoot: false };
  const underEntry = new ContractRoot({ ...contractRoot.contract, files: [entry], folders: [] }, tree);
  run.project.withGoneTargets({ jobs: [{ ...job, contractRoot: underEntry, paths: [''] }] });
  const { report, skips } = run.project.check({ jobs: [job] });
  const lacksCalls = skips.some(({ kind }) => kind === 'calls');
  return [...report.findings.map(toEvalFinding), ...(lacksCalls ? [evalError('outcome', 'files', NO_CALLS_SEEN)] : [])];
}

/** The contract as if its file were in the workspace, so that its copy and fixtures there are not checked. */
function movedContract(contract: Contract, from: string, to: string): Contract {
  const move = (file: string): string => (pathWithin(from, file) === undefined ? file : join(to, relative(from, file)));
  return { ...contract, file: move(contract.file), extended: contract.extended.map(move) };
}
