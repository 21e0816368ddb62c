import { realpathSync } from 'node:fs';
import type { Client } from '../clients/client.js';
import { hashOf } from '../model/hash.js';
import { disk } from '../sources/disk.js';
import type { Store } from './store.js';

export interface LoggedFailure {
  readonly time: number;
  readonly client: string;
  readonly message: string;
}

const FAILURES = 'failures';
const MOST_FAILURES = 200;

/** What `doctor` needs to know of the hooks of one project. */
export class CallLog {
  private readonly store: Store;

  constructor(store: Store, root: string) {
    this.store = store.within('projects', hashOf(realpathSync.native(root)));
  }

  noteCall(client: string): void {
    this.store.stamp(`called-by-${client}`);
  }

  lastCall(client: string): number | undefined {
    return this.store.stampedAt(`called-by-${client}`);
  }

  noteFailure(client: string, message: string): void {
    if (this.store.read(FAILURES).length >= MOST_FAILURES) this.store.remove(FAILURES);
    this.store.append(FAILURES, { time: Date.now(), client, message } satisfies LoggedFailure);
  }

  /** The failures since this was last called. */
  takeFailures(): LoggedFailure[] {
    const failures = this.store.read<LoggedFailure>(FAILURES);
    this.store.remove(FAILURES);
    return failures;
  }
}

/** The project whose settings run the hook. `doctor` looks there for its log, even if the agent has changed folder. */
export function homeRoots(client: Client | undefined): string[] {
  const folder = process.env[client?.rootVariable ?? ''];
  const root = folder ? disk.realPath(folder) : undefined;
  return root === undefined ? [] : [root];
}
