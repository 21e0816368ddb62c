import { resolve } from 'node:path';
import { isErrorResult, outputOf, type ToolResult } from '../agent/clients/evidence.js';
import { pathsWrittenBy } from '../agent/clients/index.js';
import { checkAnswer } from '../agent/guardrails/answer.js';
import { withoutPaths } from '../agent/guardrails/drop.js';
import { decideCall, whySpent } from '../agent/guardrails/tools.js';
import { mapTexts, redact, redactText } from '../agent/transcript/redact.js';
import { type TraceEntry, trace } from '../agent/transcript/trace.js';
import { type Step, transcriptOf } from '../agent/transcript/transcript.js';
import type * as Api from '../api.js';
import { disk } from '../files/disk.js';
import { overlay } from '../files/overlay.js';
import { pathWithin } from '../files/paths.js';
import type { FileSource } from '../files/source.js';
import { isError } from '../model/finding.js';
import { toJson } from '../model/json.js';
import type { PublicSkip } from '../model/skip.js';
import type { Transcript } from '../model/transcript.js';
import { skipLines } from '../report/skips.js';
import { elapsedMs } from '../util/clock.js';
import type { Checker } from './checker.js';
import { formatReport } from './feedback.js';
import { toData } from './to-data.js';

type Entry = Omit<TraceEntry, 'decision'> & { readonly skipped?: readonly PublicSkip[] | undefined };

const MASKED = "parts of it were masked, by the contract's redact";

function resultOf(result: unknown): ToolResult {
  if (result instanceof Error) return { output: result.message, ok: false };
  const data = toData(mapTexts(result ?? null, String));
  return { output: outputOf(data), ok: !isErrorResult(data) };
}

/** What a guard remembers of one request. */
class Request {
  readonly startedAt = elapsedMs();
  readonly spent = { toolCalls: 0, turns: 0 };
  readonly steps: Step[] = [];
  /** Absolute. */
  readonly written = new Set<string>();
  /** The tasks that were let in, by the absolute path that they stand for. */
  readonly inputs = new Map<string, Buffer>();

  get seconds(): number {
    return (elapsedMs() - this.startedAt) / 1000;
  }

  get source(): FileSource {
    return this.inputs.size > 0 ? overlay(disk, this.inputs) : disk;
  }
}

/** Its methods need no `this`, so that they can be handed to a framework one by one. */
export function createGuard(checker: Checker, options: Api.GuardOptions): Api.Guard {
  const { rooted } = checker;
  const { budget, tools, transcriptUse } = rooted.contract;
  let request = new Request();
  const writesOf = (name: string, args: unknown): readonly string[] =>
    options.writes?.(name, args) ?? pathsWrittenBy(name, toData(args)) ?? [];
  const keep = (step: Step): unknown => transcriptUse && request.steps.push(step);
  const transcript = (): Transcript | undefined => transcriptUse && transcriptOf(request.steps, checker.baseFor([]));
  const withInputs = (): Api.CheckOptions => ({ files: Object.fromEntries(request.inputs) });

  /** `given` is the caller's value, and `kept` what is left of it to be masked and handed on. */
  function allow<Value>(entry: Entry, given?: Value, kept: unknown = given): Api.Allowed<Value> {
    trace({ ...entry, decision: 'allow' }, tools.redact);
    const value = redact(kept, tools.redact) as Value;
    const why = [
      Object.is(value, kept) ? '' : MASKED,
      redactText(formatReport({ findings: entry.findings ?? [] }), tools.redact),
      ...skipLines(entry.skipped ?? []),
    ]
      .filter(Boolean)
      .join('\n');
    return { kind: 'allow', ...(Object.is(value, given) ? {} : { value }), ...(why ? { why } : {}) };
  }

  /** Denies for the entry's reason, or else for the errors among its findings. */
  function decide<Value>(entry: Entry, given?: Value): Api.Decision<Value> {
    const { findings = [], reason = findings.some(isError) ? formatReport({ findings }) : undefined } = entry;
    if (reason === undefined) return allow(entry, given);
    trace({ ...entry, reason, decision: 'deny' }, tools.redact);
    return { kind: 'deny', reason };
  }

  return {
    input(path, value) {
      const textOf = (task: unknown): string => (typeof task === 'string' ? task : toJson(toData(task ?? null), ''));
      const { findings } = checker.checkText(path, textOf(value), { ...withInputs(), allowEmpty: false });
      const decision = decide({ event: 'input', input: value, findings }, value);
      const text = textOf(redact(value, tools.redact));
      keep({ kind: 'prompt', text });
      if (decision.kind === 'allow') request.inputs.set(resolve(checker.baseFor([path]), path), Buffer.from(text));
      return decision;
    },
    turn: () =>
      decide({ event: 'turn', reason: whySpent(budget, { turns: ++request.spent.turns, seconds: request.seconds }) }),
    beforeTool(name, args) {
      const { spent, source, seconds } = request;
      const call = { tool: name, input: toData(args) };
      const decision = decideCall([rooted], {
        ...call,
        cwd: checker.baseFor([]),
        writes: writesOf(name, args),
        transcript: transcript(),
        source,
      });
      const reason = decision.reason ?? whySpent(budget, { toolCalls: ++spent.toolCalls, seconds });
      return decide({ event: 'beforeTool', ...call, findings: decision.findings, reason });
    },
    afterTool(name, args, result) {
      const paths = writesOf(name, args).map((path) => resolve(checker.baseFor([]), path));
      const own = paths.filter((path) => pathWithin(rooted.root, path) !== undefined);
      const [input, kept] = [toData(args), withoutPaths(result, tools.drop)];
      const given = transcriptUse || process.env.CONTRACT_TRACE ? resultOf(kept) : undefined;
      if (given)
        keep({
          kind: 'call',
          tool: name,
          input,
          writes: paths,
          ok: given.ok,
          output: redactText(given.output, tools.redact),
        });
      for (const path of result instanceof Error ? [] : own) {
        request.written.add(path);
        request.inputs.delete(path);
      }
      const files = own.filter((path) => disk.kindOf(path) === 'file');
      const findings =
        files.length > 0 ? checker.check(files, { ...withInputs(), stage: 'write' }, transcript()).findings : [];
      return allow({ event: 'afterTool', tool: name, input, result: given, findings }, result, kept);
    },
    output(text) {
      const skipped: PublicSkip[] = [];
      const onSkips = (skips: readonly PublicSkip[]): unknown => skipped.push(...skips);
      const findings = checkAnswer(rooted, text, { transcript: transcript(), source: request.source, onSkips });
      return decide({ event: 'output', input: text, findings, skipped }, text);
    },
    finish() {
      const { findings, skipped } = checker.checkFinished([...request.written], request.source, transcript());
      return decide({ event: 'finish', findings, skipped });
    },
    reset() {
      request = new Request();
    },
  };
}
