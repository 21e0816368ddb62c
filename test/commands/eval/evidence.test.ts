import { expect, test } from 'vitest';
import { gatherEvidence } from '../../../src/commands/eval/evidence/gather.js';

const lines = (...events) =>
  events.map((event) => `${typeof event === 'string' ? event : JSON.stringify(event)}\n`).join('');
const brief = ({ calls, ...rest }) => ({
  ...rest,
  calls: calls?.map(({ tool, denied }) => (denied ? `no ${tool}` : tool)).join(),
});
const use = (id, name, input = {}) => ({
  type: 'assistant',
  message: { content: [{ type: 'tool_use', id, name, input }] },
});
const item = (type, fields) => ({ type: `item.${type}`, item: fields });
const traced = (event, tool, decision = 'allow', input = {}) => ({ event, tool, input, decision });
const said = (content) => ({ type: 'message', role: 'assistant', content, delta: true });

test.each([
  { name: 'nothing', stdout: '', trace: '', expected: {} },
  { name: 'plain text', stdout: 'Done.\n', trace: '', expected: { answer: 'Done.\n' } },
  {
    name: "JSON that is no client's",
    stdout: '{"type": "result", "score": 1}',
    trace: '',
    expected: { answer: '{"type": "result", "score": 1}' },
  },
  {
    name: 'Claude Code',
    stdout: lines('a warning', use('a', 'Read'), use('b', 'Bash'), {
      type: 'result',
      subtype: 'success',
      result: 'Done.',
      num_turns: 3,
      usage: { input_tokens: 2, output_tokens: 3 },
      permission_denials: [{ tool_use_id: 'b' }],
    }),
    trace: '',
    expected: { calls: 'Read,no Bash', answer: 'Done.', turns: 3, tokens: 5 },
  },
  {
    name: 'Claude Code, as one list',
    stdout: JSON.stringify([use('a', 'Read')], null, 2),
    trace: '',
    expected: { calls: 'Read' },
  },
  {
    name: 'Claude Code, cut off',
    stdout: `${lines(use('a', 'Read'))}{"type":"assis`,
    trace: '',
    expected: { calls: 'Read' },
  },
  {
    name: 'Codex',
    stdout: lines(
      { type: 'turn.started' },
      item('started', { id: '0', type: 'command_execution' }),
      item('completed', { id: '0', type: 'command_execution', status: 'declined' }),
      item('completed', { id: '1', type: 'file_change', changes: [] }),
      item('completed', { id: '2', type: 'mcp_tool_call', server: 'docs', tool: 'find' }),
      item('completed', { id: '3', type: 'agent_message', text: 'Done.' }),
      { type: 'turn.completed', usage: { input_tokens: 4, cached_input_tokens: 2, output_tokens: 1 } },
    ),
    trace: '',
    expected: { calls: 'no Bash,apply_patch,mcp__docs__find', answer: 'Done.', tokens: 5 },
  },
  {
    name: 'Codex, with a denial that only the trace shows',
    stdout: lines({ type: 'turn.started' }),
    trace: lines(traced('PreToolUse', 'Bash', 'deny')),
    expected: { calls: 'no Bash' },
  },
  {
    name: 'Gemini',
    stdout: lines(
      said('First.'),
      { type: 'tool_use', tool_name: 'glob', tool_id: 'a' },
      { type: 'tool_use', tool_name: 'replace', tool_id: 'b' },
      { type: 'tool_result', tool_id: 'b', error: { type: 'policy_violation' } },
      said('Do'),
      said('ne.'),
      { type: 'result', stats: { total_tokens: 7 } },
    ),
    trace: '',
    expected: { calls: 'glob,no replace', answer: 'Done.', tokens: 7 },
  },
  {
    name: 'a trace that tells calls twice',
    stdout: 'chatter',
    trace: lines(
      traced('PreToolUse', 'Read'),
      traced('PostToolUse', 'Read'),
      traced('PreToolUse', 'Bash', 'deny'),
      traced('PostToolUse', 'Write'),
      traced('Stop', null, 'allow', 'Done.'),
    ),
    expected: { calls: 'Read,no Bash,Write', answer: 'Done.' },
  },
  {
    name: "a guard's trace",
    stdout: '',
    trace: lines(
      traced('turn'),
      traced('beforeTool', 'search'),
      traced('afterTool', 'search'),
      traced('turn'),
      traced('turn', null, 'deny'),
      traced('output', null, 'allow', 'Done.'),
    ),
    expected: { calls: 'search', answer: 'Done.', turns: 2 },
  },
  {
    name: 'a denial that the stream shows as a call',
    stdout: lines(use('a', 'Bash', { command: 'rm' }), use('b', 'Bash')),
    trace: lines(traced('PreToolUse', 'Bash', 'deny', { command: 'rm' }), traced('PreToolUse', 'Bash')),
    expected: { calls: 'no Bash,Bash' },
  },
  {
    name: 'calls that only the trace shows',
    stdout: lines({ type: 'turn.started' }),
    trace: lines(traced('PreToolUse', 'Read'), traced('PreToolUse', 'WebFetch')),
    expected: { calls: 'Read,WebFetch' },
  },
  {
    name: 'a call that each alone shows',
    stdout: lines(use('a', 'Read'), use('b', 'Read')),
    trace: lines(traced('PreToolUse', 'WebFetch')),
    expected: { calls: 'Read,Read,WebFetch' },
  },
  {
    name: "a tool on the vendor's side",
    stdout: lines({ type: 'assistant', message: { content: [{ type: 'server_tool_use', name: 'web_fetch' }] } }),
    trace: '',
    expected: { calls: 'web_fetch' },
  },
  {
    name: 'a denial that both show',
    stdout: lines(use('a', 'Bash'), { type: 'result', subtype: 'success', permission_denials: [{ tool_use_id: 'a' }] }),
    trace: lines(traced('PreToolUse', 'Bash', 'deny')),
    expected: { calls: 'no Bash' },
  },
])('$name', ({ stdout, trace, expected }) => expect(brief(gatherEvidence(stdout, trace))).toEqual(expected));
