import { type Data, memberAt, textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import type { ToolResult } from '../evidence.js';
import { claudeOutput, jsonLine } from '../output.js';
import { answerFromKey, writesByPath } from '../payload.js';
import { readGemini } from './stream.js';

export const gemini: Client = {
  name: 'gemini',
  title: 'Gemini CLI',
  settingsFile: '.gemini/settings.json',
  settings: { hasGroups: true, commands: { command: 'portable' }, timeoutKey: 'timeout', timeoutUnits: 1000 },
  events: {
    SessionStart: 'session start',
    BeforeAgent: 'turn start',
    BeforeTool: 'before tool',
    AfterTool: 'after tool',
    AfterAgent: 'stop',
  },
  rootVariable: 'GEMINI_PROJECT_DIR',
  writingTools: ['write_file', 'replace', 'run_shell_command'],
  shellTools: ['run_shell_command'],
  retrievalTools: {
    read: ['read_file', 'read_many_files'],
    fetch: ['web_fetch'],
    search: ['list_directory', 'glob', 'grep_search', 'google_web_search'],
  },
  echoingTools: ['invoke_agent', 'codebase_investigator', 'generalist', 'write_todos', 'save_memory'],
  blindSpots: 'its instruction files',
  internalTools: [],
  readOnlyTools: [
    'read_file',
    'read_many_files',
    'list_directory',
    'glob',
    'grep_search',
    'web_fetch',
    'google_web_search',
  ],
  nextSteps: [
    'In Gemini CLI, trust this folder.',
    'Start it at the root: in a subfolder it does not load these settings.',
  ],
  answerOf: answerFromKey('prompt_response'),
  answersAccumulate: true,
  outputFor: (message, eventName) =>
    message.denial
      ? jsonLine({ decision: 'deny', reason: message.denial, systemMessage: message.notice })
      : claudeOutput(message, eventName),
  hasFailed: (payload) =>
    (textAt(payload, 'tool_response', 'error', 'message') ?? textAt(payload, 'tool_response', 'error')) !== undefined,
  resultOf,
  pathsWrittenBy: writesByPath(['write_file', 'replace']),
  readStream: readGemini,
  sampleWrite: (file) => ({ tool_name: 'write_file', tool_input: { file_path: file } }),
};

function resultOf(payload: Data): ToolResult {
  const parts = [memberAt(payload, 'tool_response', 'llmContent')].flat();
  const text = parts
    .map((part) =>
      typeof part === 'string'
        ? part
        : (textAt(part, 'text') ?? textAt(part, 'functionResponse', 'response', 'output') ?? ''),
    )
    .join('\n')
    .replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, '');
  const hasFailed = gemini.hasFailed(payload);
  if (textAt(payload, 'tool_name') !== 'run_shell_command') return { output: text, ok: !hasFailed };
  // Lines about the process follow the output. They include the exit code only if that is not 0.
  const [status = ''] =
    /(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*){0,5}$/.exec(text.slice(-2000)) ?? [];
  const output = text.slice(0, text.length - status.length).replace(/^Output: (?:\(empty\)$)?/, '');
  if (hasFailed || /^(?:Exit Code: -?[1-9]|Signal: (?!\(none\)))/m.test(status)) return { output, ok: false };
  return { output, ok: memberAt(payload, 'tool_input', 'is_background') === true ? null : true };
}
