import { textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import { claudeEvents } from '../events.js';
import { claudeOutput } from '../output.js';
import { answerFromKey, writesByPath } from '../payload.js';
import { isOwnFile, shownAt, tasksEndedIn } from './context.js';
import { changedResultOf, resultOf } from './result.js';
import { readClaude } from './stream.js';

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  settingsFile: '.claude/settings.json',
  settings: {
    hasGroups: true,
    hasListMatchers: true,
    commands: { command: 'portable' },
    timeoutKey: 'timeout',
    timeoutUnits: 1,
  },
  events: { ...claudeEvents(), InstructionsLoaded: 'instructions' },
  rootVariable: 'CLAUDE_PROJECT_DIR',
  writingTools: ['Write', 'Edit', 'Bash'],
  shellTools: ['Bash', 'PowerShell', 'Monitor'],
  retrievalTools: { read: ['Read', 'NotebookRead'], fetch: ['WebFetch'], search: ['Glob', 'Grep', 'WebSearch'] },
  echoingTools: [
    'Agent',
    'Task',
    'TaskOutput',
    'SendMessage',
    'TodoWrite',
    'TaskGet',
    'TaskList',
    'ExitPlanMode',
    'Workflow',
  ],
  blindSpots: 'its system prompt, or what other hooks tell the agent',
  instructionFiles: [],
  subagentTasks: ['subagent', 'workflow'],
  internalTools: ['ToolSearch', 'StructuredOutput'],
  readOnlyTools: ['Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'TodoWrite'],
  nextSteps: ['Start Claude Code at the root: in a subfolder it does not load these settings.'],
  answerOf: answerFromKey('last_assistant_message'),
  answerTool: 'StructuredOutput',
  outputFor: claudeOutput,
  canAsk: true,
  hasFailed: (payload) => textAt(payload, 'hook_event_name') === 'PostToolUseFailure',
  resultOf,
  changedResultOf,
  shownAt,
  tasksEndedIn,
  isOwnFile,
  pathsWrittenBy: writesByPath(['Write', 'Edit', 'MultiEdit', 'NotebookEdit']),
  readStream: readClaude,
  sampleWrite: (file) => ({ tool_name: 'Write', tool_input: { file_path: file } }),
};
