import type { Finding } from '../model/finding.js';
import type { Client } from './client.js';

/** What the hook has to say, in the same terms for every client. */
export interface Reply {
  /** For the model, beside the result of its tool or at its start. */
  readonly context?: string;
  /** Whether the context holds errors, and not only warnings. */
  readonly hasErrors?: boolean;
  /** For the model, as the reason why it may not stop yet. */
  readonly hold?: string;
  /** For the model, as the reason why its call did not run. */
  readonly denial?: string | undefined;
  /** For the trace. */
  readonly findings?: readonly Finding[];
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

/** Exit 2 is the classic hook's only way to reach the model, and warnings alone do not earn it. */
export function classicOutput({ context, hasErrors }: Reply): Output {
  return hasErrors ? { stdout: '', stderr: `${context}\n`, exitCode: 2 } : { stdout: '', stderr: '', exitCode: 0 };
}
