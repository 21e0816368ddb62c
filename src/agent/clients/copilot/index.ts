import { memberAt, textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import { claudeEvents } from '../events.js';
import { jsonLine } from '../output.js';
import { ifTextChanged, patchedPaths, writesByPath } from '../payload.js';
import { answerOf } from './answer.js';
import { copilotResult, translate } from './payload.js';
import { readCopilot } from './stream.js';

const writtenByPath = writesByPath(['Write', 'Edit']);

export const copilot: Client = {
  name: 'copilot',
  title: 'Copilot CLI',
  // A file called contract.json would be taken for a contract.
  settingsFile: '.github/hooks/contract-check.json',
  settings: {
    header: { version: 1 },
    hasGroups: false,
    loadsWholeFolder: true,
    commands: { bash: 'portable', powershell: 'portable' },
    timeoutKey: 'timeoutSec',
    timeoutUnits: 1,
  },
  events: claudeEvents(),
  rootVariable: 'COPILOT_PROJECT_DIR',
  writingTools: ['Write', 'Edit', 'Bash'],
  shellTools: ['Bash', 'bash', 'powershell'],
  retrievalTools: { read: ['Read'], fetch: ['WebFetch'], search: ['Glob', 'Grep', 'WebSearch'] },
  echoingTools: ['Agent', 'read_agent', 'write_agent', 'list_agents', 'sql'],
  blindSpots: 'instructions in its home or for particular paths, or how a background command ends',
  instructionFiles: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'],
  internalTools: ['read_bash', 'read_powershell'],
  readOnlyTools: ['Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch'],
  nextSteps: ['In Copilot CLI, trust this folder.'],
  // Claude Code sends no timestamp. VS Code does, but names a transcript in every event, Copilot CLI only at a stop.
  isSenderOf: (payload) =>
    memberAt(payload, 'timestamp') !== null &&
    (textAt(payload, 'transcript_path') === undefined || textAt(payload, 'stop_reason') !== undefined),
  translate,
  // A subagent fires Stop and then SubagentStop.
  shouldIgnore: (payload) =>
    textAt(payload, 'hook_event_name') === 'Stop' && textAt(payload, 'parent_agent_id') !== undefined,
  answerOf,
  hasFailed: (payload) => textAt(payload, 'hook_event_name') === 'PostToolUseFailure',
  resultOf: (payload) =>
    copilot.hasFailed(payload)
      ? { output: textAt(payload, 'error') ?? '', ok: false }
      : copilotResult(textAt(payload, 'tool_name') ?? '', textAt(payload, 'tool_result', 'text_result_for_llm') ?? ''),
  changedResultOf: (payload, change) =>
    ifTextChanged(textAt(payload, 'tool_result', 'text_result_for_llm') ?? '', copilot.resultOf(payload), change),
  pathsWrittenBy: (tool, input) =>
    tool === 'Edit' && textAt(input, 'path') === undefined ? patchedPaths(input) : writtenByPath(tool, input),
  outputFor: ({ context, replacement, block, denial, question, notice }) =>
    jsonLine({
      additionalContext: context,
      modifiedResult: replacement === undefined ? undefined : { resultType: 'success', textResultForLlm: replacement },
      decision: block && 'block',
      reason: block,
      permissionDecision: question ? 'ask' : denial && 'deny',
      permissionDecisionReason: question ?? denial,
      systemMessage: notice,
      // Copilot shows the user only progress lines, and ignores the other keys of such a line.
      ...(notice && !(context ?? replacement ?? block ?? denial) && { type: 'progress', message: notice }),
    }),
  canAsk: true,
  readStream: readCopilot,
  sampleWrite: (file) => ({ tool_name: 'Write', tool_input: { path: file } }),
};
