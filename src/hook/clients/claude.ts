import { type Client, textAt } from '../client.js';

const FILE_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];

export const claude: Client = {
  name: 'claude',
  title: 'Claude Code',
  settingsFile: '.claude/settings.json',
  events: {
    SessionStart: 'session start',
    SubagentStart: 'subagent start',
    UserPromptSubmit: 'turn start',
    PostToolUse: 'after tool',
    // A shell command that fails may have written files all the same.
    PostToolUseFailure: 'after tool',
    Stop: 'stop',
    SubagentStop: 'subagent stop',
  },
  timeoutUnits: 1,
  rootVariable: 'CLAUDE_PROJECT_DIR',
  writingTools: ['Write', 'Edit', 'Bash'],
  readOnlyTools: ['Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'TodoWrite'],
  nextSteps: ['Start Claude Code at the root: in a subfolder it does not load these settings.'],
  writtenPaths(payload) {
    const path = textAt(payload, 'tool_input', 'file_path') ?? textAt(payload, 'tool_input', 'notebook_path');
    const isWrite = FILE_TOOLS.includes(textAt(payload, 'tool_name') ?? 'Write');
    return path && isWrite && textAt(payload, 'hook_event_name') !== 'PostToolUseFailure' ? [path] : undefined;
  },
  sampleWrite: (file) => ({ tool_name: 'Write', tool_input: { file_path: file } }),
};
