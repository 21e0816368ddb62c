import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CONTRACT_NAMES } from '../contract/names.js';
import type { Outline } from '../contract/outline.js';
import { recallOutline } from '../contract/outline.js';
import { textAt } from '../model/data.js';
import { Glob } from '../model/glob.js';
import { quietly } from '../sources/cache-folder.js';
import { CodeCache } from '../sources/code-cache.js';
import { disk } from '../sources/disk.js';
import { folderOf, joinPath, pathFrom } from '../sources/paths.js';
import { clientNamedBy } from './clients/index.js';
import { parsePayload, readClassicEvent, readEvent, sessionIdOf } from './event.js';
import { Health, homeRoots } from './health.js';
import { Session } from './session.js';
import { signatureOf } from './signature.js';
import { isStill } from './stillness.js';
import { Store } from './store.js';

// Most events are about files that no rule cares for. This tells them without loading the engine or the contract.
// It may leave any event to the full hook, and does so at the least doubt.

/** True if the event needs no answer, and all that must be noted of it is noted. */
export function settleQuickly(args: readonly string[], input: string, ownCwd: string): boolean {
  return (
    quietly(() => {
      const [client, payload] = [clientNamedBy(args), parsePayload(input)];
      const cwd = resolve(ownCwd, textAt(payload, 'cwd') ?? '.');
      const event = client ? readEvent(payload, client, cwd) : readClassicEvent(payload, cwd);
      if (!event) return true;
      if (event.moment !== 'after tool' || process.env.CONTRACT_TRACE || disk.realPath(cwd) !== cwd) return false;
      const store = Store.open();
      const session = new Session(store, sessionIdOf(payload));
      const roots = event.written ? settleWrites(event.written, event.agent, session) : settleShell(cwd, session);
      for (const root of new Set(roots?.length ? [...roots, ...homeRoots(client)] : []))
        new Health(store, root).noteCall(client?.name ?? 'classic');
      return roots !== undefined;
    }) === true
  );
}

/** Whatever is named like a contract in the folder or above it, nearest first. */
function candidatesAbove(folder: string): string[] {
  const own = CONTRACT_NAMES.map((name) => join(folder, name)).filter((file) => existsSync(file));
  return dirname(folder) === folder ? own : [...own, ...candidatesAbove(dirname(folder))];
}

/** The roots of the files, unless one of them needs a check. */
function settleWrites(paths: readonly string[], agent: string, session: Session): string[] | undefined {
  const touched: [string, string][] = [];
  for (const path of paths) {
    const [file, outer] = candidatesAbove(dirname(path));
    if (outer !== undefined || disk.realPath(path) !== path) return undefined;
    if (file === undefined) continue;
    const bytes = disk.kindOf(file) === 'file' ? readFileSync(file) : undefined;
    const outline = bytes && recallOutline(new CodeCache(), file, bytes);
    if (!outline || mayMatter(outline, dirname(file), path)) return undefined;
    touched.push([dirname(file), path]);
  }
  if (touched.length > 0) session.ensureTurn();
  for (const [root, path] of touched) session.touch(agent, root, { [pathFrom(root, path)]: signatureOf(path) });
  return touched.map(([root]) => root);
}

/** Whether an entry names the file, a folder that holds it, or a file beside it that a write there would bring in. */
function mayMatter({ files, folders, scope }: Outline, root: string, absolute: string): boolean {
  const path = pathFrom(root, absolute);
  const folder = folderOf(path);
  const names = (entries: Outline['files'], paths: readonly string[]): boolean =>
    entries.some((entry) => {
      const glob = new Glob(entry.glob, { anyDepth: true });
      return paths.some((each) => glob.matches(each));
    });
  const holders = ['', ...folder.split('/').map((_, depth, all) => all.slice(0, depth + 1).join('/'))];
  const neighbourly = files.filter(({ reach }) => scope === 'folder' || reach !== 'own file');
  const siblings = neighbourly.length > 0 ? readdirSync(dirname(absolute)).map((name) => joinPath(folder, name)) : [];
  return names(files, [path]) || names(folders, holders) || names(neighbourly, siblings);
}

/** The roots that are being watched, unless something may have changed under one. */
function settleShell(cwd: string, session: Session): string[] | undefined {
  const { roots } = session;
  const [nearest] = candidatesAbove(cwd);
  if (nearest !== undefined && !roots.includes(dirname(nearest))) return undefined;
  const isQuiet = (root: string): boolean => {
    const stillness = session.stillness(root);
    return stillness !== undefined && isStill(root, stillness);
  };
  return roots.every(isQuiet) ? roots : undefined;
}
