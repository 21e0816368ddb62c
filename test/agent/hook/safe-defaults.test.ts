// Through the hook, nothing passes in silence, is spoilt, or is stored without need.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { contractWith } from '../../support/directives.js';
import { Agent, sum, told } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const begin = (contract, files, options) =>
  new Agent(new Project({ 'contract.json': { contract: 1, ...contract }, ...files }), {}, options).begin();
const SUM = { computed: { total: 'sum(parts)' } };

describe('skips', () => {
  const READS = { files: { '?.json': { computed: { n: "read('old.yaml').n" } } } };

  test('the person hears once a turn of those in changed files', () => {
    const agent = begin(READS, { 'old.yaml': '@', 'b.json': { n: 1 } });
    expect(agent.stop()).toEqual({});
    for (const n of [1, 2]) {
      agent.begin();
      expect(agent.write('a.json', { n })).toEqual({});
      expect(agent.stop()).toEqual({
        systemMessage: 'contract: some rules did not run.\nSkipped computed in a.json: old.yaml does not parse',
      });
      agent.write('a.json', { n: n + 5 });
      expect(agent.stop()).toEqual({});
    }
  });

  test('a broken file concerns a new one that `unique` compares with it', () => {
    const agent = begin(
      { folders: { out: { each: "files('*.json')", unique: ['id'] } } },
      { 'out/a.json': '{"id":1,' },
    );
    agent.write('out/b.json', { id: 1 });
    expect(agent.stop().systemMessage).toContain('Skipped unique in out/a.json');
  });

  test('a client that sends no prompts is told after the write, but not of what waits for the finish', () => {
    const agent = new Agent(new Project({ 'contract.json': { contract: 1, ...READS } }));
    expect(agent.write('a.json', { n: 1 })).toEqual({});
    agent.project.write({ 'old.yaml': '@' });
    expect(agent.write('a.json', { n: 2 }).systemMessage).toContain('old.yaml does not parse');
  });
});

describe('a background task', () => {
  const SUMS = { files: { '*.json': SUM } };

  test.each([
    ['that a stop tells of', (agent) => agent.stop(false, { running: ['shell'] })],
    [
      'that a call starts',
      (agent) =>
        agent.send({
          hook_event_name: 'PostToolUse',
          tool_name: 'Bash',
          tool_input: { command: 'job', run_in_background: true },
        }),
    ],
  ])('%s: what changes before the next prompt goes to the person', (_, start) => {
    const agent = begin(SUMS);
    start(agent);
    agent.project.write({ 'a.json': sum(7) });
    expect(agent.begin().stop()).toEqual({
      systemMessage: expect.stringMatching(/background task.*\n- a\.json:\d+: error: total is 7/),
    });
    agent.project.write({ 'b.json': sum(7) });
    expect(agent.begin().stop()).toEqual({});
  });

  test('is not forgotten when the person interrupts a turn', () => {
    const agent = begin(SUMS);
    agent.stop(false, { running: ['shell'] });
    agent.begin().project.write({ 'a.json': sum(7) });
    expect(agent.begin().stop().systemMessage).toContain('total is 7');
  });
});

describe('hooks.fix', () => {
  const FIX = {
    hooks: { fix: true },
    files: { 'a.json': SUM, 'all.json': { computed: { total: "sum(files('parts/*')[].n)" } } },
  };
  const totalIn = ({ project }, file) => JSON.parse(project.read(file)).total;

  test('leaves what a shell wrote', () => {
    const agent = begin(FIX, { 'a.txt': sum(7) });
    expect(told(agent.shell('cp a.txt a.json'))).toEqual(['a.json computed']);
    expect([told(agent.stop()), totalIn(agent, 'a.json')]).toEqual([['a.json computed'], 7]);
  });

  test('a value from other files waits for the stop', () => {
    const agent = begin(FIX);
    agent.write('all.json', { total: 31 });
    agent.write('parts/1.json', { n: 30 });
    expect(totalIn(agent, 'all.json')).toBe(31);
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('all.json:2: fixed total from 31 to 30') });
    expect(totalIn(agent, 'all.json')).toBe(30);
  });
});

