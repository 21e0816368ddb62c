import { pathsWrittenBy } from '../clients/index.js';
import type { RootedContract } from '../contract/resolve.js';
import { decideCall, whySpent } from '../guard/tools.js';
import { SetupError } from '../model/errors.js';
import type { HookEvent } from './event.js';
import type { Channels, Reply } from './reply.js';
import type { Session } from './session.js';

/** Decides on a call that has not run yet. One that is allowed gets no decision, so the client's own prompts still apply. */
export function beforeTool(
  { tool, input, cwd }: HookEvent,
  contractsWithRoots: readonly RootedContract[],
  session: Session,
  channels: Channels,
): Reply {
  const { reason, findings } = decideCall(contractsWithRoots, {
    tool,
    input,
    cwd,
    writes: pathsWrittenBy(tool, input) ?? [],
  });
  return {
    denial:
      reason ??
      spend(contractsWithRoots, session, () =>
        channels.failed(new SetupError('its budget cannot be counted without a session and a cache folder'), cwd),
      ),
    findings,
  };
}

/** Only a call that would run is counted. */
function spend(
  contractsWithRoots: readonly RootedContract[],
  session: Session,
  cannotCount: () => void,
): string | undefined {
  const budgets = contractsWithRoots
    .map(({ contract }) => contract.budget)
    .filter(({ toolCalls, seconds }) => (toolCalls ?? seconds) !== undefined);
  if (budgets.length === 0) return undefined;
  session.ensureTurn();
  const toolCalls = session.countCall();
  if (toolCalls === undefined) {
    cannotCount();
    return undefined;
  }
  const seconds = (Date.now() - (session.startedAt ?? Date.now())) / 1000;
  const reason = budgets.map((budget) => whySpent(budget, { toolCalls, seconds })).find(Boolean);
  if (reason) session.noteSpent();
  return reason;
}
