import { readBytes } from '../../files/save.js';
import { decode } from '../../formats/decode.js';
import { type Data, isEqual, memberAt, textAt } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { escapeControls } from '../../model/wording.js';
import { quietly, SetupError } from '../../util/errors.js';
import type { EventKind } from '../clients/client.js';
import type { Call, StreamReader, ToolResult } from '../clients/evidence.js';
import { outputOf } from '../clients/evidence.js';
import { CLIENTS } from '../clients/index.js';
import type { Step } from './transcript.js';

/** The events of the library's guard. Those of the clients are in their own files. */
const GUARD_EVENTS: Readonly<Record<string, EventKind>> = {
  input: 'turn start',
  beforeTool: 'before tool',
  afterTool: 'after tool',
  output: 'stop',
};

function kindOf(line: Data): EventKind | undefined {
  const event = textAt(line, 'event') ?? '';
  return [GUARD_EVENTS, ...CLIENTS.map(({ events }) => events)].find((events) => Object.hasOwn(events, event))?.[event];
}

function resultIn(line: Data): ToolResult | undefined {
  const [output, ok] = [memberAt(line, 'output'), memberAt(line, 'ok')];
  return output === null ? undefined : { output: outputOf(output), ok: typeof ok === 'boolean' ? ok : null };
}

/** The lines that hooks or a guard wrote to CONTRACT_TRACE. */
export const readTrace: StreamReader = (lines) => {
  if (!lines.some((line) => textAt(line, 'event') ?? textAt(line, 'tool'))) return undefined;
  const calls: Call[] = [];
  // A call may be logged before it runs, after, or both.
  const running = new Set<Call>();
  for (const line of lines) {
    const [tool, input] = [textAt(line, 'tool'), memberAt(line, 'input')];
    if (tool === undefined) continue;
    const isAfter = kindOf(line) === 'after tool';
    const denied = !isAfter && textAt(line, 'decision') === 'deny';
    const call: Call = { tool, input, denied, ...resultIn(line) };
    const alike = isAfter ? [...running].filter((each) => each.tool === tool) : [];
    const begun = alike.find((each) => isEqual(each.input, input)) ?? alike[0];
    if (begun && running.delete(begun)) calls[calls.indexOf(begun)] = call;
    else calls.push(call);
    if (!isAfter && !denied) running.add(call);
  }
  const turns = lines.filter((line) => textAt(line, 'event') === 'turn' && textAt(line, 'decision') === 'allow');
  return {
    calls,
    answer: textAt(
      lines.findLast((line) => kindOf(line) === 'stop'),
      'input',
    ),
    turns: turns.length || undefined,
  };
};

/** The prompts of a trace, and the calls that ran. A trace from before results were kept has gaps for them. */
export function stepsOfTrace(lines: readonly Data[]): Step[] {
  return lines.flatMap((line): Step[] => {
    const [kind, tool, input] = [kindOf(line), textAt(line, 'tool'), memberAt(line, 'input')];
    if (kind === 'turn start') return [{ kind: 'prompt', text: toText(input) }];
    if (tool === undefined || (kind !== 'after tool' && (kind !== undefined || memberAt(line, 'output') === null)))
      return [];
    return [{ kind: 'call', tool, input, ...(resultIn(line) ?? { output: '', ok: null, isCut: true }) }];
  });
}

/** Throws a SetupError if the file is no trace. `name` is what messages call it. */
export function loadTrace(file: string, name: string): Step[] {
  const [bytes, shown] = [readBytes(file), escapeControls(name)];
  if (!bytes) throw new SetupError(`${shown} does not exist`);
  const lines = (quietly(() => decode(bytes)) ?? '?').split('\n').flatMap((text, index) => {
    const line = quietly(() => JSON.parse(text) as Data);
    if (text.trim() === '') return [];
    if (textAt(line, 'event') ?? textAt(line, 'tool')) return [line as Data];
    throw new SetupError(
      `${shown}:${index + 1} is not a line of a trace; name a file that was written through CONTRACT_TRACE`,
    );
  });
  return stepsOfTrace(lines);
}
