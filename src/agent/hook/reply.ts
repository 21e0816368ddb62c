import type { Finding } from '../../model/finding.js';
import type { Client } from '../clients/client.js';
import { claudeOutput, type Message } from '../clients/output.js';

export interface Reply extends Omit<Message, 'notice'> {
  /** Whether the context holds errors or fixes, and not only warnings. */
  readonly isUrgent?: boolean;
  /** For the trace. */
  readonly findings?: readonly Finding[];
}

/** How the hook reaches the person and `doctor`. */
export interface Channels {
  /** Records that the hook ran for the contract at this root. */
  met(root: string): void;
  /** Something could not be checked. `folder` is in the project that it concerns. */
  failed(error: unknown, folder: string): void;
  notify(notice: string): void;
}

export interface Output {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

export function clientOutput(
  client: Client | undefined,
  eventName: string,
  { context, hold, denial }: Reply,
  notices: readonly string[],
): Output {
  const message = { context, hold, denial, notice: notices.join('\n') || undefined };
  return { stdout: (client?.outputFor ?? claudeOutput)(message, eventName), stderr: '', exitCode: 0 };
}

/** The classic hook can reach the model only by exit 2, which it uses for errors and not for warnings alone. */
export function classicOutput({ context, isUrgent }: Reply, notices: readonly string[]): Output {
  return isUrgent ? { stdout: '', stderr: `${context}\n`, exitCode: 2 } : clientOutput(undefined, '', {}, notices);
}
