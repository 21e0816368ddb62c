import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { Agent, committed, git, memo, sum, sumsProject, told, WRITE_EVENTS } from '../../support/hooks.js';
import { CLI } from '../../support/project.js';

const WHOLE = { 'out/a/sum.json': sum(42), 'out/a/memo.md': memo(42) };
const begin = (files, settings) => new Agent(sumsProject(files, settings)).begin();

describe('at the start', () => {
  test.each(['SessionStart', 'SubagentStart'])('%s gets the brief, unless it is turned off', (hook_event_name) => {
    expect(new Agent(sumsProject()).send({ hook_event_name })).toEqual({
      hookSpecificOutput: {
        hookEventName: hook_event_name,
        additionalContext: expect.stringContaining('`total` equals `sum(parts)`'),
      },
    });
    expect(new Agent(sumsProject({}, { hooks: { brief: false } })).send({ hook_event_name })).toEqual({});
  });

  test('a session start in the middle of a turn forgets nothing', () => {
    const agent = begin();
    agent.write('out/a/sum.json', sum(42));
    agent.send({ hook_event_name: 'SessionStart', source: 'compact' });
    expect(told(agent.stop())).toEqual(['out/a contains']);
  });
});

describe('after a write', () => {
  test.each(['claude', 'codex', 'gemini'])('%s is told in its own terms', (client) => {
    const event = WRITE_EVENTS[client]('out/a/sum.json');
    expect(new Agent(sumsProject({ 'out/a/sum.json': sum(7) })).send(event, client)).toEqual({
      hookSpecificOutput: {
        hookEventName: event.hook_event_name,
        additionalContext: expect.stringMatching(
          /^The write succeeded.*\n- out\/a\/sum\.json:6: error: total is 7; it must be 42/,
        ),
      },
    });
  });

  test('a sibling is told only for the rules that read the file', () => {
    const agent = begin({ 'out/a/memo.md': memo(1, 'TODO'), 'out/b/memo.md': memo(1), 'out/b/sum.json': sum(42) });
    expect(told(agent.write('out/a/sum.json', sum(42)))).toEqual(['out/a/memo.md computed']);
  });

  test('a rule across files tells what the write caused, and no old fault beside it', () => {
    const folders = { '.': { each: "files('*.yaml')", required: ['name'], unique: ['id'] } };
    const agent = begin({ 'x.yaml': 'id: 1', 'y.yaml': 'id: 1', 'z.yaml': 'id: 2' }, { folders });
    expect(told(agent.write('a.yaml', '{ id: 2, name: a }'))).toEqual(['a.yaml unique']);
  });

  test('hooks.scope: folder tells the whole folder', () => {
    const agent = begin({ 'out/a/sum.json': sum(7), 'out/b/sum.json': sum(7) }, { hooks: { scope: 'folder' } });
    expect(told(agent.write('out/a/other.txt', ''))).toEqual(['out/a/sum.json computed']);
  });

  test('a warning is told once, and never holds the agent', () => {
    const agent = begin(WHOLE);
    expect(told(agent.write('out/a/sum.json', sum(42, { draft: 1 })))).toEqual(['out/a/sum.json absent']);
    expect(agent.write('out/a/sum.json', { draft: 2, ...sum(42) })).toEqual({});
    expect(agent.stop()).toEqual({});
  });

  test('fixtures, reads and failed writes are passed over', () => {
    const agent = begin({ 'out/a/sum.json': sum(7) }, { files: { 'sum.json': { required: ['none'] } } });
    const event = WRITE_EVENTS.claude('out/a/sum.json');
    expect(agent.write('fixtures/bad/sum.json', sum(7))).toEqual({});
    expect(agent.send({ ...event, tool_name: 'Read' })).toEqual({});
    expect(agent.send({ ...event, hook_event_name: 'PostToolUseFailure' })).toEqual({});
    expect(agent.send({ ...WRITE_EVENTS.codex('out/a/sum.json'), tool_response: 'Exit code: 1' }, 'codex')).toEqual({});
  });
});

describe('after a shell command', () => {
  test('what it changed is told once, and a file tool is not told again', () => {
    const agent = begin({ ...WHOLE, 'out/old/sum.json': sum(7) });
    agent.write('out/b/sum.json', sum(7));
    expect(told(agent.shell("sed -i 's/42/43/' out/a/memo.md"))).toEqual(['out/a/memo.md computed']);
    expect(agent.shell('true')).toEqual({});
  });

  test('files that arrive with old dates count', () => {
    const agent = begin({ 'drafts/c/sum.json': sum(7), 'drafts/d/sum.json': sum(8), 'out/.keep': '' });
    expect(told(agent.shell('mv drafts/c out/c; cp -rp drafts/d out/d'))).toEqual([
      'out/c/sum.json computed',
      'out/d/sum.json computed',
    ]);
  });

  test("what changed between turns is not the agent's doing", () => {
    const agent = begin(WHOLE);
    agent.project.write({ 'out/a/sum.json': sum(7) });
    expect([agent.begin().shell('true'), agent.stop()]).toEqual([{}, {}]);
  });

  test('a root that was met earlier in the turn is watched too', () => {
    const agent = begin({ 'p/contract.json': { 'n.json': { required: ['n'] } }, 'p/old/n.json': {} });
    agent.write('p/readme.txt', '');
    expect(told(agent.shell('echo {} > p/n.json'))).toEqual(['p/n.json required']);
  });

  test('a new worktree brings no old errors, and its own writes count', () => {
    const agent = new Agent(committed({ 'out/old/sum.json': sum(7) })).begin();
    git(agent.project, 'git worktree add -q ../tree');
    agent.fields.cwd = agent.project.path('../tree');
    expect(agent.shell('true')).toEqual({});
    expect(told(agent.shell("sed -i 's/42/43/' ../tree/out/a/memo.md"))).toEqual(['out/a/memo.md computed']);
    expect(agent.stop()).toMatchObject({ decision: 'block', reason: expect.not.stringContaining('old') });
  });
});

