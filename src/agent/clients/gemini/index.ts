import { type Data, memberAt, textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import { MEDIA, type ToolResult } from '../evidence.js';
import { claudeOutput, jsonLine, replacingReason } from '../output.js';
import { answerFromKey, ifTextChanged, writesByPath } from '../payload.js';
import { readGemini } from './stream.js';

const PLUMBING = ['complete_task', 'update_topic'];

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
  echoingTools: ['invoke_agent', 'codebase_investigator', 'generalist', 'write_todos', 'save_memory', ...PLUMBING],
  blindSpots: 'instructions in its home or in subfolders, or the text of a slash command',
  instructionFiles: ['GEMINI.md'],
  internalTools: PLUMBING,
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
  outputFor(message, eventName) {
    const reason = message.replacement === undefined ? message.denial : replacingReason(message);
    return reason
      ? jsonLine({ decision: 'deny', reason, systemMessage: message.notice })
      : claudeOutput({ ...message, context: message.context && comparisonsInWords(message.context) }, eventName);
  },
  // Run headless, it puts what hooks gave at the session's start before the prompt.
  promptOf: (payload) =>
    (textAt(payload, 'prompt') ?? '').replace(/^(?:\s*<hook_context>.*?<\/hook_context>)+\s*/s, ''),
  changedResultOf: (payload, change) => ifTextChanged(shownTextOf(payload), resultOf(payload), change),
  hasFailed: (payload) =>
    (textAt(payload, 'tool_response', 'error', 'message') ?? textAt(payload, 'tool_response', 'error')) !== undefined,
  resultOf,
  pathsWrittenBy: writesByPath(['write_file', 'replace']),
  readStream: readGemini,
  sampleWrite: (file) => ({ tool_name: 'write_file', tool_input: { file_path: file } }),
};

const IN_WORDS: Readonly<Record<string, string>> = {
  '<': 'is less than',
  '<=': 'is at most',
  '>': 'is more than',
  '>=': 'is at least',
  '=>': '→',
};

/** Gemini turns `<` and `>` in feedback into `&lt;` and `&gt;`. Quoted text is left as it is. */
function comparisonsInWords(text: string): string {
  const comparison = /"(?:\\.|[^"\\\n])*"| ?(=>|[<>]=|(?<= )[<>](?= )|(?<=[\w)\]])[<>](?=\d)) ?/g;
  return text.replace(comparison, (whole, sign: string | undefined) => (sign ? ` ${IN_WORDS[sign]} ` : whole));
}

function partsOf(payload: Data): Data[] {
  return [memberAt(payload, 'tool_response', 'llmContent')].flat();
}

function shownTextOf(payload: Data): string {
  return partsOf(payload)
    .map((part) =>
      typeof part === 'string'
        ? part
        : (textAt(part, 'text') ?? textAt(part, 'functionResponse', 'response', 'output') ?? ''),
    )
    .join('\n');
}

function resultOf(payload: Data): ToolResult {
  const text = shownTextOf(payload).replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, '');
  const hasFailed = gemini.hasFailed(payload);
  const hidden = partsOf(payload).some((part) => memberAt(part, 'inlineData') ?? memberAt(part, 'fileData'))
    ? MEDIA
    : undefined;
  if (textAt(payload, 'tool_name') !== 'run_shell_command') return { output: text, ok: !hasFailed, hidden };
  // Lines about the process follow the output. They include the exit code only if that is not 0.
  const [status = ''] =
    /(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*){0,5}$/.exec(text.slice(-2000)) ?? [];
  const output = text.slice(0, text.length - status.length).replace(/^Output: (?:\(empty\)$)?/, '');
  const wasCancelled = /^Command was (?:automatically )?cancelled/.test(text);
  if (hasFailed || wasCancelled || /^(?:Exit Code: -?[1-9]|Signal: (?!\(none\)))/m.test(status))
    return { output, ok: false };
  return { output, ok: memberAt(payload, 'tool_input', 'is_background') === true ? null : true };
}
