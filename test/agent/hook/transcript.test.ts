import { expect, test } from 'vitest';
import { Agent, told } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const URL = 'https://example.com/study';
const SEEN = { contract: 1, files: { 'a.md': { grounded: { urls: '$seen' } } } };
const CLAIM = { contract: 1, answer: { ran: [{ command: 'true', after: 'src/**' }] } };

function begin(contract, options) {
  const project = new Project({ 'contract.json': contract, 'src/a.js': 'a' });
  const agent = new Agent(project, {}, options).begin();
  const call = (tool_name, tool_input, tool_response) =>
    agent.send({ hook_event_name: 'PostToolUse', tool_name, tool_input, tool_response });
  const cite = () => call('Write', { file_path: project.write({ 'a.md': URL }).path('a.md'), content: URL }, {});
  const fetch = (result = 'Text') => call('WebFetch', { url: URL }, { url: URL, code: 200, result });
  const stored = (text) => project.sh(`grep -rl "${text}" "$HOME/.cache/contract-check/state-3"`).stdout !== '';
  return { project, agent, call, cite, fetch, stored };
}

test('a page counts once it is opened, and in later turns too', () => {
  const { agent, cite, fetch } = begin(SEEN);
  expect(told(cite())).toEqual(['a.md grounded']);
  fetch();
  expect(agent.stop()).toEqual({});
  agent.prompt('More.');
  expect(cite()).toEqual({});
});

test('a change by the shell makes a run outdated', () => {
  const { agent } = begin(CLAIM);
  agent.shell('true');
  expect(agent.stop(false, { says: 'Done.' })).toEqual({});
  agent.shell('rm src/a.js');
  expect(agent.stop(false, { says: 'Done.' }).reason).toContain('something in src/** changed after `true`');
});

test.each([
  { name: 'nothing for a contract that needs no calls', contract: { 'a.md': { forbid: ['x'] } }, kept: [] },
  { name: 'no secret', contract: { ...SEEN, tools: { redact: ['sk-\\w+'] } }, kept: ['plain'] },
])('the hook stores $name', ({ contract, kept }) => {
  const { fetch, stored } = begin(contract);
  fetch('plain sk-secret');
  expect(['plain', 'sk-secret'].filter(stored)).toEqual(kept);
});

test('once a result is cut, a miss is a warning', () => {
  const { call, cite } = begin(SEEN);
  call('Bash', { command: 'ls' }, { stdout: 'x '.repeat(300_000) });
  expect(cite().hookSpecificOutput.additionalContext).toMatch(/warning: .* were not kept/);
});

test('a contract that comes to need calls in mid-conversation only warns', () => {
  const { project, cite } = begin({ 'a.md': { forbid: ['zzz'] } });
  project.write({ 'contract.json': SEEN });
  expect(cite().hookSpecificOutput.additionalContext).toMatch(/warning: .* were not kept/);
});

test('a trace serves check and explain', () => {
  const { project, cite, fetch } = begin(SEEN, { env: { CONTRACT_TRACE: 't.jsonl' } });
  cite();
  expect(project.findings(['--calls', 't.jsonl'])).toMatchObject([{ code: 'grounded' }]);
  fetch();
  expect(project.findings(['--calls', 't.jsonl'])).toEqual([]);
  expect(project.run(['explain', 'a.md', '--calls', 't.jsonl', '--expr', '$prompt']).stdout).toBe('"Work."\n');
  expect(project.run(['check', '--calls', 'a.md'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a.md:1 is not a line'),
  });
});

test('mutate proves rules on calls only with a fixture that has some', () => {
  const block = { ...SEEN.files['a.md'], ran: ['ls'], assert: "$calls.some(c => c.kind == 'shell')" };
  const project = new Project({ 'contract.json': { 'a.md': block }, 'fixtures/ok/a.md': 'Text.' });
  expect(project.run(['mutate'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Add "calls"') });
  project.write({ 'fixtures/ok/expected.json': { calls: [{ tool: 'Bash', input: { command: 'ls' } }] } });
  expect(project.run(['mutate']).status).toBe(0);
});

test('hooks.fix corrects only what the agent wrote, and not from a wrong file', () => {
  const files = { 'z.json': { computed: { t: 'sum(p)' } }, 'a.md': { states: ["Total: {read('z.json').t}"] } };
  const { project, agent } = begin({ contract: 1, hooks: { fix: true }, files });
  project.write({ 'z.json': '{"p": [20, 22], "t": 44}' });
  expect(told(agent.write('a.md', 'Total: 41'))).toEqual(['a.md states']);
  const { additionalContext } = agent.write('z.json', project.read('z.json')).hookSpecificOutput;
  expect(additionalContext).toContain('z.json:1: fixed t from 44 to 42. The line is now: {"p": [20, 22], "t": 42}');
  expect(project.read('a.md')).toBe('Total: 41');
});

test('the guard knows the same names', () => {
  const answer = { grounded: { figures: '$seen' }, assert: "$prompt.includes('Count') && $calls[0].ok == false" };
  const script = `import { loadContract } from 'contract-check';
    const guard = (await loadContract('contract.json')).guard();
    guard.input('task.txt', 'Count them.');
    guard.afterTool('count', {}, new Error('after 47 rows'));
    guard.afterTool('count', {}, { rows: 41 });
    console.log(['41', '47'].map((text) => guard.output(text).kind).join());`;
  const project = new Project({
    'contract.json': { contract: 1, answer, files: { 'task.txt': { forbid: ['x'] } } },
    'a.mjs': script,
  });
  expect(project.linkPackage().sh('node a.mjs').stdout).toBe('allow,deny\n');
});
