// Copilot CLI and Cursor, under their own settings and under Claude Code's.

import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../../src/agent/clients/index.js';
import { Agent, memo, sum, sumsProject, WRITE_EVENTS } from '../../support/hooks.js';

const ANSWER = { answer: { sections: ['Verified'] } };
const PATCH = '*** Begin Patch\n*** Add File: out/a/sum.json\n+{}\n*** End Patch\n';

describe.each(['copilot', 'claude'])('Copilot CLI through --agent %s', (name) => {
  const TIME = '2030-01-01T00:00:00.000Z';
  function start(settings) {
    const project = sumsProject({ 'out/a/memo.md': memo(42) }, settings);
    const agent = new Agent(project, { timestamp: TIME }, { env: { COPILOT_PROJECT_DIR: project.root } });
    const send = (hook_event_name, fields) => agent.send({ hook_event_name, ...fields }, name);
    send('UserPromptSubmit', { prompt: 'Work.' });
    return { project, send };
  }
  const write = (project, total) =>
    WRITE_EVENTS.copilot(project.write({ 'out/a/sum.json': sum(total) }).path('out/a/sum.json'));

  test('gets the brief and feedback at the top level', () => {
    const { project, send } = start();
    expect(send('SessionStart')).toEqual({ additionalContext: expect.stringContaining('sum(parts)') });
    expect(send(undefined, { sessionId: 'one', agentName: 'task' }).additionalContext).toContain('sum(parts)');
    expect(send('PostToolUse', write(project, 7))).toEqual({
      additionalContext: expect.stringContaining('total is 7'),
    });
  });

  test('is understood in camel case too', () => {
    const { project, send } = start();
    write(project, 7);
    const event = { sessionId: 'one', toolName: 'apply_patch', toolArgs: PATCH, toolResult: { resultType: 'success' } };
    expect(send(undefined, event).additionalContext).toContain('The write succeeded');
  });

  test.each([
    { write: ['docs/**'], decision: 'deny' },
    { write: ['out/**'], decision: undefined },
  ])('holds a patch to the scope $write', ({ write: scope, decision }) => {
    const { send } = start({ tools: { write: scope, rules: [{ absent: ['force'] }] } });
    expect(send('PreToolUse', { tool_name: 'Edit', tool_input: PATCH }).permissionDecision).toBe(decision);
  });

  test("holds a subagent once, and its parent for the subagent's files", () => {
    const { project, send } = start();
    const helper = { session_id: 'two', agent_id: 'two', parent_agent_id: 'one' };
    send('PostToolUse', { ...write(project, 7), ...helper });
    expect(send('Stop', helper)).toEqual({});
    expect(send('SubagentStop', { ...helper, session_id: 'one' }).reason).toContain('reminder 1 of 3');
    expect(send('Stop').reason).toContain('total is 7');
  });

  test('counts its reminders through the prompts that they and background tasks make, then tells the person', () => {
    const { project, send } = start({ hooks: { repairs: 1 } });
    send('PostToolUse', write(project, 7));
    send('UserPromptSubmit', { prompt: send('Stop').reason });
    send('UserPromptSubmit', { prompt: '<system_notification>\nShell command ended.\n</system_notification>' });
    expect(send('Stop', { stop_hook_active: true })).toMatchObject({
      type: 'progress',
      message: expect.stringContaining('total is 7'),
    });
  });

  test.each([
    { name: 'a bad answer', content: 'Done.', time: Date.parse(TIME), decision: 'block' },
    { name: 'a good answer', content: '## Verified\nYes.', time: Date.parse(TIME), decision: undefined },
    { name: 'no answer from before this stop', content: 'Old.', time: 1, decision: undefined },
  ])('takes $name from the transcript', ({ content, time, decision }) => {
    const { project, send } = start(ANSWER);
    const lines = [
      { type: 'assistant.message', data: { content } },
      { type: 'assistant.message', data: { content: 'From a subagent.' }, agentId: 'two' },
      { type: 'hook.start', data: { hookType: 'agentStop', input: { timestamp: time } } },
    ];
    project.write({ '../events.jsonl': lines.map((line) => JSON.stringify(line)).join('\n') });
    expect(send('Stop', { stop_reason: 'end_turn', transcript_path: project.path('../events.jsonl') }).decision).toBe(
      decision,
    );
  });
});

