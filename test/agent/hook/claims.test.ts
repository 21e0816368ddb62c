import { describe, expect, test } from 'vitest';
import { Agent, told } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const begin = (contract, files) =>
  new Agent(new Project({ 'contract.json': { contract: 1, ...contract }, ...files })).begin();
const after = (tool_name, tool_input, tool_response, more) => ({
  hook_event_name: 'PostToolUse',
  tool_name,
  tool_input,
  tool_response,
  ...more,
});
const bash = (command, response, more) => after('Bash', { command }, { stdout: '', stderr: '', ...response }, more);

/** What a stop leads to. */
function verdictOn(agent, says = 'Done.') {
  const { decision, systemMessage } = agent.stop(false, { says });
  return decision ?? (systemMessage ? 'warning' : 'pass');
}

describe('ran', () => {
  const RAN = { answer: { ran: ['npm test'] } };
  const ended = (status) =>
    `<task-notification>\n<tool-use-id>t1</tool-use-id>\n<status>${status}</status>\n</task-notification>`;

  test.each([
    [undefined, 'warning'],
    ['completed', 'pass'],
    ['failed', 'block'],
  ])('a command in the background that ends as %s gives a %s', (status, verdict) => {
    const agent = begin(RAN);
    agent.send(bash('npm test', { backgroundTaskId: 'b1' }, { tool_use_id: 't1' }));
    if (status) agent.prompt(ended(status));
    expect(verdictOn(agent)).toBe(verdict);
  });

  test('the count of failures is stored, and no other output', () => {
    const agent = begin(RAN);
    agent.send(bash('npm test | tail', { stdout: 'private words\n3 failed' }));
    expect(agent.stop(false, { says: 'Done.' }).reason).toContain('printed "3 failed"');
    expect(agent.project.sh('grep -rl private "$HOME/.cache/contract-check/state-3"').stdout).toBe('');
  });

  test('a saved output that is gone makes a miss a warning', () => {
    const agent = begin({ answer: { ran: [{ command: 'npm test', output: 'passed' }] } });
    agent.send(bash('npm test', { stdout: 'start', persistedOutputPath: agent.project.path('gone.txt') }));
    expect(verdictOn(agent)).toBe('warning');
  });

  test.each([
    [0, undefined],
    [1, 'block'],
  ])("Codex's transcript gives the exit status %i", (exit_code, decision) => {
    const agent = begin(RAN, { 'rollout.jsonl': JSON.stringify({ payload: { item: { id: 'e1', exit_code } } }) });
    const transcript_path = agent.project.path('rollout.jsonl');
    agent.send(after('Bash', { command: 'npm test' }, '', { tool_use_id: 'e1', transcript_path }), 'codex');
    expect(agent.stop(false, { says: 'Done.' })).toEqual(decision ? expect.objectContaining({ decision }) : {});
  });
});

describe('$seen', () => {
  const SEEN = { answer: { grounded: { figures: '$seen' } } };
  const FILES = {
    'CLAUDE.md': 'It is 48,317.',
    '.claude/commands/memo.md': 'It is 48,317.',
    '.claude/commands/live.md': 'It is !`cat price`.',
  };
  const asked = { questions: [{ question: 'Price? 91,555?' }], answers: { 'Price? 91,555?': '48,317' } };
  const prompt = (text) => ({ hook_event_name: 'UserPromptSubmit', prompt: text });

  test.each([
    ['instructions', { hook_event_name: 'InstructionsLoaded', file_path: 'CLAUDE.md' }, ['pass', 'block']],
    ['a slash command', prompt('/memo now'), ['pass', 'block']],
    ['an attached file', prompt('See @CLAUDE.md.'), ['pass', 'block']],
    ["the person's answer", after('AskUserQuestion', asked, asked), ['pass', 'block']],
    ['a diff', bash('diff a b', { stdout: '> 48317', returnCodeInterpretation: 'Files differ' }), ['pass', 'block']],
    ['a path, which is no command', prompt('/tmp/a is full.'), ['block', 'block']],
    ['a command that cannot be found', prompt('/plugin:memo'), ['warning', 'warning']],
    ['a command that runs a program', prompt('/live'), ['warning', 'warning']],
    ['a PDF', after('Read', { file_path: 'a.pdf' }, { type: 'pdf', file: { base64: 'JVBE' } }), ['warning', 'warning']],
    ['a screenshot', after('mcp__a__shot', {}, [{ type: 'image', source: {} }]), ['warning', 'warning']],
  ])('after %s, the true figure and an invented one', (_, event, verdicts) => {
    const agent = begin(SEEN, FILES);
    agent.send(event);
    expect(['It is 48,317.', 'It is 91,555.'].map((says) => verdictOn(agent, says))).toEqual(verdicts);
  });

  test('only a resumed session that the hook does not know is partial', () => {
    const known = begin(SEEN);
    const agents = [known, new Agent(known.project, { session_id: 'other' })];
    for (const agent of agents) agent.send({ hook_event_name: 'SessionStart', source: 'resume' });
    expect(agents.map((agent) => verdictOn(agent.begin(), 'It is 48,317.'))).toEqual(['block', 'warning']);
  });

  test('instructions that the agent wrote are no source', () => {
    const agent = begin(SEEN);
    agent.write('CLAUDE.md', 'It is 48,317.');
    agent.send({ hook_event_name: 'InstructionsLoaded', file_path: 'CLAUDE.md' });
    expect(told(agent.stop(false, { says: 'It is 48,317.' }))).toEqual(['answer grounded']);
  });
});

