import { readBytes } from '../../files/save.js';
import { decode } from '../../formats/decode.js';
import { type Data, isEqual, memberAt, textAt } from '../../model/data.js';
import { toText, tryParseJson } from '../../model/json.js';
import { escapeControls } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import type { EventKind } from '../clients/client.js';
import { kindOfEvent } from '../clients/events.js';
import { type Call, outputOf, type StreamReader, type ToolResult } from '../clients/evidence.js';
import { CLIENTS } from '../clients/index.js';
import type { TranscriptStep } from './transcript.js';

/** The events of the library's guard. */
const GUARD_EVENTS: Readonly<Record<string, EventKind>> = {
  input: 'turn start',
  beforeTool: 'before tool',
  afterTool: 'after tool',
  output: 'stop',
};
const WRITERS = [{ events: GUARD_EVENTS }, ...CLIENTS];

interface TraceLine {
  readonly event: string;
  readonly kind: EventKind | undefined;
  readonly tool: string | undefined;
  readonly input: Data;
  readonly decision: string | undefined;
  /** Set on every line after a tool. */
  readonly result: ToolResult | undefined;
}

function readLine(data: Data): TraceLine {
  const [event, output, ok] = [textAt(data, 'event') ?? '', memberAt(data, 'output'), memberAt(data, 'ok')];
  const partial = memberAt(data, 'partial') === true && { hidden: 'more than the trace has' };
  return migrateLine({
    event,
    kind: WRITERS.map((writer) => kindOfEvent(writer, event)).find(Boolean),
    tool: textAt(data, 'tool'),
    input: memberAt(data, 'input'),
    decision: textAt(data, 'decision'),
    result:
      output === null ? undefined : { output: outputOf(output), ok: typeof ok === 'boolean' ? ok : null, ...partial },
  });
}

/** A 0.1.0 trace has no results. A missing result counts as cut, so that no rule blames the agent for citing it. */
function migrateLine(line: TraceLine): TraceLine {
  return line.kind === 'after tool' && !line.result ? { ...line, result: { output: '', ok: null, isCut: true } } : line;
}

/** Reads the lines that hooks or a guard wrote to CONTRACT_TRACE. */
export const readTrace: StreamReader = (data) => {
  const lines = data.map(readLine);
  if (!lines.some(({ event, tool }) => event || tool)) return undefined;
  const calls: Call[] = [];
  // A call may be logged before it runs, after, or both.
  const running = new Set<Call>();
  for (const { kind, tool, input, decision, result } of lines) {
    if (tool === undefined) continue;
    const isAfter = kind === 'after tool';
    const denied = !isAfter && decision === 'deny';
    const call: Call = { tool, input, denied, ...(!result?.isCut && result) };
    const sameTool = isAfter ? [...running].filter((each) => each.tool === tool) : [];
    const started = sameTool.find((each) => isEqual(each.input, input)) ?? sameTool[0];
    if (started && running.delete(started)) calls[calls.indexOf(started)] = call;
    else calls.push(call);
    if (!isAfter && !denied) running.add(call);
  }
  return {
    calls,
    answer: textAt(lines.findLast(({ kind }) => kind === 'stop')?.input),
    turns: lines.filter(({ event, decision }) => event === 'turn' && decision === 'allow').length || undefined,
  };
};

/** The prompts of a trace, and the calls that ran. */
export function stepsOfTrace(data: readonly Data[]): TranscriptStep[] {
  return data.map(readLine).flatMap(({ kind, tool, input, result }): TranscriptStep[] => {
    if (kind === 'turn start') return [{ kind: 'prompt', text: toText(input) }];
    // An agent that writes the trace itself may name no event.
    const hasRun = kind === 'after tool' || kind === undefined;
    return hasRun && tool !== undefined && result ? [{ kind: 'call', tool, input, ...result }] : [];
  });
}

/** Throws a SetupError if the file is not a trace. Messages call the file `name`. */
export function loadTrace(file: string, name: string): TranscriptStep[] {
  const [bytes, shown] = [readBytes(file), escapeControls(name)];
  if (!bytes) throw new SetupError(`${shown} does not exist`);
  const lines = (orUndefined(() => decode(bytes)) ?? '?').split('\n').flatMap((text, index) => {
    const line = tryParseJson(text);
    if (text.trim() === '') return [];
    if (textAt(line, 'event') ?? textAt(line, 'tool')) return [line as Data];
    throw new SetupError(
      `${shown}:${index + 1} is not a line of a trace; name a file that was written through CONTRACT_TRACE`,
    );
  });
  return stepsOfTrace(lines);
}
