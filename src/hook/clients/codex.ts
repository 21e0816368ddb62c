import { textAt } from '../../model/data.js';
import type { Client } from '../client.js';

export const codex: Client = {
  name: 'codex',
  title: 'Codex',
  settingsFile: '.codex/hooks.json',
  events: {
    SessionStart: 'session start',
    UserPromptSubmit: 'turn start',
    PreToolUse: 'before tool',
    PostToolUse: 'after tool',
    Stop: 'stop',
  },
  timeoutUnits: 1,
  writingTools: ['apply_patch', 'Bash'],
  readOnlyTools: ['update_plan', 'view_image', 'web_search'],
  nextSteps: ['In Codex, trust this project and approve each hook. It skips unapproved hooks without a word.'],
  answerKey: 'last_assistant_message',
  denial: 'permission',
  hasFailed: (payload) => /^Exit code: [1-9]/.test(textAt(payload, 'tool_response') ?? ''),
  sampleWrite: (file) => ({
    tool_name: 'apply_patch',
    tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+{}\n*** End Patch\n` },
  }),
};
