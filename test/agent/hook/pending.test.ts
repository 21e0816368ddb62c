import { rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Agent, memo, NOTIFICATION, SUMS, sum, sumsProject, told } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const WHOLE = { 'out/a/sum.json': sum(42), 'out/a/memo.md': memo(42) };
const begin = (files, settings) => new Agent(sumsProject(files, settings)).begin();

describe('prompts', () => {
  test('one from the person keeps what is owed, and what they changed is theirs', () => {
    const agent = begin({ ...WHOLE, 'out/b/sum.json': sum(42), 'out/b/memo.md': memo(42) });
    agent.shell("sed -i 's/42/43/' out/a/memo.md");
    agent.project.write({ 'out/b/memo.md': memo(1) });
    expect(told(agent.begin().stop())).toEqual(['out/a/memo.md computed']);
  });

  test("after a task's notification, what changed is the agent's, and the count goes on", () => {
    const agent = begin(WHOLE, { hooks: { repairs: 1 } });
    expect(agent.stop(false, { running: ['shell'] })).toEqual({});
    agent.project.write({ 'out/a/memo.md': memo(1) });
    agent.prompt(NOTIFICATION);
    const { reason } = agent.stop();
    expect(reason).toContain('total is 1');
    for (const prompt of [reason, NOTIFICATION]) agent.prompt(prompt);
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('stopped with 1 error left') });
  });

  test("a subagent's prompt restarts nothing", () => {
    const agent = begin(WHOLE);
    agent.project.write({ 'out/a/memo.md': memo(1) });
    new Agent(agent.project, { agent_id: 'helper' }).prompt('Look around.');
    expect(told(agent.stop())).toEqual(['out/a/memo.md computed']);
  });

  test('for a client that tells of none, each stop that follows no hold starts the count again', () => {
    const agent = new Agent(sumsProject(WHOLE, { hooks: { repairs: 1 } }));
    for (const total of [1, 2]) {
      agent.write('out/a/memo.md', memo(total));
      expect([agent.stop().decision, agent.stop(true).decision]).toEqual(['block', undefined]);
    }
  });
});

test('a stop while a subagent runs is held for its own write errors only, and the rest waits', () => {
  const agent = begin({}, { answer: { sections: ['Verified'] } });
  const pause = () => agent.stop(false, { says: 'Waiting.', running: ['subagent'] });
  new Agent(agent.project, { agent_id: 'helper' }).write('out/h/sum.json', sum(7));
  agent.project.write({ 'out/s/sum.json': sum(8) });
  agent.write('out/p/sum.json', sum(9));
  expect(told(pause())).toEqual(['out/p/sum.json computed']);
  agent.write('out/p/sum.json', sum(42));
  expect(pause()).toEqual({});
  expect(told(agent.stop(false, { says: 'Done.' }))).toEqual([
    ...['out/h contains', 'out/h/sum.json computed', 'out/p contains', 'out/s contains', 'out/s/sum.json computed'],
    'answer sections',
  ]);
});

describe('the stop after a reminder', () => {
  test.each([
    { name: 'a question', stop: { says: 'Which market is this for?' }, isLetThrough: true },
    { name: 'a question in bold', stop: { says: '**哪个市场？** 🙂\n' }, isLetThrough: true },
    { name: 'a running task', stop: { says: 'Waiting.', running: ['shell'] }, isLetThrough: true },
    { name: 'a question that is not the end', stop: { says: 'Why? I am done.' }, isLetThrough: false },
    { name: 'a question after a change', writes: sum(42, { note: 1 }), stop: { says: 'Good?' }, isLetThrough: false },
    { name: 'a question with a wrong total', total: 7, stop: { says: 'Good?' }, isLetThrough: false },
  ])('$name', ({ total = 42, writes, stop, isLetThrough }) => {
    const agent = begin();
    agent.write('out/a/sum.json', sum(total));
    expect(agent.stop(false, stop).reason).toContain('Invent nothing');
    if (writes) agent.write('out/a/sum.json', writes);
    expect(agent.stop(true, stop)).toEqual(
      isLetThrough
        ? { systemMessage: expect.stringMatching(/is waiting.*memo.md is missing/s) }
        : { decision: 'block', reason: expect.not.stringContaining('Invent') },
    );
    expect(told(agent.begin().stop())).toContain('out/a contains');
  });
});

