import { type Client, textAt } from '../client.js';

const PATCHED_PATH = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+?)\s*$/gm;

export const codex: Client = {
  name: 'codex',
  title: 'Codex',
  settingsFile: '.codex/hooks.json',
  events: { SessionStart: 'session start', UserPromptSubmit: 'turn start', PostToolUse: 'after tool', Stop: 'stop' },
  timeoutUnits: 1,
  writingTools: ['apply_patch', 'Bash'],
  readOnlyTools: ['update_plan', 'view_image', 'web_search'],
  nextSteps: ['In Codex, trust this project and approve each hook. It skips unapproved hooks without a word.'],
  writtenPaths(payload) {
    const hasFailed = /^Exit code: [1-9]/.test(textAt(payload, 'tool_response') ?? '');
    if (textAt(payload, 'tool_name') !== 'apply_patch' || hasFailed) return undefined;
    const paths = Array.from(
      textAt(payload, 'tool_input', 'command')?.matchAll(PATCHED_PATH) ?? [],
      ([, path = '']) => path,
    );
    return paths.length > 0 ? paths : undefined;
  },
  sampleWrite: (file) => ({
    tool_name: 'apply_patch',
    tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+{}\n*** End Patch\n` },
  }),
};
