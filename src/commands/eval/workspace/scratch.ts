import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { disk } from '../../../files/disk.js';
import { pathWithin } from '../../../files/paths.js';
import { InfraError } from '../finding.js';

/** A temporary folder outside the project. The workspace always has the same name, which tapes rely on. */
export class Scratch {
  private readonly folder: string;
  readonly workspace: string;
  readonly trace: string;
  /** For the configuration of the agent's client. */
  readonly config: string;
  /** For a copy of the workspace as the agent found it. */
  readonly before: string;

  constructor(root: string) {
    this.folder = mkdtempSync(join(tempFolderOutside(root), 'contract-eval-'));
    this.workspace = join(this.folder, 'workspace');
    this.trace = join(this.folder, 'trace.jsonl');
    this.config = join(this.folder, 'config');
    this.before = join(this.folder, 'before');
  }

  remove(): void {
    const remove = (): void => rmSync(this.folder, { recursive: true, force: true, maxRetries: 2 });
    try {
      remove();
    } catch {
      makeWritable(this.folder);
      remove();
    }
  }
}

export async function withScratch<Result>(root: string, use: (scratch: Scratch) => Promise<Result>): Promise<Result> {
  const scratch = new Scratch(root);
  try {
    return await use(scratch);
  } finally {
    scratch.remove();
  }
}

/** Inside the project, an agent would find its contract, settings and repository above the workspace. */
function tempFolderOutside(root: string): string {
  const realRoot = disk.realPath(root) ?? root;
  const found = [tmpdir(), '/tmp', '/var/tmp']
    .map((folder) => disk.realPath(folder))
    .find((folder) => folder !== undefined && pathWithin(realRoot, folder) === undefined);
  if (found === undefined) throw new InfraError('there is no temporary folder outside the project; set TMPDIR to one');
  return found;
}

/** Tools leave read-only folders behind, such as Go's module cache. */
function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const { name, kind } of disk.list(folder)) if (kind === 'folder') makeWritable(join(folder, name));
}