describe.each(['cursor', 'claude'])('Cursor through --agent %s', (name) => {
  function start(settings) {
    const project = sumsProject({ 'out/a/memo.md': memo(42) }, settings);
    const fields = {
      session_id: undefined,
      cwd: '',
      conversation_id: 'c',
      generation_id: 'g',
      cursor_version: '3.0.0',
      workspace_roots: [project.root],
    };
    const agent = new Agent(project, fields, { cwd: '..' });
    const send = (hook_event_name, more) => agent.send({ hook_event_name, ...more }, name);
    expect(send('beforeSubmitPrompt', { prompt: 'Work.' })).toEqual({ continue: true });
    return { project, send };
  }
  const shell = (exitCode) => ({
    tool_name: 'Shell',
    tool_input: { command: 'npm test' },
    tool_output: JSON.stringify({ exitCode, stdout: '' }),
  });

  test('gets the brief, feedback and a reminder, but none when the person ended the turn', () => {
    const { project, send } = start();
    expect(send('sessionStart').additional_context).toContain('sum(parts)');
    project.write({ 'out/a/sum.json': sum(7) });
    expect(send('postToolUse', shell(0))).toEqual({ additional_context: expect.stringContaining('total is 7') });
    expect(send('stop', { status: 'aborted' })).toEqual({});
    expect(send('stop', { status: 'completed', loop_count: 0 })).toMatchObject({
      followup_message: expect.stringContaining('reminder 1 of 3'),
    });
  });

  test('has a deletion outside the write scope denied', () => {
    const { send } = start({ tools: { write: ['docs/**'] } });
    expect(send('preToolUse', { tool_name: 'Delete', tool_input: { file_path: 'out/a/memo.md' } })).toMatchObject({
      permission: 'deny',
      agent_message: expect.stringContaining('outside the write scope'),
    });
  });

  test('has the answer of this generation checked, against the commands that ran', () => {
    const { send } = start({ answer: { ran: [{ command: 'npm test' }] } });
    const stopAfter = (generation_id) => {
      send('afterAgentResponse', { text: 'Tests pass.', generation_id });
      return send('stop').followup_message;
    };
    send('postToolUse', shell(1));
    expect([stopAfter('earlier'), stopAfter('g')]).toEqual([undefined, expect.stringContaining('npm test')]);
    send('postToolUse', shell(0));
    expect(stopAfter('g')).toBeUndefined();
  });

  test.each([
    {
      name: 'an allowed call',
      input: '\ufeff{"hook_event_name":"preToolUse","cursor_version":"3","tool_name":"Shell"}',
    },
    { name: 'an unknown event', input: '{"hook_event_name":"beforeReadFile","cursor_version":"3"}' },
    { name: 'a damaged event', input: '{"hook_event_name":"preToo' },
  ])('gets an object with no decision for $name', ({ input }) => {
    const project = sumsProject({}, { budget: { tool_calls: 9 } });
    const { stdout } = project.run(['hook', '--agent', name], { input, env: { CURSOR_PROJECT_DIR: project.root } });
    const { user_message, ...rest } = JSON.parse(stdout);
    expect(rest).toEqual({});
  });
});

test.each(['copilot', 'cursor'])("Claude Code's hook leaves an event to the hook of %s, where there is one", (name) => {
  const project = sumsProject({ 'out/a/sum.json': sum(7) });
  const agent = new Agent(project, {}, { env: { [`${name.toUpperCase()}_PROJECT_DIR`]: project.root } });
  const hears = (sender, hook) =>
    JSON.stringify(agent.send(WRITE_EVENTS[sender](project.path('out/a/sum.json')), hook)).includes('total is 7');
  expect(hears(name, 'claude')).toBe(true);
  project.run(['install', name]);
  const { settingsFile } = CLIENTS.find((client) => client.name === name);
  project.write({ [settingsFile]: `\ufeff// Ours.\n${project.read(settingsFile)}` });
  project.sh('mv .github/hooks/contract-check.json .github/hooks/renamed.json');
  expect([hears(name, 'claude'), hears(name, name), hears('claude', 'claude')]).toEqual([false, true, true]);
});
