import { memberAt, textAt } from '../../../model/data.js';
import type { Client } from '../client.js';
import { claudeEvents } from '../events.js';
import { jsonLine } from '../output.js';
import { answerFromKey, ifChanged, patchedPaths } from '../payload.js';
import { opencodeResult } from './result.js';
import { readOpenCode } from './stream.js';

/** OpenCode runs no commands as hooks. Its events come from plugin.ts, which also reads the output. */
export const opencode: Client = {
  name: 'opencode',
  title: 'OpenCode',
  settingsFile: '.opencode/plugins/contract.js',
  events: claudeEvents({ without: 'PostToolUseFailure' }),
  rootVariable: 'OPENCODE_PROJECT_DIR',
  writingTools: ['write', 'edit', 'apply_patch', 'bash'],
  shellTools: ['bash'],
  retrievalTools: { read: ['read'], fetch: ['webfetch'], search: ['glob', 'grep', 'websearch'] },
  echoingTools: ['task', 'todowrite'],
  blindSpots: 'instructions in its home or named in its settings, or a call that ends in an error',
  instructionFiles: ['AGENTS.md', 'CLAUDE.md'],
  internalTools: [],
  readOnlyTools: ['read', 'glob', 'grep', 'webfetch', 'websearch', 'todowrite', 'skill'],
  nextSteps: ['Restart OpenCode, which loads its plugins when it starts.'],
  answerOf: answerFromKey('last_assistant_message'),
  hasFailed: () => false,
  resultOf: (payload) => opencodeResult(textAt(payload, 'tool_name') ?? '', memberAt(payload, 'tool_response')),
  changedResultOf(payload, change) {
    const result = memberAt(payload, 'tool_response');
    const changed = ifChanged(memberAt(result, 'output') ?? result, change);
    return typeof changed === 'string' ? { output: changed } : changed;
  },
  pathsWrittenBy(tool, input) {
    // Other programs have tools named `write` and `edit` too. Only `filePath` marks OpenCode's.
    const path = ['write', 'edit'].includes(tool) ? textAt(input, 'filePath') : undefined;
    return tool === 'apply_patch' ? patchedPaths(input) : path === undefined ? undefined : [path];
  },
  outputFor: jsonLine,
  readStream: readOpenCode,
  sampleWrite: (file) => ({ tool_name: 'write', tool_input: { filePath: file } }),
};
