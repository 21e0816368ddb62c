import { type Data, type DataObject, memberAt, textAt } from '../../../model/data.js';
import { MEDIA, type ToolResult } from '../evidence.js';
import { savedOutput } from '../named-files.js';
import { parseIfJson } from '../payload.js';

/** Copilot uses Claude Code's tool names in some events and its own in others. The checker uses Claude Code's. */
const CLAUDE_NAMES = new Map(
  Object.entries({
    bash: 'Bash',
    powershell: 'Bash',
    create: 'Write',
    edit: 'Edit',
    apply_patch: 'Edit',
    view: 'Read',
    glob: 'Glob',
    grep: 'Grep',
    rg: 'Grep',
    web_fetch: 'WebFetch',
    web_search: 'WebSearch',
    task: 'Agent',
  }),
);

/** An event in camel case has no name. The first of these keys that the event has identifies the event. */
const EVENT_BY_KEY = Object.entries({
  toolResult: 'PostToolUse',
  error: 'PostToolUseFailure',
  toolName: 'PreToolUse',
  stopReason: 'Stop',
  agentName: 'SubagentStart',
  prompt: 'UserPromptSubmit',
  source: 'SessionStart',
  sessionId: 'Other',
});

/** A patch comes as bare text, and rules on tools need an object. */
export function callFrom(name: string, args: Data): { tool: string; input: Data } {
  const input = parseIfJson(args);
  return { tool: CLAUDE_NAMES.get(name) ?? name, input: typeof input === 'string' ? { patch: input } : input };
}

export function translate(payload: Data): Data {
  const either = (snake: string, camel: string): Data => memberAt(payload, snake) ?? memberAt(payload, camel);
  const name = either('tool_name', 'toolName');
  const call = typeof name === 'string' ? callFrom(name, either('tool_input', 'toolArgs')) : undefined;
  return {
    ...(payload as DataObject),
    hook_event_name: textAt(payload, 'hook_event_name') ?? eventNameOf(payload) ?? null,
    // A subagent has a session of its own, but its work is part of its parent's turn.
    session_id: memberAt(payload, 'parent_agent_id') ?? either('session_id', 'sessionId'),
    transcript_path: either('transcript_path', 'transcriptPath'),
    ...(call && { tool_name: call.tool, tool_input: call.input }),
    tool_result: memberAt(payload, 'tool_result') ?? {
      text_result_for_llm: memberAt(payload, 'toolResult', 'textResultForLlm'),
    },
  };
}

function eventNameOf(payload: Data): string | undefined {
  const name = EVENT_BY_KEY.find(([key]) => memberAt(payload, key) !== null)?.[1];
  return name === 'Stop' && memberAt(payload, 'agentName') !== null ? 'SubagentStop' : name;
}

/** Copilot reports success for any command that ran, and puts the exit code on the last line. */
export function copilotResult(tool: string, text: string): ToolResult {
  const [footer = '', status] = (tool === 'Bash' && /\n?<[^<>\n]*exit code (-?\d+)>$/.exec(text.slice(-200))) || [];
  const shown = text.slice(0, text.length - footer.length);
  const isCut = text.startsWith('Output too large to read at once');
  const file = /^.*? Saved to: (.*copilot-tool-output-[\w-]+\.txt)\n/.exec(text)?.[1];
  const result = isCut ? savedOutput(file, shown) : { output: shown };
  if (tool === 'Bash') return { ...result, ok: status === undefined ? null : status === '0' };
  return { ...result, ok: true, ...(/^Viewed (?:image|PDF)\b/.test(text) && { hidden: MEDIA }) };
}
