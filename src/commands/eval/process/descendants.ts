import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { groupBy } from '../../../util/collections.js';
import { orUndefined } from '../../../util/errors.js';

/** Set for each program that eval starts. Its descendants inherit it, even those that leave its process group. */
export const RUN_VARIABLE = 'CONTRACT_RUN_ID';

interface ProcessInfo {
  readonly id: number;
  readonly parent: number;
  readonly group: number;
  readonly isMarked: boolean;
}

/** A process may fork between being listed and being killed, so the sweep is repeated. */
const MAX_SWEEPS = 10;

/** Kills a program that leads its own process group, and all its descendants. */
export function killTree(leader: number, runId: string): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/T', '/F']);
    return;
  }
  const killed = new Set<number>();
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const fresh = treeOf(leader, runningProcesses(runId)).filter((id) => !killed.has(id));
    for (const id of [-leader, ...fresh]) orUndefined(() => process.kill(id, 'SIGKILL'));
    if (fresh.length === 0) return;
    for (const id of fresh) killed.add(id);
  }
}

function treeOf(leader: number, running: readonly ProcessInfo[]): number[] {
  const children = groupBy(running, ({ parent }) => parent);
  const tree = new Set(running.filter(({ group, isMarked }) => isMarked || group === leader).map(({ id }) => id));
  for (const id of tree) for (const child of children.get(id) ?? []) tree.add(child.id);
  return [...tree];
}

function runningProcesses(runId: string): ProcessInfo[] {
  const mark = `${RUN_VARIABLE}=${runId}`;
  if (process.platform !== 'linux') return listedByPs(mark);
  const read = (id: string, file: string): string =>
    orUndefined(() => readFileSync(`/proc/${id}/${file}`, 'latin1')) ?? '';
  return (orUndefined(() => readdirSync('/proc')) ?? [])
    .filter((name) => /^\d+$/.test(name))
    .map((id) => {
      // The name in brackets may hold anything. The state, the parent and the group follow it.
      const [, parent, group] = read(id, 'stat')
        .replace(/^.*\) /s, '')
        .split(' ');
      return {
        id: Number(id),
        parent: Number(parent),
        group: Number(group),
        isMarked: read(id, 'environ').includes(mark),
      };
    });
}

function listedByPs(mark: string): ProcessInfo[] {
  const environment = process.platform === 'darwin' ? '-E' : '-e';
  const args = ['-A', '-ww', environment, '-o', 'pid=,ppid=,pgid=,command='];
  const listing = spawnSync('ps', args, { encoding: 'latin1', maxBuffer: 2 ** 28 }).stdout ?? '';
  return Array.from(listing.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm), ([, id, parent, group, command = '']) => ({
    id: Number(id),
    parent: Number(parent),
    group: Number(group),
    isMarked: command.includes(mark),
  }));
}
