import { dirname, resolve } from 'node:path';
import type { RootedContract } from '../../contract/resolve.js';
import type { Skip } from '../../model/skip.js';
import { SetupError } from '../../util/errors.js';
import { CLIENTS, pathsWrittenBy } from '../clients/index.js';
import { decideCall, whySpent } from '../guardrails/tools.js';
import type { HookEvent } from './event.js';
import { Messenger } from './messenger.js';
import type { Project } from './project.js';
import type { Reply } from './reply.js';

/** Decides on a call that has not run yet. One that is allowed gets no decision, so the client's own prompts still apply. */
export function beforeTool({ tool, input, cwd, agent }: HookEvent, project: Project): Reply {
  const writes = pathsWrittenBy(tool, input) ?? [];
  // Above several contracts, a call answers to the one that it writes under.
  const inPlay = project.inPlay(project.contractFor(cwd) ? [] : writes.map((path) => dirname(resolve(cwd, path))));
  const transcript = inPlay
    .map(({ contract }) => contract.tools.rules[0] && project.transcriptFor(contract))
    .find(Boolean);
  const onSkips = (skips: readonly Skip[]): void => new Messenger(project, agent).tellSkips(skips);
  const { reason, findings } = decideCall(inPlay, { tool, input, cwd, writes, transcript, onSkips });
  // An agent that is told to finish must still be able to hand in its answer.
  return {
    denial: reason ?? (CLIENTS.some(({ answerTool }) => answerTool === tool) ? undefined : spend(inPlay, project)),
    findings,
  };
}

/** Only a call that would run is counted. */
function spend(inPlay: readonly RootedContract[], { session, channels, cwd }: Project): string | undefined {
  const budgets = inPlay
    .map(({ contract }) => contract.budget)
    .filter(({ toolCalls, seconds }) => (toolCalls ?? seconds) !== undefined);
  if (budgets.length === 0) return undefined;
  session.ensureTurn();
  const toolCalls = session.countCall();
  if (toolCalls === undefined) {
    channels.failed(new SetupError('its budget cannot be counted without a session and a cache folder'), cwd);
    return undefined;
  }
  const seconds = (Date.now() - (session.start?.time ?? Date.now())) / 1000;
  const reason = budgets.map((budget) => whySpent(budget, { toolCalls, seconds })).find(Boolean);
  if (reason && !session.isSpent) session.add({ kind: 'spent' });
  return reason;
}
