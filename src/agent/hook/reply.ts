import type { Finding } from '../../model/finding.js';
import type { Client } from '../clients/client.js';
import { claudeOutput, type Message } from '../clients/output.js';
import type { StopVerdict } from '../pending.js';

export interface Reply extends Omit<Message, 'notice'> {
  /** Whether the context holds errors or fixes, and not only warnings. */
  readonly isUrgent?: boolean;
  /** For the trace and the log. */
  readonly findings?: readonly Finding[];
  /** For the log. `findings` here include the warnings that were told before. */
  readonly stop?: {
    readonly verdict: StopVerdict;
    readonly isFinal: boolean;
    readonly paths: readonly string[];
    readonly findings: readonly Finding[];
  };
}

export interface Output {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

export function clientOutput(
  client: Client | undefined,
  eventName: string,
  { context, replacement, block, denial, question }: Reply,
  notices: readonly string[],
): Output {
  const message = { context, replacement, block, denial, question, notice: notices.join('\n') || undefined };
  return { stdout: (client?.outputFor ?? claudeOutput)(message, eventName), stderr: '', exitCode: 0 };
}

/** The classic hook can reach the model only by exit code 2, which is not used for warnings alone. */
export function classicOutput({ context, isUrgent }: Reply, notices: readonly string[]): Output {
  return isUrgent ? { stdout: '', stderr: `${context}\n`, exitCode: 2 } : clientOutput(undefined, '', {}, notices);
}

/** Starts the reason for a blocked stop. */
export const BLOCK_OPENING = "Do not stop yet: the project's contract";
