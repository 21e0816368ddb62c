import type { Call, Evidence } from '../../../agent/clients/evidence.js';
import { CLIENTS } from '../../../agent/clients/index.js';
import { readTrace, stepsOfTrace } from '../../../agent/transcript/read-trace.js';
import type { TranscriptStep } from '../../../agent/transcript/transcript.js';
import { type Data, isEqual } from '../../../model/data.js';
import { tryParseJson } from '../../../model/json.js';
import { groupBy } from '../../../util/collections.js';

/** Output that is not a client's event stream is taken as the answer. */
export function gatherEvidence(stdout: string, trace: string): Evidence {
  const events = eventsIn(stdout);
  const streamed = CLIENTS.map(({ readStream }) => readStream?.(events)).find(Boolean);
  const traced = readTrace(eventsIn(trace));
  const printed = streamed || stdout.trim() === '' ? undefined : stdout;
  return {
    calls: streamed?.calls ? mergeCalls(streamed.calls, traced?.calls ?? []) : traced?.calls,
    answer: streamed?.answer ?? traced?.answer ?? printed,
    structuredAnswer: streamed?.structuredAnswer,
    turns: streamed?.turns ?? traced?.turns,
    tokens: streamed?.tokens,
    error: streamed?.error,
  };
}

/** Parses one JSON value, or one per line. Skips other lines, since clients print warnings there. */
function eventsIn(text: string): Data[] {
  const parse = (part: string): Data | undefined => (/^\s*[[{]/.test(part) ? tryParseJson(part) : undefined);
  const whole = parse(text);
  return whole === undefined ? text.split('\n').flatMap((line) => parse(line) ?? []) : [whole].flat();
}

/** The calls that appear in the stream or in the trace, in the order of whichever has more. */
function mergeCalls(streamed: readonly Call[], traced: readonly Call[]): Call[] {
  const calls = withDenials(streamed, traced);
  const [fuller, other] = traced.length > calls.length ? [traced, calls] : [calls, traced];
  const known = groupBy(fuller, ({ tool }) => tool);
  const extra = other.filter(({ tool }) => known.get(tool)?.pop() === undefined);
  return [...fuller, ...extra];
}

/** A stream may show a call that a hook denied as an ordinary one, or not at all. */
function withDenials(streamed: readonly Call[], traced: readonly Call[]): Call[] {
  const denials = traced.filter(({ denied }) => denied);
  const takeDenial = (isSame: (denial: Call) => boolean): boolean => {
    const index = denials.findIndex(isSame);
    return index >= 0 && denials.splice(index, 1).length > 0;
  };
  for (const { tool, denied } of streamed) if (denied) takeDenial((denial) => denial.tool === tool);
  // A call that was denied once and then allowed is in the trace twice, and only the surplus can be the denied one.
  const timesRun = (calls: readonly Call[], { tool }: Call): number =>
    calls.filter((call) => call.tool === tool && !call.denied).length;
  const calls = [...streamed];
  for (const [index, call] of calls.entries()) {
    if (call.denied || timesRun(calls, call) <= timesRun(traced, call)) continue;
    if (takeDenial((denial) => denial.tool === call.tool && isEqual(denial.input, call.input)))
      calls[index] = { ...call, denied: true };
  }
  return [...calls, ...denials];
}

/** Prefers the trace, which has more of each result than a stream, unless the trace lacks some calls. */
export function gatherSteps(prompt: string, { calls }: Evidence, trace: string): TranscriptStep[] | undefined {
  const traced = stepsOfTrace(eventsIn(trace)).filter(({ kind }) => kind === 'call');
  const streamed = calls
    ?.filter(({ denied }) => !denied)
    .map(
      ({ tool, input, output, ok = null }): TranscriptStep => ({
        kind: 'call',
        tool,
        input,
        output: output ?? '',
        ok,
        isCut: output === undefined,
      }),
    );
  const isStreamFuller =
    streamed && streamed.length > traced.length && calls?.some(({ output }) => output !== undefined);
  return streamed && [{ kind: 'prompt', text: prompt }, ...(isStreamFuller || traced.length === 0 ? streamed : traced)];
}
