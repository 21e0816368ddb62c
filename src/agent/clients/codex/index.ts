import { memberAt, textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import { claudeEvents } from '../events.js';
import { outputOf } from '../evidence.js';
import { claudeOutput, replacingReason } from '../output.js';
import { answerFromKey, ifChanged, patchedPaths } from '../payload.js';
import { codexResult } from './result.js';
import { readCodex } from './stream.js';

export const codex: Client = {
  name: 'codex',
  title: 'Codex',
  settingsFile: '.codex/hooks.json',
  settings: {
    hasGroups: true,
    commands: { command: 'portable', commandWindows: 'bare' },
    timeoutKey: 'timeout',
    timeoutUnits: 1,
  },
  events: claudeEvents({ without: 'PostToolUseFailure' }),
  writingTools: ['apply_patch', 'Bash'],
  shellTools: ['Bash'],
  retrievalTools: { read: ['view_image'], fetch: [], search: ['web_search'] },
  echoingTools: ['spawn_agent', 'wait_agent', 'wait', 'send_input', 'send_message', 'close_agent', 'update_plan'],
  blindSpots:
    'its web search, its skills, instructions in its home, or a command that is still running when Codex moves on',
  instructionFiles: ['AGENTS.md', 'AGENTS.override.md'],
  internalTools: ['tool_search'],
  readOnlyTools: ['update_plan', 'view_image', 'web_search'],
  nextSteps: ['In Codex, trust this project and approve each hook. It skips unapproved hooks without a word.'],
  stepAfterChange: 'The hooks have changed. Codex skips a new or changed hook until you approve it again.',
  answerOf: answerFromKey('last_assistant_message'),
  outputFor: (message, eventName) =>
    claudeOutput(
      message.replacement === undefined ? message : { block: replacingReason(message), notice: message.notice },
      eventName,
    ),
  hasFailed: (payload) => /^Exit code: [1-9]/.test(textAt(payload, 'tool_response') ?? ''),
  resultOf: codexResult,
  // Replacing the result of a patch would abort the patches that follow it.
  changedResultOf: (payload, change) =>
    textAt(payload, 'tool_name') === 'apply_patch'
      ? undefined
      : ifChanged(outputOf(memberAt(payload, 'tool_response')), change),
  pathsWrittenBy: (tool, input) => (tool === 'apply_patch' ? patchedPaths(input) : undefined),
  readStream: readCodex,
  sampleWrite: (file) => ({
    tool_name: 'apply_patch',
    tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+{}\n*** End Patch\n` },
  }),
};
