// Cursor cannot be run without an account, so this client follows Cursor's documentation.
import { type Data, type DataObject, memberAt, textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import { isErrorResult, listAt, outputOf, type ToolResult } from '../evidence.js';
import { answerFromKey, parseIfJson, writesByPath } from '../payload.js';

export const cursor: Client = {
  name: 'cursor',
  title: 'Cursor',
  settingsFile: '.cursor/hooks.json',
  settings: {
    header: { version: 1 },
    hasGroups: false,
    // Cursor allows a call if the hook fails, but blocks the call if the hook prints nothing and exits with 0.
    commands: { command: 'bare' },
    timeoutKey: 'timeout',
    timeoutUnits: 1,
    // The default is five reminders in a whole conversation. `hooks.repairs` is the limit instead.
    atStop: { loop_limit: null },
  },
  events: {
    sessionStart: 'session start',
    beforeSubmitPrompt: 'turn start',
    preToolUse: 'before tool',
    postToolUse: 'after tool',
    postToolUseFailure: 'after tool',
    afterAgentResponse: 'message',
    stop: 'stop',
  },
  rootVariable: 'CURSOR_PROJECT_DIR',
  writingTools: ['Write', 'Delete', 'Shell'],
  shellTools: ['Shell'],
  retrievalTools: { read: ['Read'], fetch: ['WebFetch'], search: ['Grep', 'WebSearch'] },
  echoingTools: ['Task'],
  blindSpots: 'the files that a prompt attaches outside its text, its rules, or the calls of a subagent',
  instructionFiles: ['AGENTS.md', 'CLAUDE.md', '.cursorrules'],
  internalTools: [],
  readOnlyTools: ['Read', 'Grep', 'WebFetch', 'WebSearch'],
  nextSteps: ['Open this folder in Cursor, and trust the workspace.'],
  isSenderOf: (payload) => ['cursor_version', 'workspace_roots'].some((key) => memberAt(payload, key) !== null),
  translate,
  // The user ended the turn, or the call never ran.
  shouldIgnore: (payload) =>
    ['aborted', 'error'].includes(textAt(payload, 'status') ?? '') ||
    textAt(payload, 'failure_type') === 'permission_denied',
  answerOf: answerFromKey('text'),
  hasFailed: (payload) => textAt(payload, 'hook_event_name') === 'postToolUseFailure',
  resultOf,
  pathsWrittenBy: writesByPath(['Write', 'Delete']),
  // Always prints an object, since Cursor blocks a tool whose hook prints nothing.
  outputFor: ({ context, block, denial, notice }, eventName) =>
    `${JSON.stringify({
      continue: eventName === 'beforeSubmitPrompt' || undefined,
      additional_context: context,
      followup_message: block,
      permission: denial && 'deny',
      agent_message: denial,
      user_message: denial ?? notice,
    })}\n`,
  sampleWrite: (file) => ({ tool_name: 'Write', tool_input: { file_path: file } }),
};

function translate(payload: Data): Data {
  const [workspace] = listAt(payload, 'workspace_roots');
  const folder = textAt(payload, 'cwd') || process.env.CURSOR_PROJECT_DIR || workspace;
  return {
    ...(payload as DataObject),
    session_id: memberAt(payload, 'conversation_id') ?? memberAt(payload, 'session_id'),
    turn_id: memberAt(payload, 'generation_id'),
    // On Windows, a workspace comes as `/c:/project`.
    cwd: typeof folder === 'string' ? folder.replace(/^\/(?=[a-z]:)/i, '') : null,
    tool_input: parseIfJson(memberAt(payload, 'tool_input')),
    stop_hook_active: Number(memberAt(payload, 'loop_count')) > 0,
  };
}

function resultOf(payload: Data): ToolResult {
  if (cursor.hasFailed(payload)) return { output: textAt(payload, 'error_message') ?? '', ok: false };
  const [tool, result] = [textAt(payload, 'tool_name'), parseIfJson(memberAt(payload, 'tool_output'))];
  const texts = ['content', 'output', 'stdout', 'stderr'].flatMap((key) => textAt(result, key) ?? []);
  const output = texts.length > 0 ? texts.join('\n') : outputOf(result);
  const exitCode = memberAt(result, 'exitCode');
  if (tool === 'Shell') return { output, ok: exitCode === null ? null : exitCode === 0 };
  // Nothing promises that the hook gets the text that was read, and the agent must not be blamed for citing it.
  return { output, ok: !isErrorResult(result), isCut: cursor.readOnlyTools.includes(tool ?? '') && texts.length === 0 };
}
