import { resolve } from 'node:path';
import type * as Api from '../api.js';
import { isErrorResult, outputOf, type ToolResult } from '../clients/evidence.js';
import { pathsWrittenBy } from '../clients/index.js';
import { checkAnswer } from '../guard/answer.js';
import { mapTexts, redact, redactText } from '../guard/redact.js';
import { decideCall, whySpent } from '../guard/tools.js';
import { type TraceEntry, trace } from '../guard/trace.js';
import { type Step, transcriptOf } from '../guard/transcript.js';
import { elapsedMs } from '../model/clock.js';
import type { Data } from '../model/data.js';
import type { Finding } from '../model/finding.js';
import { isError } from '../model/finding.js';
import { toJson } from '../model/json.js';
import type { Transcript } from '../model/transcript.js';
import { disk } from '../sources/disk.js';
import { pathWithin } from '../sources/paths.js';
import type { Checker } from './checker.js';
import { formatReport } from './feedback.js';

const MASKED = "parts of it were masked, by the contract's redact";

function toData(value: unknown): Data {
  return JSON.parse(
    JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? String(each) : each)) ?? '{}',
  ) as Data;
}

function resultOf(result: unknown): ToolResult {
  if (result instanceof Error) return { output: result.message, ok: false };
  const data = toData(mapTexts(result ?? null, String));
  return { output: outputOf(data), ok: !isErrorResult(data) };
}

/** Its methods need no `this`, so that they can be handed to a framework one by one. */
export function createGuard(checker: Checker, options: Api.GuardOptions): Api.Guard {
  const { rooted } = checker;
  const { budget, tools, transcriptUse } = rooted.contract;
  const startedAt = elapsedMs();
  const spent = { toolCalls: 0, turns: 0 };
  const seconds = (): number => (elapsedMs() - startedAt) / 1000;
  const writesOf = (name: string, args: unknown): readonly string[] =>
    options.writes?.(name, args) ?? pathsWrittenBy(name, toData(args)) ?? [];

  const steps: Step[] = [];
  const keep = (step: Step): unknown => transcriptUse && steps.push(step);
  const transcript = (): Transcript | undefined => transcriptUse && transcriptOf(steps, checker.baseFor([]));

  /** `passing` is the value that is handed on if allowed. It is redacted first. */
  function decide<Value>(entry: Omit<TraceEntry, 'decision'>, passing?: Value): Api.Decision<Value> {
    const { reason, findings = [] } = entry;
    trace({ ...entry, decision: reason === undefined ? 'allow' : 'deny' }, tools.redact);
    if (reason !== undefined) return { kind: 'deny', reason };
    const value = redact(passing, tools.redact) as Value;
    const why = [Object.is(value, passing) ? '' : MASKED, redactText(formatReport({ findings }), tools.redact)]
      .filter(Boolean)
      .join('\n');
    return { kind: 'allow', ...(Object.is(value, passing) ? {} : { value }), ...(why ? { why } : {}) };
  }

  const reasonFor = (findings: readonly Finding[]): string | undefined =>
    findings.some(isError) ? formatReport({ findings }) : undefined;

  return {
    input(path, value) {
      const text = typeof value === 'string' ? value : toJson(toData(value ?? null), '');
      const { findings } = checker.checkGoverned(path, text, {});
      keep({ kind: 'prompt', text: redactText(text, tools.redact) });
      return decide({ event: 'input', input: value, findings, reason: reasonFor(findings) });
    },
    turn: () => decide({ event: 'turn', reason: whySpent(budget, { turns: ++spent.turns, seconds: seconds() }) }),
    beforeTool(name, args) {
      const writes = writesOf(name, args);
      const decision = decideCall([rooted], {
        tool: name,
        input: toData(args),
        cwd: checker.baseFor([]),
        writes,
        transcript: transcript(),
      });
      const reason = decision.reason ?? whySpent(budget, { toolCalls: ++spent.toolCalls, seconds: seconds() });
      return decide({ event: 'beforeTool', tool: name, input: toData(args), findings: decision.findings, reason });
    },
    afterTool(name, args, result) {
      const paths = writesOf(name, args).map((path) => resolve(checker.baseFor([]), path));
      const written = paths.filter(
        (path) => pathWithin(rooted.root, path) !== undefined && disk.kindOf(path) === 'file',
      );
      const [input, given] = [toData(args), transcriptUse || process.env.CONTRACT_TRACE ? resultOf(result) : undefined];
      if (given)
        keep({
          kind: 'call',
          tool: name,
          input,
          writes: paths,
          ok: given.ok,
          output: redactText(given.output, tools.redact),
        });
      const findings = written.length > 0 ? checker.check(written, { stage: 'write' }, transcript()).findings : [];
      return decide({ event: 'afterTool', tool: name, input, result: given, findings }, result);
    },
    output(text) {
      const findings = checkAnswer(rooted, text, transcript());
      return decide({ event: 'output', input: text, findings, reason: reasonFor(findings) }, text);
    },
  };
}
