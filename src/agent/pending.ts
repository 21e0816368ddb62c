// What an agent answers for, as a state machine. It touches neither the disk nor the clock.

export const MAIN_AGENT = '';
/** For what changed between two turns while a background task ran. It may be the person's own edit. */
export const TASK_OR_PERSON = '(a task or the person)';

/** Signatures by absolute path. That of a deleted file is empty. */
export type Signatures = Readonly<Record<string, string>>;

/**
 * - `pass`: there are no errors.
 * - `hold`: the agent is sent back.
 * - `wait`: it needs the person or a task before it can finish. The person is told.
 * - `give up`: its repairs have run out. The person is told.
 */
export type StopVerdict = 'pass' | 'block' | 'wait' | 'give up';

/** A prompt that the client made is no event, since it restarts nothing. */
export type PendingEvent =
  | { readonly kind: 'prompt' }
  | { readonly kind: 'changed'; readonly agent: string; readonly files: Signatures; readonly isByFileTool?: boolean }
  /** `owed` is what the stop checked, which leaves out what was changed while it ran. */
  | {
      readonly kind: 'stopped';
      readonly agent: string;
      readonly verdict: StopVerdict;
      readonly isFinal: boolean;
      readonly pending: Signatures;
    };

export interface Stop {
  readonly agent: string;
  /** It is the main agent's, and no subagent is running. Any other stop is checked for the agent's own files only. */
  readonly isFinal: boolean;
  readonly hasErrors: boolean;
  /** How often the contract lets the agent be sent back for these errors. */
  readonly repairs: number;
  /** The message ends in a question, or a background task runs. */
  mayBeWaiting(): boolean;
  /** Whether only `finish` rules or the answer fail. It takes a check, and so is asked last. */
  isOnlyUnfinished(): boolean;
}

interface Change {
  readonly agent: string;
  readonly signature: string;
  readonly isByFileTool: boolean;
}

export class PendingFiles {
  /** The files that were changed, and that no final stop has yet found clean or told the person of. */
  private readonly pending = new Map<string, Change>();
  private readonly blocks = new Map<string, number>();
  /** The last stop was held, and no file has changed since. */
  private isJustBlocked = false;

  apply(event: PendingEvent): void {
    if (event.kind === 'prompt') {
      this.blocks.clear();
      this.isJustBlocked = false;
    } else if (event.kind === 'changed') {
      const { agent, files, isByFileTool = false } = event;
      for (const [path, signature] of Object.entries(files)) {
        // The map stays in the order of the changes.
        this.pending.delete(path);
        this.pending.set(path, { agent, signature, isByFileTool });
      }
      this.isJustBlocked = false;
    } else {
      const { agent, verdict, isFinal, pending } = event;
      if (verdict === 'block') this.blocks.set(agent, this.timesBlocked(agent) + 1);
      if (agent === MAIN_AGENT) this.isJustBlocked = isFinal && verdict === 'block';
      for (const [path, signature] of settles(event) ? Object.entries(pending) : [])
        if (this.changeOf(path)?.signature === signature) this.pending.delete(path);
    }
  }

  verdictOn(stop: Stop): StopVerdict {
    if (!stop.hasErrors) return 'pass';
    if (stop.isFinal && this.isJustBlocked && stop.mayBeWaiting() && stop.isOnlyUnfinished()) return 'wait';
    return this.timesBlocked(stop.agent) < stop.repairs ? 'block' : 'give up';
  }

  /** The files that a stop must check, the latest change first. */
  pendingAt({ agent, isFinal }: Pick<Stop, 'agent' | 'isFinal'>): Signatures {
    const files = [...this.pending].filter(([, change]) => isFinal || change.agent === agent);
    return Object.fromEntries(files.reverse().map(([path, { signature }]) => [path, signature]));
  }

  get isEmpty(): boolean {
    return this.pending.size === 0;
  }

  /** The last change to the file; undefined if it is not owed. */
  changeOf(path: string): Change | undefined {
    return this.pending.get(path);
  }

  timesBlocked(agent: string): number {
    return this.blocks.get(agent) ?? 0;
  }
}

export function settles({ verdict, isFinal }: { readonly verdict: StopVerdict; readonly isFinal: boolean }): boolean {
  return isFinal && (verdict === 'pass' || verdict === 'give up');
}
