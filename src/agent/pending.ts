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
export type Verdict = 'pass' | 'hold' | 'wait' | 'give up';

/** A prompt that the client made is no event, since it restarts nothing. */
export type PendingEvent =
  | { readonly kind: 'prompt' }
  | { readonly kind: 'changed'; readonly agent: string; readonly files: Signatures; readonly isByFileTool?: boolean }
  /** `owed` is what the stop checked, which leaves out what was changed while it ran. */
  | {
      readonly kind: 'stopped';
      readonly agent: string;
      readonly verdict: Verdict;
      readonly isFinal: boolean;
      readonly owed: Signatures;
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
  private readonly owed = new Map<string, Change>();
  private readonly holds = new Map<string, number>();
  /** The last stop was held, and no file has changed since. */
  private isJustHeld = false;

  apply(event: PendingEvent): void {
    if (event.kind === 'prompt') {
      this.holds.clear();
      this.isJustHeld = false;
    } else if (event.kind === 'changed') {
      const { agent, files, isByFileTool = false } = event;
      for (const [path, signature] of Object.entries(files)) {
        // The map stays in the order of the changes.
        this.owed.delete(path);
        this.owed.set(path, { agent, signature, isByFileTool });
      }
      this.isJustHeld = false;
    } else {
      const { agent, verdict, isFinal, owed } = event;
      if (verdict === 'hold') this.holds.set(agent, this.timesHeld(agent) + 1);
      if (agent === MAIN_AGENT) this.isJustHeld = isFinal && verdict === 'hold';
      for (const [path, signature] of settles(event) ? Object.entries(owed) : [])
        if (this.changeOf(path)?.signature === signature) this.owed.delete(path);
    }
  }

  verdictOn(stop: Stop): Verdict {
    if (!stop.hasErrors) return 'pass';
    if (stop.isFinal && this.isJustHeld && stop.mayBeWaiting() && stop.isOnlyUnfinished()) return 'wait';
    return this.timesHeld(stop.agent) < stop.repairs ? 'hold' : 'give up';
  }

  /** The files that a stop must check, the latest change first. */
  owedAt({ agent, isFinal }: Pick<Stop, 'agent' | 'isFinal'>): Signatures {
    const files = [...this.owed].filter(([, change]) => isFinal || change.agent === agent);
    return Object.fromEntries(files.reverse().map(([path, { signature }]) => [path, signature]));
  }

  get owesNothing(): boolean {
    return this.owed.size === 0;
  }

  /** The last change to the file; undefined if it is not owed. */
  changeOf(path: string): Change | undefined {
    return this.owed.get(path);
  }

  timesHeld(agent: string): number {
    return this.holds.get(agent) ?? 0;
  }
}

export function settles({ verdict, isFinal }: { readonly verdict: Verdict; readonly isFinal: boolean }): boolean {
  return isFinal && (verdict === 'pass' || verdict === 'give up');
}
