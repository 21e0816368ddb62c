import { resolve } from 'node:path';
import { resultOfTool, type ToolResult } from '../agent/clients/evidence.js';
import { pathsWrittenBy } from '../agent/clients/index.js';
import { keepBeforeWrite } from '../agent/earlier/before-write.js';
import { findLoosening } from '../agent/earlier/loosened.js';
import { budgetDenial } from '../agent/guardrails/budget.js';
import { withoutPaths } from '../agent/guardrails/drop.js';
import { MAIN_AGENT } from '../agent/pending.js';
import { Session } from '../agent/session.js';
import { mapTexts, redact, redactText } from '../agent/transcript/redact.js';
import { type TraceEntry, trace } from '../agent/transcript/trace.js';
import { type Channels, Turn } from '../agent/turn.js';
import { beginWatchedTurn, detectChanges } from '../agent/watch/watch.js';
import type * as Api from '../api.js';
import { MemoryStore } from '../cache/store.js';
import { hasChangeRules } from '../contract/contract.js';
import { changesAlone } from '../directives/index.js';
import { isError } from '../model/finding.js';
import { toJson } from '../model/json.js';
import type { Skip } from '../model/skip.js';
import { fitFeedback, MAX_FEEDBACK_BYTES } from '../report/feedback.js';
import { skipLines } from '../report/skips.js';
import type { Checker } from './checker.js';
import { formatReport } from './feedback.js';
import { toData } from './to-data.js';

type GuardEntry = Omit<TraceEntry, 'decision'> & {
  readonly skips?: readonly Skip[];
  readonly opening?: string;
  readonly question?: string | undefined;
};

const IF_MEANT = 'If the person asked for this, say so and finish again. Otherwise restore what was there.';
const LET_THROUGH = 'These changes are let through, though the contract does not allow them. Tell the person:';
const MASKED_NOTE = "parts of it were masked, by the contract's redact";

function resultOf(result: unknown): ToolResult {
  if (result instanceof Error) return { output: result.message, ok: false };
  const data = toData(mapTexts(result ?? null, String));
  return resultOfTool(data);
}

/** The guard has no user to notify, and throws failures to its caller. */
const CHANNELS: Channels = {
  recordRootUsed() {},
  notify() {},
  failed(error) {
    throw error;
  },
};

