import type { EventKind } from '../../clients/client.js';
import type { Call, StreamReader } from '../../clients/evidence.js';
import { CLIENTS } from '../../clients/index.js';
import { type Data, memberAt, textAt } from '../../model/data.js';

/** The events of the library's guard. Those of the clients are in their own files. */
const GUARD_EVENTS: Readonly<Record<string, EventKind>> = {
  beforeTool: 'before tool',
  afterTool: 'after tool',
  output: 'stop',
};

function kindOf(line: Data): EventKind | undefined {
  const event = textAt(line, 'event') ?? '';
  return [GUARD_EVENTS, ...CLIENTS.map(({ events }) => events)].find((events) => Object.hasOwn(events, event))?.[event];
}

/** The lines that hooks or a guard wrote to CONTRACT_TRACE. */
export const readTrace: StreamReader = (lines) => {
  if (!lines.some((line) => textAt(line, 'event') ?? textAt(line, 'tool'))) return undefined;
  const calls: Call[] = [];
  // A call may be logged before it runs, after, or both.
  const running: string[] = [];
  for (const line of lines) {
    const tool = textAt(line, 'tool');
    if (tool === undefined) continue;
    const isAfter = kindOf(line) === 'after tool';
    const denied = !isAfter && textAt(line, 'decision') === 'deny';
    if (isAfter && running.includes(tool)) running.splice(running.indexOf(tool), 1);
    else calls.push({ tool, input: memberAt(line, 'input'), denied });
    if (!isAfter && !denied) running.push(tool);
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
