import { realpathSync } from 'node:fs';
import type { DiskStore } from '../../cache/disk-store.js';
import { type Store, storeOfRoot } from '../../cache/store.js';
import { disk } from '../../files/disk.js';
import { pathWithin } from '../../files/paths.js';
import type { Client } from '../clients/client.js';
import type { Session } from '../session.js';

interface LoggedFailure {
  readonly time: number;
  readonly client: string;
  readonly message: string;
}

const FAILURES = 'failures';
const MAX_FAILURES = 200;

/** What `doctor` needs to know of the hooks of one project. */
export class CallLog {
  private readonly store: Store;

  constructor(store: DiskStore, root: string) {
    this.store = storeOfRoot(store, realpathSync.native(root));
  }

  recordCall(client: string): void {
    this.store.stamp(`called-by-${client}`);
  }

  lastCall(client: string): number | undefined {
    return this.store.stampedAt(`called-by-${client}`);
  }

  recordFailure(client: string, message: string): void {
    if (this.store.read(FAILURES).length >= MAX_FAILURES) this.store.remove(FAILURES);
    this.store.append(FAILURES, { time: Date.now(), client, message } satisfies LoggedFailure);
  }

  /** Returns the logged failures, and clears them. */
  takeFailures(): LoggedFailure[] {
    const failures = this.store.read<LoggedFailure>(FAILURES);
    this.store.remove(FAILURES);
    return failures;
  }
}

/**
 * The folder in which the client started: as the client names it, or else as the session first saw it.
 * `doctor` looks there for its log, even if the agent has changed folder.
 */
export function homeOf(client: Client | undefined, { store }: Session, cwd: string): string {
  const [remembered] = store.read<string>('home');
  if (remembered !== undefined) return remembered;
  const named = disk.realPath(process.env[client?.rootVariable ?? ''] || cwd);
  const home = named !== undefined && pathWithin(named, cwd) !== undefined ? named : cwd;
  store.replace('home', home);
  return home;
}

/** The folders under which a call is logged, besides the roots that the call concerns. */
export function logFoldersOf(client: Client | undefined, home: string): string[] {
  return [home, process.env[client?.rootVariable ?? ''] ?? ''].flatMap(
    (folder) => (folder && disk.realPath(folder)) || [],
  );
}