/** The guard's methods need no `this`, so that each can be passed to a framework by itself. */
export function createGuard(checker: Checker, options: Api.GuardOptions): Api.Guard {
  const { rooted } = checker;
  const { budget, tools } = rooted.contract;
  // Only a rule on changes is worth a snapshot of the root after each call.
  const watches = hasChangeRules(rooted.contract);
  let session: Session;
  let modelTurns: number;
  /** The files that calls were about to write. */
  const announced = new Map<string, () => void>();
  /** The text of each allowed task, by the absolute path that the task stands for. */
  let tasks: Record<string, string>;

  const currentTurn = (): Turn => new Turn(checker.projectFor([], { files: tasks }), session, CHANNELS);
  const writesOf = (name: string, args: unknown): readonly string[] =>
    options.writes?.(name, args) ?? pathsWrittenBy(name, toData(args)) ?? [];

  function reset(): void {
    session = new Session(new MemoryStore(), watches ? checker.sharedByGuards : undefined, String(Math.random()));
    [modelTurns, tasks] = [0, {}];
    announced.clear();
    currentTurn().savePrompt('', [rooted]);
    beginWatchedTurn(currentTurn(), watches ? [rooted.contract] : [], true);
  }

  /** `given` is the caller's value, and `kept` is the same value after `tools.drop`. */
  function allow<Value>(entry: GuardEntry, given?: Value, kept: unknown = given): Api.Allowed<Value> {
    trace({ ...entry, decision: 'allow' }, tools.redact);
    const { opening, findings = [] } = entry;
    const value = redact(kept, tools.redact) as Value;
    const why = [
      Object.is(value, kept) ? '' : MASKED_NOTE,
      redactText(
        opening ? fitFeedback(opening, findings, MAX_FEEDBACK_BYTES).text : formatReport({ findings }),
        tools.redact,
      ),
      ...skipLines(entry.skips ?? []),
    ]
      .filter(Boolean)
      .join('\n');
    return { kind: 'allow', ...(Object.is(value, given) ? {} : { value }), ...(why ? { why } : {}) };
  }

  /** Denies for the entry's reason, or else for the errors among its findings. */
  function decide<Value>(entry: GuardEntry, given?: Value): Api.Decision<Value> {
    const { findings = [], reason = findings.some(isError) ? formatReport({ findings }) : undefined } = entry;
    if (reason === undefined) return allow(entry, given);
    trace({ ...entry, reason, decision: 'deny' }, tools.redact);
    return { kind: 'deny', reason, ...(entry.question ? { ask: true } : {}) };
  }

  reset();
  return {
    input(path, value) {
      const textOf = (task: unknown): string => (typeof task === 'string' ? task : toJson(toData(task ?? null), ''));
      const { findings } = checker.checkText(path, textOf(value), { files: tasks });
      const decision = decide({ event: 'input', input: value, findings }, value);
      const text = textOf(redact(value, tools.redact));
      currentTurn().savePrompt(text, [rooted]);
      if (decision.kind === 'allow') tasks[resolve(checker.baseFor([path]), path)] = text;
      return decision;
    },

    turn: () =>
      decide({ event: 'turn', reason: budgetDenial(budget, { turns: ++modelTurns, seconds: session.seconds }) }),

    beforeTool(tool, args) {
      const call = { tool, input: toData(args), writes: writesOf(tool, args) };
      const files = call.writes.map((path) => resolve(checker.baseFor([]), path));
      for (const [file, confirm] of watches ? [] : keepBeforeWrite(currentTurn(), files)) announced.set(file, confirm);
      return decide({ event: 'beforeTool', ...call, ...currentTurn().beforeTool(call) });
    },

    afterTool(tool, args, result) {
      const writes = writesOf(tool, args).map((path) => resolve(checker.baseFor([]), path));
      const written = result instanceof Error ? [] : writes;
      for (const path of written) delete tasks[path];
      for (const path of writes) announced.get(path)?.();
      const [turn, input, kept] = [currentTurn(), toData(args), withoutPaths(result, tools.drop)];
      turn.recordWritten(written);
      const detected = watches && written.length === 0 ? detectChanges(turn, [rooted.root], MAIN_AGENT) : [];
      turn.saveCall(() => ({ tool, input, writes, ...resultOf(kept) }), [...written, ...detected]);
      // A call that failed may have written a part.
      const { findings } = turn.check([...new Set([...writes, ...detected])], 'write', 'write');
      const traced = process.env.CONTRACT_TRACE ? resultOf(kept) : undefined;
      return allow({ event: 'afterTool', tool, input, result: traced, findings }, result, kept);
    },

    output: (answer) => decide({ event: 'output', input: answer, ...currentTurn().checkAnswer({ answer }) }, answer),

    finish() {
      const turn = currentTurn();
      if (watches) detectChanges(turn, [rooted.root], MAIN_AGENT);
      const pending = Object.keys(session.pending.pendingAt({ agent: MAIN_AGENT, isFinal: true }));
      const { findings: inFiles, skips } = turn.check(pending, 'turn', 'finish');
      const findings = [...inFiles, ...findLoosening(turn, pending).findings];
      const entry = { event: 'finish', findings, skips };
      const ids = changesAlone(findings);
      if (!ids) return decide(entry);
      if (session.wasQuestioned(MAIN_AGENT, ids)) return allow({ ...entry, opening: LET_THROUGH });
      session.add({ kind: 'questioned', agent: MAIN_AGENT, ids });
      return decide({ ...entry, reason: `${formatReport({ findings })}\n${IF_MEANT}` });
    },
    reset,
  };
}
