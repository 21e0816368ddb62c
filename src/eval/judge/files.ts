import { join, relative } from 'node:path';
import type { Contract, Entry } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { check } from '../../engine/check.js';
import type { Job } from '../../engine/plan.js';
import { collectTargets, type Target } from '../../engine/targets.js';
import { Territory } from '../../engine/territory.js';
import { disk } from '../../sources/disk.js';
import { pathWithin } from '../../sources/paths.js';
import { Tree } from '../../sources/tree.js';
import { fault, type Remark, remarkOf } from '../remark.js';
import type { Run, Stand } from './run.js';

/** The findings of the project's contract on the whole workspace. No contract that the agent wrote or edited has a say. */
export function judgeByContract({ suite, template }: Stand, run: Run): Remark[] {
  const originals = new Contracts(disk, template);
  const originalOf = (folder: string): string => join(template, relative(run.workspace, folder));
  const nested = { isRoot: (folder: string): boolean => originals.isRoot(originalOf(folder)) };
  const jobs: Job[] = [];
  const add = (contract: Contract, from: string, root: string): void => {
    const territory = new Territory(moved(contract, from, root), new Tree(root, disk), { nested });
    const targets = new Map<string, Target>();
    jobs.push({ territory, targets, coversRoot: false });
    collectTargets(
      territory,
      { path: '', kind: 'folder' },
      {
        target: (target) => targets.set(target.entry.path, target),
        nested: (path) => {
          const folder = territory.tree.absolute(path);
          add(originals.nearest(originalOf(folder)) as Contract, originalOf(folder), folder);
        },
      },
    );
  };
  add(suite.contract, suite.root, run.workspace);
  return findingsOf(jobs, run);
}

/** One entry of `outcome.files`. */
export function judgeFiles({ suite }: Stand, run: Run, entry: Entry): Remark[] {
  const tree = new Tree(run.workspace, disk);
  const found = [...run.contents.keys()]
    .filter((path) => entry.glob.matches(path))
    .flatMap((path) => tree.find(path) ?? []);
  const files = found.filter(({ kind }) => kind !== 'folder');
  if (files.length === 0) return [fault('outcome', 'files', `there is no file ${entry.glob.text}`)];
  const territory = new Territory(moved(suite.contract, suite.root, run.workspace), tree);
  const targets = new Map(files.map((file) => [file.path, { entry: file, entries: [entry] }]));
  return findingsOf([{ territory, targets, coversRoot: false }], run);
}

/** As if it lay in the workspace, so that its copy and its fixtures there are left out. */
function moved(contract: Contract, from: string, to: string): Contract {
  const path = pathWithin(from, contract.file);
  return path === undefined ? contract : { ...contract, file: join(to, path) };
}

function findingsOf(jobs: readonly Job[], { workspace, today }: Run): Remark[] {
  return check({ jobs, namesOnlyFiles: false }, { cwd: workspace, stage: 'finish', today }).report.findings.map(
    remarkOf,
  );
}