describe('what a shell command is seen to change', () => {
  const rate = { files: { 'bills/*.json': { computed: { vat: "read('/data/rates.json').vat" } } }, folders: {} };
  const walked = { files: {}, folders: { out: { each: "files('**/*.json')", required: ['id'] } } };
  const contained = { files: {}, folders: { out: { contains: ['deep/er/*.txt'] } } };
  test.each([
    {
      settings: rate,
      files: { 'data/rates.json': { vat: 1 }, 'bills/1.json': { vat: 1 } },
      command: 'sed -i s/1/2/ data/*',
      finding: 'bills/1.json computed',
    },
    {
      settings: walked,
      files: { 'out/x/1.json': { id: 1 } },
      command: 'echo {} > out/x/1.json',
      finding: 'out/x/1.json required',
    },
    {
      settings: contained,
      files: { 'out/deep/er/a.txt': '' },
      command: 'rm out/deep/er/a.txt',
      finding: 'out contains',
    },
    {
      settings: {},
      files: WHOLE,
      command: 'cp -p out/a/memo.md ../m; sed s/42/43/ ../m > out/a/memo.md; touch -r ../m out/a/memo.md',
      finding: 'out/a/memo.md computed',
    },
  ])('%#: a file that a rule only reads, or that keeps its date', ({ settings, files, command, finding }) => {
    const agent = begin(files, settings);
    agent.shell(command);
    expect(told(agent.stop())).toEqual([finding]);
  });

  test('a new mode or hard link is no write', () => {
    const agent = begin({ 'out/a/sum.json': sum(7) });
    expect([agent.shell('chmod +x contract.json; ln out/a/sum.json ../twin'), agent.stop()]).toEqual([{}, {}]);
  });

  test('the first command in a new worktree counts, and so does an edit to its contract', () => {
    const agent = new Agent(committed({ 'out/old/sum.json': sum(7) })).begin();
    git(agent.project, 'mkdir ../tree && git worktree add -q ../tree');
    agent.fields.cwd = agent.project.path('../tree');
    const reply = agent.shell("sed -i 's/42/43/' ../tree/out/a/memo.md; echo >> ../tree/contract.json");
    expect(told(reply)).toEqual(['out/a/memo.md computed']);
    expect(agent.stop().systemMessage).toContain('review contract.json');
  });

  test('a folder with two contracts costs only its own files', () => {
    const agent = new Agent(
      sumsProject({ ...WHOLE, 'out/b/contract.json': { 'x.json': {} }, 'out/b/contract.yaml': 'x.json: {}' }),
    );
    expect(agent.prompt('Work.').systemMessage).toContain('a folder takes one');
    expect(told(agent.shell("sed -i 's/42/43/' out/a/memo.md"))).toEqual(['out/a/memo.md computed']);
  });
});

test('a write through a link is checked once, by its real name', () => {
  const agent = begin(WHOLE);
  agent.project.sh('ln -s out/a latest; ln -s "a project" ../alias');
  expect(told(agent.write('latest/memo.md', memo(1)))).toEqual(['out/a/memo.md computed']);
  expect(told(agent.write('../alias/out/a/memo.md', memo(2)))).toEqual(['out/a/memo.md computed']);
  expect(told(agent.stop())).toEqual(['out/a/memo.md computed']);
});

test('a contract among ignored files counts only for an agent that works there', () => {
  const agent = begin({ 'samples/p/contract.json': { 'n.json': { required: ['n'] } } }, { ignore: ['samples'] });
  expect(agent.write('samples/p/n.json', {})).toEqual({});
  agent.fields.cwd = agent.project.path('samples/p');
  expect(told(agent.write('samples/p/n.json', {}))).toEqual(['n.json required']);
});