describe('redact and drop', () => {
  const TOOLS = { tools: { redact: ['/\\d{4} \\d{4}/'], drop: ['note'] } };
  const text = (data) => [{ type: 'text', text: JSON.stringify(data) }];

  test.each([
    [
      after('Read', {}, { type: 'text', file: { content: '1234 5678', numLines: 1 } }),
      { type: 'text', file: { content: '[redacted]', numLines: 1 } },
    ],
    [after('mcp__a__b', {}, text({ id: 1, note: 'x' })), text({ id: 1 })],
    [bash('ls', { stdout: 'nothing to hide' }), undefined],
  ])('replace the result of $tool_name where it must change', (event, replaced) => {
    expect(begin(TOOLS).send(event).hookSpecificOutput?.updatedToolOutput).toEqual(replaced);
  });

  test.each([
    ['Write', { file_path: 'card.txt', content: 'paid by [redacted]' }, 'deny'],
    ['Write', { file_path: 'card.txt', content: 'paid' }, 'deny'],
    ['Write', { file_path: 'card.txt', content: '' }, 'deny'],
    ['Write', { file_path: 'card.txt', content: 'by 0000 0000' }, 'deny'],
    ['Write', { file_path: 'card.txt', content: 'with 1234 5678' }, undefined],
    ['Write', { file_path: 'noted.json', content: '{"id": 2, "note": null}' }, 'deny'],
    ['Edit', { file_path: 'card.txt', old_string: 'by', new_string: 'by [redacted]' }, 'deny'],
    ['Edit', { file_path: 'card.txt', old_string: 'by', new_string: 'with' }, undefined],
    ['Write', { file_path: 'old.txt', content: 'paid' }, 'deny'],
    ['Write', { file_path: 'plain.txt', content: '[redacted]' }, undefined],
    ['Write', { file_path: 'new.json', content: '{}' }, undefined],
  ])('keep what they hid from being overwritten: %s %j', (tool_name, tool_input, decision) => {
    const agent = begin(TOOLS, { 'card.txt': 'by 1234 5678', 'noted.json': { id: 1, note: 'x' }, 'plain.txt': 'a' });
    agent.project.write({ 'old.txt': Buffer.from('café 1234 5678', 'latin1') });
    const reply = agent.send({ hook_event_name: 'PreToolUse', tool_name, tool_input });
    expect(reply.hookSpecificOutput?.permissionDecision).toBe(decision);
  });
});

test.each([
  ['plans/a.md', true],
  ['projects/-work-app/memory/MEMORY.md', true],
  ['projects/-work-other/memory/MEMORY.md', false],
  ['plans/../settings.json', false],
  ['projects/-work-app/one.jsonl', false],
])("under tools.write, Claude Code's %s may be written: %s", (file, isAllowed) => {
  const agent = begin({ tools: { write: ['out/**'] } });
  const own = `${agent.project.env.HOME}/.claude`;
  const event = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: `${own}/${file}` } };
  const reply = agent.send({ ...event, transcript_path: `${own}/projects/-work-app-web/one.jsonl` });
  expect(reply.hookSpecificOutput === undefined).toBe(isAllowed);
});
