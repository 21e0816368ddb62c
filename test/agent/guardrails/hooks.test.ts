import { spawn } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { Agent, sum, sumsProject } from '../../support/hooks.js';
import { CLI } from '../../support/project.js';

const begin = (settings, files) => new Agent(sumsProject(files, settings)).begin();
const call = (tool_name, tool_input = {}) => ({ hook_event_name: 'PreToolUse', tool_name, tool_input });
const denialOf = (reply) => reply.hookSpecificOutput?.permissionDecisionReason;
const ask = (agent, tool, input) => denialOf(agent.send(call(tool, input)));
const stop = (agent, last_assistant_message, stop_hook_active = false) =>
  agent.send({ hook_event_name: 'Stop', last_assistant_message, stop_hook_active });

describe('tools.allow', () => {
  const tools = { allow: ['Read', 'mcp__docs__*', 'a.b'] };

  test.each(['Read', 'mcp__docs__search', 'a.b'])('%s gets no decision at all', (tool) => {
    expect(begin({ tools }).send(call(tool))).toEqual({});
  });

  test.each(['Bash', 'read', 'ReadMore', 'mcp__mail__send', 'axb'])('%s is denied', (tool) => {
    expect(ask(begin({ tools }), tool)).toContain(
      `"${tool}" is not an allowed tool. Use only Read, mcp__docs__* or a.b`,
    );
  });

  const reason = expect.stringContaining('not an allowed tool');
  const byPermission = {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
  test.each([
    { client: 'claude', hook_event_name: 'PreToolUse', expected: byPermission },
    { client: 'codex', hook_event_name: 'PreToolUse', expected: byPermission },
    { client: 'gemini', hook_event_name: 'BeforeTool', expected: { decision: 'deny', reason } },
  ])('$client is told in its own terms', ({ client, hook_event_name, expected }) => {
    expect(begin({ tools }).send({ ...call('Other'), hook_event_name }, client)).toEqual(expected);
  });
});

describe('tools.write', () => {
  function scoped() {
    const agent = begin({ tools: { write: ['out/**', '!out/published/**'] } }, { 'src/a.js': '', 'out/a/b.txt': '' });
    const links = { 'out/door': '../src', 'out/dangling.js': '../src/new.js', inward: 'out/a', 'out/loop': 'loop' };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, agent.project.path(path));
    return agent;
  }

  test.each([
    { path: 'out/new/file.txt', isAllowed: true },
    { path: 'out/.hidden', isAllowed: true },
    { path: 'src/../out/x.txt', isAllowed: true },
    { path: 'inward/x.txt', isAllowed: true },
    { path: 'out/loop', isAllowed: true },
    { path: 'src/a.js', isAllowed: false },
    { path: 'outside.txt', isAllowed: false },
    { path: 'out/published/x.txt', isAllowed: false },
    { path: 'out/../src/a.js', isAllowed: false },
    { path: 'out/door/a.js', isAllowed: false },
    { path: 'out/door/../x.txt', isAllowed: false },
    { path: 'out/dangling.js', isAllowed: false },
    { path: '../elsewhere/out/x.txt', isAllowed: false },
  ])('$path may be written: $isAllowed', ({ path, isAllowed }) => {
    const agent = scoped();
    for (const file_path of [path, `${agent.project.root}/${path}`])
      expect(ask(agent, 'Write', { file_path })).toEqual(
        isAllowed ? undefined : expect.stringContaining('write scope'),
      );
  });

  test('says where a link leads', () => {
    expect(ask(scoped(), 'Edit', { file_path: 'out/door/a.js' })).toContain('which leads to src/a.js');
  });

  test('does not limit reading', () => {
    expect(ask(scoped(), 'Read', { file_path: 'src/a.js' })).toBeUndefined();
  });

  test.each(['Add File: src/b.js', 'Delete File: src/b.js', 'Update File: out/a/b.txt\n*** Move to: src/b.js'])(
    'sees "%s" late in a patch',
    (line) => {
      const command = `*** Begin Patch\n*** Add File: out/ok.txt\n+x\n*** ${line}\n*** End Patch`;
      expect(denialOf(scoped().send(call('apply_patch', { command }), 'codex'))).toContain('src/b.js is outside');
    },
  );
});