describe('at stop', () => {
  test('a warning of the finish stage goes to the person, once', () => {
    const agent = begin({}, { files: { 'a.json': { stage: 'finish', severity: 'warning', required: ['note'] } } });
    expect(agent.write('a.json', {})).toEqual({});
    expect([agent.stop(), agent.stop()]).toEqual([{ systemMessage: expect.stringContaining('note is missing') }, {}]);
  });

  test('the agent is held hooks.repairs times, then the person is told, and a prompt restarts the count', () => {
    const agent = begin({}, { hooks: { repairs: 2 } });
    agent.write('out/a/sum.json', sum(42));
    expect([agent.stop().decision, agent.stop(true).decision]).toEqual(['block', 'block']);
    expect(agent.stop(true)).toEqual({ systemMessage: expect.stringContaining('memo.md is missing') });
    expect(agent.begin().stop()).toEqual({});
    agent.write('out/a/sum.json', sum(42, { note: 1 }));
    expect(agent.stop().reason).toContain('reminder 1 of 2');
  });

  test('a repair releases it', () => {
    const agent = begin();
    agent.write('out/a/memo.md', memo(42));
    expect(told(agent.stop())).toEqual(['out/a contains']);
    agent.write('out/a/sum.json', sum(42));
    expect(agent.stop(true)).toEqual({});
  });

  test('a deletion counts, and so does a write that no hook saw', () => {
    const agent = begin({
      ...WHOLE,
      'out/b/sum.json': sum(42),
      'out/b/memo.md': memo(42),
      'out/gone/memo.md': memo(1),
    });
    agent.project.sh('rm -r out/a/memo.md out/gone');
    agent.project.write({ 'out/b/memo.md': memo(1) });
    expect(told(agent.stop())).toEqual(['out/a contains', 'out/b/memo.md computed']);
  });

  test('rules anywhere that read a changed file count', () => {
    const files = {
      'rates.json': { required: ['vat'] },
      'bills/*.json': { computed: { vat: "read('/rates.json').vat" }, required: ['old'] },
      '*.md': { links: true },
    };
    const agent = begin(
      { 'rates.json': { vat: 1 }, 'bills/1.json': { vat: 1 }, 'a.md': '[x](x.json) [y](long-gone.md)', 'x.json': {} },
      { files: { ...files, 'x.json': { types: { $: 'object' } } } },
    );
    expect(agent.write('rates.json', { vat: 2 })).toEqual({});
    agent.project.sh('rm x.json');
    expect(told(agent.stop())).toEqual(['a.md links', 'bills/1.json computed']);
  });

  test('a subagent answers for the write stage of its own files, and its parent for the rest', () => {
    const parent = begin();
    const helper = new Agent(parent.project, { agent_id: 'helper' });
    parent.write('out/p/sum.json', sum(7));
    helper.write('out/h/sum.json', sum(8));
    expect(told(helper.stop())).toEqual(['out/h/sum.json computed']);
    helper.write('out/h/sum.json', sum(42));
    expect(helper.stop(true)).toEqual({});
    expect(told(parent.stop())).toEqual(['out/h contains', 'out/p contains', 'out/p/sum.json computed']);
  });

  test('another conversation answers for nothing that it did not see happen', () => {
    const first = begin();
    first.write('out/a/sum.json', sum(7));
    expect(new Agent(first.project, { session_id: '../two' }).begin().stop()).toEqual({});
  });

  test.each([
    { command: 'echo >> contract.json', text: 'contract.json' },
    { command: 'rm fixtures/one/a', text: 'fixtures' },
    { command: 'rm -r fixtures', text: 'fixtures' },
    { command: `mkdir out; echo '{"contract": 1}' > out/contract.json`, text: 'out/contract.json' },
    { command: 'rm contract.json', text: 'now gone or broken' },
  ])('the person hears of $command', ({ command, text }) => {
    const agent = begin({ 'fixtures/one/a': '' });
    agent.shell(command);
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining(text) });
  });

  test('hooks that run side by side lose nothing', async () => {
    const agent = begin();
    const { project } = agent;
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    await Promise.all(
      names.map((name) => {
        const file = project.write({ [`out/${name}/sum.json`]: sum(7) }).path(`out/${name}/sum.json`);
        const child = spawn(process.execPath, [CLI, 'hook', '--agent', 'claude'], {
          env: project.env,
          stdio: ['pipe', 'ignore', 'inherit'],
        });
        child.stdin.end(
          JSON.stringify({ ...WRITE_EVENTS.claude(file), session_id: 'one', agent_id: 'helper', cwd: project.root }),
        );
        return once(child, 'exit');
      }),
    );
    expect(told(new Agent(project, { agent_id: 'helper' }).stop())).toEqual(
      names.map((name) => `out/${name}/sum.json computed`),
    );
  });
});

test('the classic hook uses stderr and exit 2, for errors after a write only', () => {
  const project = sumsProject({ 'out/a/sum.json': sum(7), 'out/b/sum.json': sum(42, { draft: 1 }) });
  const run = (file, more) =>
    project.run(['hook'], { input: JSON.stringify({ tool_input: { file_path: project.path(file) }, ...more }) });
  const silent = { status: 0, stdout: '', stderr: '' };
  expect(run('out/a/sum.json')).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('total is 7') });
  expect([run('out/b/sum.json'), run('other.txt'), run('out/a/sum.json', { hook_event_name: 'PreToolUse' })]).toEqual([
    silent,
    silent,
    silent,
  ]);
});
