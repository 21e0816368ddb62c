import { expect, test } from 'vitest';
import { gatherEvidence } from '../../src/eval/evidence/gather.js';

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

// biome-ignore format: one case a line
test.each([
  ['nothing', '', '', {}],
  ['plain text', 'Done.\n', '', { answer: 'Done.\n' }],
  ["JSON that is no client's", '{"type": "result", "score": 1}', '', { answer: '{"type": "result", "score": 1}' }],
  ['Claude Code', lines('a warning', use('a', 'Read'), use('b', 'Bash'), { type: 'result', subtype: 'success', result: 'Done.', num_turns: 3, usage: { input_tokens: 2, output_tokens: 3 }, permission_denials: [{ tool_use_id: 'b' }] }), '', { calls: 'Read,no Bash', answer: 'Done.', turns: 3, tokens: 5 }],
  ['Claude Code, as one list', JSON.stringify([use('a', 'Read')], null, 2), '', { calls: 'Read' }],
  ['Claude Code, cut off', `${lines(use('a', 'Read'))}{"type":"assis`, '', { calls: 'Read' }],
  ['Codex', lines({ type: 'turn.started' }, item('started', { id: '0', type: 'command_execution' }), item('completed', { id: '0', type: 'command_execution', status: 'declined' }), item('completed', { id: '1', type: 'file_change', changes: [] }), item('completed', { id: '2', type: 'mcp_tool_call', server: 'docs', tool: 'find' }), item('completed', { id: '3', type: 'agent_message', text: 'Done.' }), { type: 'turn.completed', usage: { input_tokens: 4, cached_input_tokens: 2, output_tokens: 1 } }), '', { calls: 'no Bash,apply_patch,mcp__docs__find', answer: 'Done.', tokens: 5 }],
  ['Codex, with a denial that only the trace shows', lines({ type: 'turn.started' }), lines(traced('PreToolUse', 'Bash', 'deny')), { calls: 'no Bash' }],
  ['Gemini', lines(said('First.'), { type: 'tool_use', tool_name: 'glob', tool_id: 'a' }, { type: 'tool_use', tool_name: 'replace', tool_id: 'b' }, { type: 'tool_result', tool_id: 'b', error: { type: 'policy_violation' } }, said('Do'), said('ne.'), { type: 'result', stats: { total_tokens: 7 } }), '', { calls: 'glob,no replace', answer: 'Done.', tokens: 7 }],
  ['a trace that tells calls twice', 'chatter', lines(traced('PreToolUse', 'Read'), traced('PostToolUse', 'Read'), traced('PreToolUse', 'Bash', 'deny'), traced('PostToolUse', 'Write'), traced('Stop', null, 'allow', 'Done.')), { calls: 'Read,no Bash,Write', answer: 'Done.' }],
  ["a guard's trace", '', lines(traced('turn'), traced('beforeTool', 'search'), traced('afterTool', 'search'), traced('turn'), traced('turn', null, 'deny'), traced('output', null, 'allow', 'Done.')), { calls: 'search', answer: 'Done.', turns: 2 }],
  ['a denial that the stream shows as a call', lines(use('a', 'Bash', { command: 'rm' }), use('b', 'Bash')), lines(traced('PreToolUse', 'Bash', 'deny', { command: 'rm' }), traced('PreToolUse', 'Bash')), { calls: 'no Bash,Bash' }],
  ['calls that only the trace shows', lines({ type: 'turn.started' }), lines(traced('PreToolUse', 'Read'), traced('PreToolUse', 'WebFetch')), { calls: 'Read,WebFetch' }],
  ['a call that each alone shows', lines(use('a', 'Read'), use('b', 'Read')), lines(traced('PreToolUse', 'WebFetch')), { calls: 'Read,Read,WebFetch' }],
  ["a tool on the vendor's side", lines({ type: 'assistant', message: { content: [{ type: 'server_tool_use', name: 'web_fetch' }] } }), '', { calls: 'web_fetch' }],
  ['a denial that both show', lines(use('a', 'Bash'), { type: 'result', subtype: 'success', permission_denials: [{ tool_use_id: 'a' }] }), lines(traced('PreToolUse', 'Bash', 'deny')), { calls: 'no Bash' }],
])('%s', (_, stdout, trace, expected) => expect(brief(gatherEvidence(stdout, trace))).toEqual(expected));