describe('the cache', () => {
  function storedBy(answer) {
    const project = new Project({ 'contract.json': { contract: 1, answer } }).withOwnCache();
    const agent = new Agent(project, {}, { env: { SERVICE_TOKEN: 'Zq81mmTw0042' } });
    const call = (tool_name, tool_input, tool_response) =>
      agent.send({ hook_event_name: 'PostToolUse', tool_name, tool_input, tool_response });
    agent.prompt('PROMPT Zq81mmTw0042');
    call(
      'Read',
      { file_path: '.env' },
      { file: { content: 'READ\nDB_PASSWORD=correcthorse\nkey: "sk-Zq81mmTw0042aaaa7"' } },
    );
    call(
      'Bash',
      { command: 'curl -H "Authorization: Bearer Zq81mmTw7777" OTHER' },
      { stdout: 'postgres://app:Zq81pw@db' },
    );
    call('Bash', { command: 'API_KEY=Zq81mmTw9999 npm test -- TESTS' }, { stdout: 'PASSED' });
    const folder = join(project.env.HOME, '.cache/contract-check');
    const files = readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile());
    expect(files.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    const text = files
      .filter((path) => path.includes('sessions'))
      .map((path) => readFileSync(path, 'utf8'))
      .join('\n');
    return { agent, found: [...new Set(text.match(/PROMPT|READ|OTHER|TESTS|PASSED|Zq81|correcthorse/g))].join(' ') };
  }

  test.each([
    [{ ran: ['npm test'] }, 'TESTS'],
    [{ ran: [{ command: 'npm test', output: 'PASSED' }] }, 'TESTS PASSED'],
    [{ assert: "$prompt != ''" }, 'PROMPT'],
    [{ assert: "$calls.filter(call => call.kind == 'shell').length == 2" }, ''],
    [{ grounded: { figures: '$seen' } }, 'PROMPT READ OTHER TESTS PASSED'],
  ])('for %j it holds "%s" and no secret, and the rule still passes', (answer, expected) => {
    const { agent, found } = storedBy(answer);
    expect([found, agent.stop(false, { says: 'Done.' })]).toEqual([expected, {}]);
  });

  test('a URL that holds a secret gets a warning, since it cannot be looked up', () => {
    const agent = begin({ files: { 'a.md': { grounded: { urls: '$seen' } } } });
    const reply = agent.write('a.md', 'See https://example.com/doc?token=a1b2c3d4e5.');
    expect(JSON.stringify(reply)).toMatch(/warning: .*seems to hold a secret/);
  });

  test('a rule that is added later knows that the record is partial', () => {
    const { agent } = storedBy({ ran: ['npm test'] });
    agent.project.write({ 'contract.json': { contract: 1, answer: { ran: ['curl'] } } });
    const reply = agent.stop(false, { says: 'Done.' });
    expect([reply.decision, reply.systemMessage]).toEqual([
      undefined,
      expect.stringContaining('as far as its calls were kept'),
    ]);
  });

  test.each([
    ['$calls.length > 0', []],
    ['$calls[].tool == [] && $calls[0].ok', []],
    ["$calls.find(call => call.tool == 'x').output == ''", ['readsOutput']],
    ['$calls.some(call => has(call.input.url))', ['readsInput']],
    ['$calls.map(call => call) == []', ['readsInput', 'readsOutput']],
    ["text($calls) == ''", ['readsInput', 'readsOutput']],
    ["$calls.some(call => call[name] == '')", ['readsInput', 'readsOutput']],
    ['$seen == [$prompt]', ['readsAll', 'readsPrompt']],
  ])('%s reads %j', (assert, expected) => {
    const { transcriptUse } = contractWith({ assert });
    expect(Object.keys(transcriptUse).filter((key) => transcriptUse[key] === true)).toEqual(expected);
  });
});