describe('tools.rules', () => {
  const rules = [
    { when: "$tool == 'Bash'", assert: '!command.matches(/git\\s+push/)', message: 'Ask before pushing.' },
    { when: "$tool == 'pay'", ranges: { amount: { max: 100 } }, assert: 'amount / parts < 50' },
    { when: "$tool == 'note'", severity: 'warning', required: ['why'] },
    { when: "$tool == 'slow'", patterns: { text: '^(a+)+$' } },
  ];

  test.each([
    { tool: 'Bash', input: { command: 'git status' }, reason: undefined },
    { tool: 'Bash', input: { command: 'cd x && git  push' }, reason: /Ask before pushing/ },
    { tool: 'Read', input: { command: 'git push' }, reason: undefined },
    { tool: 'pay', input: { amount: 120, parts: 4 }, reason: /amount is 120; it must be at most 100/ },
    { tool: 'pay', input: { amount: 20 }, reason: /parts/ },
    { tool: 'note', input: {}, reason: undefined },
    { tool: 'slow', input: { text: `${'a'.repeat(60)}!` }, reason: /2 seconds/ },
  ])('$tool with $input', ({ tool, input, reason }) => {
    expect(ask(begin({ tools: { rules } }), tool, input)).toEqual(reason && expect.stringMatching(reason));
  });

  test('a contract that does not load denies nothing, and the person is told', () => {
    const agent = begin({ tools: { allow: [] } });
    agent.project.write({ 'contract.json': { contract: 1, tools: { allow: [], alow: [] } } });
    expect(agent.send(call('Bash'))).toEqual({ systemMessage: expect.stringContaining('alow') });
  });
});

describe('budget', () => {
  test('counts the calls that run, and starts anew with each turn', () => {
    const agent = begin({ budget: { tool_calls: 2 }, tools: { allow: ['Read'] } });
    expect(['Read', 'Bash', 'Read', 'Read'].map((tool) => ask(agent, tool))).toEqual([
      undefined,
      expect.stringContaining('not an allowed tool'),
      undefined,
      expect.stringMatching(/budget of 2 tool calls is spent.*say what is left/),
    ]);
    expect(ask(agent.begin(), 'Read')).toBeUndefined();
  });

  test('is shared with subagents, and not with other sessions', () => {
    const agent = begin({ budget: { tool_calls: 1 } });
    ask(agent, 'Read');
    expect(ask(new Agent(agent.project, { agent_id: 'helper' }), 'Read')).toContain('is spent');
    expect(ask(new Agent(agent.project, { session_id: 'two' }), 'Read')).toBeUndefined();
  });

  test('is exact under parallel calls', async () => {
    const { project } = begin({ budget: { tool_calls: 5 } });
    const replies = await Promise.all(
      Array.from({ length: 12 }, () => {
        const child = spawn(process.execPath, [CLI, 'hook', '--agent', 'claude'], { env: project.env });
        child.stdin.end(JSON.stringify({ ...call('Read'), session_id: 'one', cwd: project.root }));
        return text(child.stdout);
      }),
    );
    expect(replies.filter((reply) => reply.includes('is spent'))).toHaveLength(7);
  });

  test('runs out with time', () => {
    const agent = begin({ budget: { seconds: 1 } });
    agent.project.sh('sleep 1.1');
    expect(ask(agent, 'Read')).toContain('budget of 1 second is spent');
  });

  test('once spent, the agent is not held for files that it can no longer mend', () => {
    const agent = begin({ budget: { tool_calls: 1 } });
    ask(agent, 'Write');
    agent.write('out/a/sum.json', sum(7));
    ask(agent, 'Write');
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('total is 7') });
  });
});

describe('answer', () => {
  const answer = { sections: ['Changed', 'Verified'] };
  const [HALF, WHOLE] = ['## Changed\nA file.', '## Changed\nA file.\n## Verified\nThe tests.'];

  test('is sent back until it holds', () => {
    const agent = begin({ answer });
    expect(stop(agent, HALF)).toEqual({ decision: 'block', reason: expect.stringMatching(/again.*"Verified"/s) });
    expect(stop(agent, WHOLE, true)).toEqual({});
  });

  test('is let go after the last repair', () => {
    const agent = begin({ answer, hooks: { repairs: 1 } });
    stop(agent, HALF);
    expect(stop(agent, HALF, true)).toEqual({ systemMessage: expect.stringContaining('Verified') });
  });

  test("is not asked of a subagent, nor of a stop that doesn't carry it", () => {
    const agent = begin({ answer });
    expect(agent.send({ hook_event_name: 'SubagentStop', agent_id: 'a', last_assistant_message: HALF })).toEqual({});
    expect(agent.stop()).toEqual({});
  });

  test("only the new part of Gemini's is judged", () => {
    const agent = begin({ answer: { forbid: ['perhaps'] } });
    const send = (prompt_response, stop_hook_active) =>
      agent.send({ hook_event_name: 'AfterAgent', prompt_response, stop_hook_active }, 'gemini');
    expect(send('Done, perhaps.', false).decision).toBe('block');
    expect(send('Done, perhaps.\nDone.', true)).toEqual({});
  });
});

