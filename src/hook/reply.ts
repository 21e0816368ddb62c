import type { Client } from '../clients/client.js';
import type { Finding } from '../model/finding.js';

/** What the hook has to say, in the same terms for every client. */
export interface Reply {
  /** For the model, beside the result of its tool or at its start. */
  readonly context?: string;
  /** Whether the context holds errors or fixes, and not only warnings. */
  readonly isUrgent?: boolean;
  /** Blocks the stop, and tells the model why. */
  readonly hold?: string;
  /** Denies the call, and tells the model why. */
  readonly denial?: string | undefined;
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

/** The three clients agree on this shape, but for a denial. No other key may be added: Codex drops the whole output for one. */
export function clientOutput(
  client: Client | undefined,
  eventName: string,
  { context, hold, denial }: Reply,
  notices: readonly string[],
): Output {
  const isByPermission = client?.denial === 'permission';
  const permission =
    isByPermission && denial ? { permissionDecision: 'deny', permissionDecisionReason: denial } : undefined;
  const specific = context ? { additionalContext: context } : permission;
  const decided = isByPermission ? undefined : denial;
  const text = JSON.stringify({
    decision: hold ? 'block' : decided && 'deny',
    reason: hold ?? decided,
    hookSpecificOutput: specific && { hookEventName: eventName, ...specific },
    systemMessage: notices.length > 0 ? notices.join('\n') : undefined,
  });
  return { stdout: text === '{}' ? '' : `${text}\n`, stderr: '', exitCode: 0 };
}

/** The classic hook can reach the model only by exit 2, which it uses for errors and not for warnings alone. */
export function classicOutput({ context, isUrgent }: Reply, notices: readonly string[]): Output {
  return isUrgent ? { stdout: '', stderr: `${context}\n`, exitCode: 2 } : clientOutput(undefined, '', {}, notices);
}
