// The state machine of an agent's pending files. Touches neither the disk nor the clock.

export const MAIN_AGENT = '';
/** The agent recorded for changes made between turns while a background task ran. The user may have made them. */
export const TASK_OR_USER = '(a task or the person)';

/** Signatures by absolute path. A deleted file has an empty signature. */
export type Signatures = Readonly<Record<string, string>>;

/**
 * - `pass`: there are no errors.
 * - `block`: the agent is sent back.
 * - `wait`: the agent needs the user or a task before it can finish. The user is told.
 * - `give up`: the agent's repairs have run out. The user is told.
 */
export type StopVerdict = 'pass' | 'block' | 'wait' | 'give up';

/** A prompt that the client generated is not a `prompt` event, since it resets no count. */
export type PendingEvent =
  | { readonly kind: 'prompt' }
  | { readonly kind: 'changed'; readonly agent: string; readonly files: Signatures; readonly isByFileTool?: boolean }
  /** `pending` is what the stop checked, without the changes made while the stop ran. */
  | {
      readonly kind: 'stopped';
      readonly agent: string;
      readonly verdict: StopVerdict;
      readonly isFinal: boolean;
      readonly pending: Signatures;
    };

interface Stop {
  readonly agent: string;
  /** The main agent stops, and no subagent is running. Any other stop checks only that agent's own files. */
  readonly isFinal: boolean;
  readonly hasErrors: boolean;
  /** How often the contract lets the agent be sent back for these errors. */
  readonly repairs: number;
  /** The message ends in a question, or a background task runs. */
  mayBeWaiting(): boolean;
  /** Whether only `finish` rules or the answer fail. Runs a check, and so is called last. */
  isOnlyUnfinished(): boolean;
}

interface Change {
  readonly agent: string;
  readonly signature: string;
  readonly isByFileTool: boolean;
}

export class PendingFiles {
  /** The files that were changed, and that no final stop has yet found clean or reported to the user. */
  private readonly pending = new Map<string, Change>();
  private readonly blocks = new Map<string, number>();
  /** The last stop was blocked, and no file has changed since. */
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
      for (const [path, signature] of clearsPending(verdict, isFinal) ? Object.entries(pending) : [])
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

  /** The last change to the file; undefined if the file is not pending. */
  changeOf(path: string): Change | undefined {
    return this.pending.get(path);
  }

  timesBlocked(agent: string): number {
    return this.blocks.get(agent) ?? 0;
  }
}

export function clearsPending(verdict: StopVerdict, isFinal: boolean): boolean {
  return isFinal && (verdict === 'pass' || verdict === 'give up');
}