describe('the trace', () => {
  const CARD = '4000 1111 2222 3333';
  const tools = { redact: ['/\\d{4}( \\d{4}){3}/'], rules: [{ patterns: { command: '^ls' } }] };

  test('has a line for each decision, with secrets masked', () => {
    const project = sumsProject({}, { tools });
    const agent = new Agent(project, {}, { env: { CONTRACT_TRACE: project.path('logs/trace.jsonl') } }).begin();
    ask(agent, 'Bash', { command: 'ls' });
    // At some of these lengths, the message cuts the secret short.
    for (const length of [0, 40, 50, 60, 70]) ask(agent, 'Bash', { command: `${'x'.repeat(length)} ${CARD} and on` });
    agent.write('out/a/sum.json', sum(7));
    const written = project.read('logs/trace.jsonl');
    const lines = written.trim().split('\n').map(JSON.parse);
    expect(lines[0]).toEqual({
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      event: 'PreToolUse',
      tool: 'Bash',
      input: { command: 'ls' },
      decision: 'allow',
      reason: null,
      findings: [],
    });
    expect(lines[1]).toMatchObject({ decision: 'deny', input: { command: ' [redacted] and on' } });
    expect(lines.at(-1)).toMatchObject({ event: 'PostToolUse', findings: [{ code: 'computed' }] });
    expect(written).not.toContain('4000 ');
  });

  test('changes no decision if it cannot be written', () => {
    const project = sumsProject({}, { tools });
    const agent = new Agent(project, {}, { env: { CONTRACT_TRACE: project.root } }).begin();
    expect(agent.send(call('Bash', { command: 'rm x' }))).toMatchObject({
      hookSpecificOutput: { permissionDecision: 'deny' },
      systemMessage: expect.stringContaining('the trace is incomplete'),
    });
  });
});

test('the brief tells the limits up front', () => {
  const project = sumsProject(
    {},
    {
      tools: { allow: ['Read'], write: ['out/**'], rules: [{ assert: 'has(why)', message: 'Give a reason.' }] },
      budget: { tool_calls: 40, seconds: 600 },
      answer: { sections: ['Verified'] },
    },
  );
  const brief = new Agent(project).send({ hook_event_name: 'SessionStart' }).hookSpecificOutput.additionalContext;
  for (const part of ['`Read`', '`out/**`', 'Give a reason', '40 tool calls and 600 seconds', '"Verified"'])
    expect(brief).toContain(part);
});

test.each([
  { tool: 'Bash', input: { command: 'git push' }, isDenied: true },
  { tool: 'PowerShell', input: { command: 'git push' }, isDenied: true },
  { tool: 'run_shell_command', input: { command: 'git push' }, isDenied: true },
  { tool: 'Bash', input: { command: 'git status' }, isDenied: false },
  { tool: 'apply_patch', input: { command: '+git push' }, isDenied: false },
  { tool: 'ToolSearch', input: {}, isDenied: false },
  { tool: 'read_bash', input: {}, isDenied: false },
  { tool: 'WebFetch', input: {}, isDenied: true },
])('with a rule on the shell and an allow list, $tool on $input is denied: $isDenied', ({ tool, input, isDenied }) => {
  const tools = {
    allow: ['Bash', 'PowerShell', 'run_shell_command', 'apply_patch'],
    rules: [{ when: '$shell != null', assert: "!$shell.includes('git push')" }],
  };
  const reply = new Agent(sumsProject({}, { tools })).send({
    hook_event_name: 'PreToolUse',
    tool_name: tool,
    tool_input: input,
  });
  expect(reply.hookSpecificOutput?.permissionDecision === 'deny').toBe(isDenied);
});
