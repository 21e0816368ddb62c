import { resolve } from 'node:path';
import { CodeCache } from '../../cache/code-cache.js';
import { DiskStore } from '../../cache/disk-store.js';
import { rootAbove } from '../../contract/discover.js';
import { Project } from '../../engine/project.js';
import { ownCommand } from '../../files/own-command.js';
import { textAt } from '../../model/data.js';
import { cut } from '../../model/wording.js';
import { ContractError } from '../../settings/error.js';
import { elapsedMs } from '../../util/clock.js';
import { messageOf, SetupError } from '../../util/errors.js';
import { runWithTimeLimit } from '../../util/time-limit.js';
import type { Client } from '../clients/client.js';
import { clientNamedBy, senderOf } from '../clients/index.js';
import { Session } from '../session.js';
import { type Channels, Turn } from '../turn.js';
import { CallLog, homeOf, logFoldersOf } from './call-log.js';
import { deadlineSecondsFor } from './deadline.js';
import { type HookEvent, isTentative, readClassicEvent, readEvent, receive, sessionIdOf } from './event.js';
import { logReply } from './gate-log.js';
import { withRealRoot } from './links.js';
import { hasOwnHook } from './own-hook.js';
import { classicOutput, clientOutput, type Output, type Reply } from './reply.js';
import { Responder } from './responder.js';

/** The rest of the time is for saving the turn and wording the reply. */
const SHARE_FOR_CHECKS = 0.9;

/** Reported every time, unlike a broken contract, since each timeout leaves different files unchecked. */
class OutOfTime extends SetupError {}

/** Answers one call of the hook. Never throws, and no failure stops the agent's work. */
export function runHook(args: readonly string[], input: string | Error, cwd: string): Output & { kind: string } {
  const call = new HookCall(cwd);
  return { ...call.run(args, input), kind: call.kind };
}

class HookCall implements Channels {
  /** The kind of event that was answered, for the code cache. */
  kind = '';
  private readonly store = DiskStore.open();
  private session = Session.onDisk(this.store, undefined);
  private client: Client | undefined;
  private knownHome: string | undefined;
  private readonly notices = new Set<string>();
  private readonly roots = new Set<string>();
  private readonly failures = new Set<string>();

  constructor(private cwd: string) {}

  private get home(): string {
    this.knownHome ??= homeOf(this.client, this.session, this.cwd);
    return this.knownHome;
  }

  run(args: readonly string[], input: string | Error): Output {
    let event: HookEvent | undefined;
    let reply: Reply = {};
    try {
      const named = clientNamedBy(args);
      this.client = named && senderOf(named, undefined);
      if (input instanceof Error) throw new SetupError(input.message);
      const { client, payload } = receive(named, input);
      this.client = client;
      this.cwd = withRealRoot(resolve(this.cwd, textAt(payload, 'cwd') ?? '.'));
      this.session = Session.onDisk(isTentative(payload) ? this.store.readOnly() : this.store, sessionIdOf(payload));
      event = this.client ? readEvent(payload, this.client, this.cwd) : readClassicEvent(payload, this.cwd);
      this.kind = `${event?.kind} ${event?.written === undefined}`;
      if (event && !(client && client !== named && hasOwnHook(client, event.name))) reply = this.respondInTime(event);
    } catch (error) {
      this.failed(error, event?.written?.[0] ?? this.cwd);
    }
    return args.length === 0
      ? classicOutput(reply, this.failures.size === 0 ? [...this.notices] : [])
      : clientOutput(this.client, event?.name ?? '', reply, [...this.notices]);
  }

  recordRootUsed(root: string): void {
    for (const each of [root, ...logFoldersOf(this.client, this.home)]) {
      if (!this.roots.has(each)) new CallLog(this.store, each).recordCall(this.client?.name ?? 'classic');
      this.roots.add(each);
    }
  }

  failed(error: unknown, folder: string): void {
    const message = describeFailure(error);
    if (this.failures.has(message)) return;
    this.failures.add(message);
    for (const root of new Set([rootAbove(folder), rootAbove(this.cwd), ...logFoldersOf(this.client, this.home)]))
      if (root !== undefined) new CallLog(this.store, root).recordFailure(this.client?.name ?? 'classic', message);
    if (error instanceof OutOfTime || this.session.markReported(message))
      this.notify(
        `contract: the hook let the agent's work through unchecked, because ${message}. Run \`${ownCommand('doctor', this.home)}\`.`,
      );
  }

  notify(notice: string): void {
    this.notices.add(notice);
  }

  private respondInTime(event: HookEvent): Reply {
    const seconds = deadlineSecondsFor(event.kind);
    const deadline = elapsedMs() + seconds * 1000 * SHARE_FOR_CHECKS;
    let reply: Reply = {};
    runWithTimeLimit([event], seconds, {
      run: () => {
        const project = new Project({ cwd: event.cwd, cache: new CodeCache() });
        const turn = new Turn(project, this.session, this, this.home, deadline);
        reply = new Responder(event, turn).respond();
        if (!this.client?.canAsk) reply = { ...reply, question: undefined };
        logReply(turn, this.client?.name ?? 'classic', event, reply);
      },
      timedOut() {
        throw new OutOfTime(`the check took more than ${seconds} seconds`);
      },
    });
    if (event.kind === 'session start' || event.kind === 'turn start') {
      for (const kind of ['sessions', 'projects']) this.store.within(kind).prune();
    }
    // The text of documents is kept with the compiled code.
    if (event.kind === 'session start') new CodeCache().prune();
    return reply;
  }
}

function describeFailure(error: unknown): string {
  if (!(error instanceof ContractError))
    return cut(error instanceof SetupError ? error.message : `of an internal error: ${messageOf(error)}`, 400);
  const [first, ...others] = error.mistakes;
  const more = others.length > 0 ? `, and ${others.length} more` : '';
  return cut(
    `${error.fileLabel.toLowerCase()} has a mistake (${first?.file}:${first?.line}: ${first?.message}${more})`,
    400,
  );
}
