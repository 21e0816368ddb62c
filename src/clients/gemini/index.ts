import { textAt } from '../../model/data.js';
import type { Client } from '../client.js';
import { writesByPath } from '../client.js';
import { readGemini } from './stream.js';

export const gemini: Client = {
  name: 'gemini',
  title: 'Gemini CLI',
  settingsFile: '.gemini/settings.json',
  events: {
    SessionStart: 'session start',
    BeforeAgent: 'turn start',
    BeforeTool: 'before tool',
    AfterTool: 'after tool',
    AfterAgent: 'stop',
  },
  timeoutUnits: 1000,
  rootVariable: 'GEMINI_PROJECT_DIR',
  writingTools: ['write_file', 'replace', 'run_shell_command'],
  shellTools: ['run_shell_command'],
  plumbingTools: [],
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
  answerKey: 'prompt_response',
  answersAccumulate: true,
  denial: 'decision',
  hasFailed: (payload) =>
    (textAt(payload, 'tool_response', 'error', 'message') ?? textAt(payload, 'tool_response', 'error')) !== undefined,
  pathsWrittenBy: writesByPath(['write_file', 'replace']),
  readStream: readGemini,
  sampleWrite: (file) => ({ tool_name: 'write_file', tool_input: { file_path: file } }),
};