test('a limit goes to the person, and never to the agent', () => {
  const agent = begin({}, { files: { 'a.json': { required: ['id'] } }, limits: { data_mb: 0.0001 } });
  const notice = { systemMessage: expect.stringContaining('data_mb') };
  expect([
    agent.write('a.json', { id: 'x'.repeat(200) }),
    agent.write('a.json', { id: 'y'.repeat(200) }),
    agent.stop(),
  ]).toEqual([notice, {}, notice]);
});

describe('what is seen without the clock', () => {
  const reading = (path, more) => ({
    files: { 'a.json': { computed: { n: `read(${path}).n` } } },
    folders: {},
    ...more,
  });
  const N = { n: 1, name: 'rates' };
  test.each([
    {
      name: 'a folder moved over another',
      files: { ...WHOLE, 'next/a/sum.json': sum(7), 'next/a/memo.md': memo(7) },
      command: 'rm -r out; mv next out',
      finding: 'out/a/sum.json computed',
    },
    {
      name: 'a new link',
      files: { ...WHOLE, 'old/sum.json': sum(7), 'old/memo.md': memo(7) },
      command: 'ln -s ../old out/b',
      finding: 'out/b/sum.json computed',
    },
    {
      name: 'a dot-file',
      settings: reading("'.rates.json'"),
      files: { 'a.json': N, '.rates.json': N },
      command: 'sed -i s/1/2/ .rates.json',
    },
    {
      name: 'an ignored file',
      settings: reading("'/build/rates.json'", { ignore: ['build'] }),
      files: { 'a.json': N, 'build/rates.json': N },
      command: 'echo \'{"n": 2}\' > build/rates.json',
    },
    {
      name: 'a computed path',
      settings: reading("'/.data/' + name + '.json'"),
      files: { 'a.json': N, '.data/rates.json': N },
      command: 'echo \'{"n": 2}\' > .data/rates.json',
    },
    {
      name: 'a path that climbs',
      settings: reading("'../.x/rates.json'"),
      files: { 'p/a.json': N, '.x/rates.json': N },
      command: 'echo \'{"n": 2}\' > .x/rates.json',
      finding: 'p/a.json computed',
    },
    {
      name: 'a linked page in a dot-folder',
      settings: { files: { 'a.md': { links: true } }, folders: {} },
      files: { 'a.md': '![x](.assets/x.png)', '.assets/x.png': '' },
      command: 'rm .assets/x.png',
      finding: 'a.md links',
    },
  ])('$name', ({ settings, files, command, finding = 'a.json computed' }) => {
    const agent = begin(files, settings);
    // A first look, so that the second must see the change through the quick path.
    expect(agent.shell('true')).toEqual({});
    agent.shell(command);
    expect(told(agent.begin().stop())).toEqual([finding]);
  });

  test.each([-3600, 3600])('with a clock that is off by %i seconds', (seconds) => {
    const project = sumsProject({
      ...WHOLE,
      'out/old/sum.json': sum(7),
      '../clock.cjs': `const { now } = Date; Date.now = () => now() + ${seconds}e3;`,
    });
    utimesSync(project.path('out/old/sum.json'), 4e9, 4e9);
    const agent = new Agent(
      project,
      {},
      { env: { NODE_OPTIONS: `--require ${project.path('../clock.cjs')}` } },
    ).begin();
    project.write({ 'out/b/sum.json': sum(8), 'out/b/memo.md': memo(8) });
    expect(told(agent.stop())).toEqual(['out/b/sum.json computed']);
  });

  test('an old file that a new rule brings into sight is no change', () => {
    const agent = begin({ 'notes/a.json': {} });
    agent.write('contract.json', { ...SUMS, files: { 'notes/*.json': { required: ['id'] } } });
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('review contract.json') });
  });
});

