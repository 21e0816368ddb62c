import { type Data, isObject, memberAt, textAt } from '../../../model/data.js';
import { type Call, type Evidence, listAt, ofType, outputOf, sumOf, type ToolResult } from '../evidence.js';

/** Reads `codex exec --json`, which omits calls that a hook denied and does not count turns. */
export function readCodex(events: readonly Data[]): Evidence | undefined {
  if (!events.some((event) => /^(?:thread|turn|item)\.(?:started|completed)$/.test(textAt(event, 'type') ?? '')))
    return undefined;
  // Each item is printed twice: when it starts, and when it ends.
  const printed = events.map((event) => memberAt(event, 'item')).filter(isObject);
  const items = [...new Map(printed.map((item) => [textAt(item, 'id') ?? item, item])).values()];
  const usages = ofType(events, 'turn.completed').map((event) => memberAt(event, 'usage'));
  return {
    calls: items.flatMap((item) => {
      const call = callOf(item);
      return call ? { ...call, ...resultOf(item), denied: textAt(item, 'status') === 'declined' } : [];
    }),
    error: textAt(ofType(events, 'turn.failed').at(-1), 'error', 'message'),
    answer: textAt(ofType(items, 'agent_message').at(-1), 'text'),
    tokens: sumOf(usages.flatMap((usage) => [memberAt(usage, 'input_tokens'), memberAt(usage, 'output_tokens')])),
  };
}

const PATCH_VERBS: Readonly<Record<string, string>> = { add: 'Add', delete: 'Delete' };

/** Uses the tool names and arguments of Codex's hooks, so that contracts and suites name a tool alike. */
function callOf(item: Data): Omit<Call, 'denied'> | undefined {
  switch (textAt(item, 'type')) {
    case 'command_execution':
      return { tool: 'Bash', input: { command: memberAt(item, 'command') } };
    case 'file_change': {
      const lines = listAt(item, 'changes').map(
        (change) => `*** ${PATCH_VERBS[textAt(change, 'kind') ?? ''] ?? 'Update'} File: ${textAt(change, 'path')}`,
      );
      return { tool: 'apply_patch', input: { command: lines.join('\n') } };
    }
    case 'mcp_tool_call':
      return { tool: `mcp__${textAt(item, 'server')}__${textAt(item, 'tool')}`, input: memberAt(item, 'arguments') };
    case 'collab_tool_call':
      return { tool: textAt(item, 'tool') ?? '', input: { prompt: memberAt(item, 'prompt') } };
    case 'web_search':
      return { tool: 'web_search', input: { query: memberAt(item, 'query') } };
    case 'todo_list':
      return { tool: 'update_plan', input: { plan: memberAt(item, 'items') } };
    default:
      return undefined;
  }
}

function resultOf(item: Data): ToolResult {
  const [status, exitCode] = [textAt(item, 'status'), memberAt(item, 'exit_code')];
  const output = outputOf(memberAt(item, 'aggregated_output') ?? memberAt(item, 'result'));
  return { output, ok: exitCode !== null ? exitCode === 0 : status === 'in_progress' ? null : status !== 'failed' };
}