test('lost state gives one notice, and a hold whose count is lost is not repeated', () => {
  const agent = begin(WHOLE, { answer: { sections: ['Verified'] } });
  const lose = () => rmSync(agent.project.path('../home/.cache/contract-check/state-3'), { recursive: true });
  lose();
  expect([agent.shell('true'), agent.shell('true')]).toEqual([
    { systemMessage: expect.stringContaining('no record') },
    {},
  ]);
  expect(agent.stop(false, { says: 'Done.' }).decision).toBe('block');
  lose();
  expect(agent.stop(true, { says: 'Done.' })).toEqual({
    systemMessage: expect.stringContaining('"Verified" is missing'),
  });
});

describe('hooks.protect', () => {
  const FILES = {
    'contract.json': { contract: 1, extends: ['../base.json'], hooks: { protect: true } },
    '../base.json': { 'a.json': { schema: 'a.schema.json' } },
    '../a.schema.json': { required: ['id'] },
    'fixtures/one/a.json': { id: 1 },
  };
  test.each([
    { command: 'echo {} > contract.json', says: 'restore contract.json' },
    { command: 'rm contract.json', says: 'restore contract.json' },
    { command: 'sed -i s/a.json/b.json/ ../base.json', says: 'restore ../base.json' },
    { command: 'echo {} > ../a.schema.json', says: 'restore ../a.schema.json' },
    { command: 'rm -r fixtures', says: 'restore fixtures/one/a.json' },
    {
      command: `echo '{"version": 1, "findings": {}}' > contract-baseline.json`,
      says: 'remove contract-baseline.json',
      undo: 'rm contract-baseline.json',
    },
    { command: `mkdir p; echo '{"contract": 1}' > p/contract.json`, says: 'remove p/contract.json', undo: 'rm -r p' },
  ])('holds the stop after $command, across a prompt, until it is undone', ({ command, says, undo = 'true' }) => {
    const agent = new Agent(new Project(FILES)).begin();
    agent.shell(command);
    agent.prompt('And be brief.');
    for (const isRepeat of [false, true]) expect(agent.stop(isRepeat, { says: 'May I?' }).reason).toContain(says);
    agent.project.write(FILES).sh(undo);
    expect(agent.stop(true).decision).toBeUndefined();
  });

  test("leaves the person's own edits between turns alone", () => {
    const agent = new Agent(new Project(FILES)).begin();
    agent.project.write({ '../a.schema.json': { required: ['name'] } });
    expect(agent.begin().stop()).toEqual({});
  });
});

describe('above several contracts', () => {
  const RULES = { contract: 1, files: { 'out/*.json': { required: ['id'] } } };
  const packages = () =>
    new Project({
      'packages/a/contract.json': RULES,
      'packages/b/contract.json': RULES,
      'packages/b/out/old.json': {},
    });

  test('the brief has them all', () => {
    const { additionalContext } = new Agent(packages()).send({ hook_event_name: 'SessionStart' }).hookSpecificOutput;
    expect(additionalContext.match(/^## .*/gm)).toEqual([
      '## Output contract for `packages/a`',
      '## Output contract for `packages/b`',
    ]);
  });

  test('a shell write into any is seen, wherever the agent stands', () => {
    const agent = new Agent(packages()).begin();
    agent.fields.cwd = agent.project.path('packages/a');
    expect(told(agent.shell('echo {} > packages/b/out/new.json'))).toEqual(['../b/out/new.json required']);
  });

  test('a package that is made in the turn is seen at the stop', () => {
    const agent = new Agent(packages()).begin();
    agent.shell('mkdir -p packages/c/out; cp packages/a/contract.json packages/c; echo {} > packages/c/out/x.json');
    expect(told(agent.stop())).toEqual(['packages/c/out/x.json required']);
  });

  test('a damaged baseline costs only its own files', () => {
    const agent = new Agent(packages().write({ 'packages/a/contract-baseline.json': '<<<<<<<' })).begin();
    const reply = agent.shell('mkdir packages/a/out; echo {} | tee packages/a/out/x.json > packages/b/out/x.json');
    expect([told(reply), reply.systemMessage]).toEqual([
      ['packages/b/out/x.json required'],
      expect.stringContaining('the baseline has a mistake'),
    ]);
  });
});
