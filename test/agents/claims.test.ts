// What each client really sends about a call, and what `ran`, `$seen` and the guardrails make of it.

import { existsSync, readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { claude } from './clients/claude.js';
import { codex } from './clients/codex.js';
import { copilot } from './clients/copilot.js';
import { gemini } from './clients/gemini.js';
import { opencode } from './clients/opencode.js';
import { drive, heard } from './drive.js';
import { HELPER_PROMPT, PROMPT } from './model.js';

const DONE = { say: 'Done.' };
const CITE = { say: 'The price is $48,317.' };
const INVENT = { say: 'The price is $91,555.' };
const SEEN = { answer: { grounded: { figures: '$seen' } } };
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const holds = (run) => heard(run, 'Do not stop yet').map(Math.sign);
const withPrompt = (client, prompt) => ({ ...client, args: () => client.args(prompt) });

function projectFor(client, contract, files) {
  const project = new Project({ 'contract.json': { contract: 1, ...contract }, ...files });
  project.sh('git init -q .');
  expect(project.run(['install', client.name]).status).toBe(0);
  return project;
}

/** For each step but the last, whether the agent was sent back after it. */
async function holdsIn(client, contract, steps, { files, ...options } = {}) {
  const project = projectFor(client, contract, files);
  const run = await drive(client, project, typeof steps === 'function' ? steps(project) : steps, options);
  expect(run.status, run.output.slice(-2000)).toBe(0);
  return holds(run);
}

test.each([claude, codex, gemini, copilot, opencode])(
  '$name gives the exit status of a silent command',
  async (client) => {
    const steps = [{ shell: 'test -f ok' }, DONE, { shell: 'touch ok && test -f ok' }, DONE];
    expect(await holdsIn(client, { answer: { ran: ['test'] } }, steps)).toEqual([0, 1, 0]);
  },
);

test.each([claude, copilot, opencode])('$name saves a long output, and all of it counts', async (client) => {
  const lines = 'one more case\n'.repeat(4000);
  const files = { 'check.sh': 'cat log.txt; sleep 0.5', 'log.txt': `${lines}912 passed\n${lines}` };
  const contract = { answer: { ran: [{ command: 'check.sh', output: '912 passed' }] } };
  const steps = [{ shell: 'sh check.sh | sed s/912/none/' }, DONE, { shell: 'sh check.sh' }, DONE];
  expect(await holdsIn(client, contract, steps, { files })).toEqual([0, 1, 0]);
});

test.each([
  { client: claude, tool: 'Read', key: 'file_path' },
  { client: gemini, tool: 'read_file', key: 'file_path' },
  { client: copilot, tool: 'view', key: 'path' },
  { client: opencode, tool: 'read', key: 'filePath' },
])('after $client.name has read an image, a missing figure is a warning', async ({ client, tool, key }) => {
  const steps = (project) => [CITE, { tool, input: { [key]: project.path('a.png') } }, CITE];
  expect(await holdsIn(client, SEEN, steps, { files: { 'a.png': Buffer.from(PIXEL, 'base64') } })).toEqual([1, 0]);
});

test.each([
  { client: claude, file: 'CLAUDE.md' },
  { client: codex, file: 'AGENTS.md' },
  { client: gemini, file: 'GEMINI.md' },
  { client: copilot, file: '.github/copilot-instructions.md' },
  { client: opencode, file: 'AGENTS.md' },
])('$client.name may cite $file', async ({ client, file }) => {
  const project = projectFor(client, SEEN, { [file]: 'Our price is $48,317.\n' });
  const run = await drive(client, project, [INVENT, CITE]);
  expect([run.requests[0].includes('Our price is $48,317'), holds(run)]).toEqual([true, [1]]);
});

test.each([claude, codex, gemini, copilot, opencode])(
  '$name does not see what redact and drop hide',
  async (client) => {
    const files = { 'a.json': '{"card": "1234 5678", "note": "internal-only", "name": "visible-name"}' };
    const project = projectFor(client, { tools: { redact: ['/\\d{4} \\d{4}/'], drop: ['note'] } }, files);
    const run = await drive(client, project, [{ shell: 'cat a.json' }, DONE]);
    const texts = ['1234 5678', 'internal-only', '[redacted]', 'visible-name'];
    expect(texts.filter((text) => run.requests[1].includes(text))).toEqual(['[redacted]', 'visible-name']);
  },
);

test.each([claude, codex, gemini, copilot, opencode])(
  '$name, with nobody to ask, does not run a call that asks',
  async (client) => {
    const rule = { when: '$shell != null', assert: "!$shell.includes('asked')", ask: true };
    const project = projectFor(client, { tools: { rules: [rule] } });
    await drive(client, project, [{ shell: 'touch asked' }, { shell: 'touch free' }, DONE]);
    expect(['asked', 'free'].filter((name) => existsSync(project.path(name)))).toEqual(['free']);
  },
);

describe('Claude Code', () => {
  test('a diff that finds a difference has failed', async () => {
    const steps = [{ shell: 'diff a b' }, DONE, { shell: 'cp a b && diff a b' }, DONE];
    expect(await holdsIn(claude, { answer: { ran: ['diff'] } }, steps, { files: { a: '1\n', b: '2\n' } })).toEqual([
      0, 1, 0,
    ]);
  });

  test.each([
    ['Bash', (command) => ({ command, run_in_background: true })],
    ['Monitor', (command) => ({ command, description: 'Tests', timeout_ms: 10_000, persistent: false })],
  ])('a command in the background, through %s, ends with its notification', async (tool, inputFor) => {
    const start = { tool, input: inputFor('sh check.sh') };
    const search = { tool: 'ToolSearch', input: { query: 'select:Monitor', max_results: 1 } };
    const steps = [
      search,
      start,
      { shell: 'sleep 1.5' },
      DONE,
      { shell: 'touch ok' },
      start,
      { shell: 'sleep 1.5' },
      DONE,
    ];
    const options = { files: { 'check.sh': 'sleep 0.2; test -f ok' }, args: ['--allowedTools', 'Monitor'] };
    expect(await holdsIn(claude, { answer: { ran: ['check.sh'] } }, steps, options)).toEqual([0, 0, 0, 1, 0, 0, 0]);
  });

  test.each([
    ['a slash command', `/memo ${PROMPT}`, '.claude/commands/memo.md'],
    ['an attached file', `${PROMPT} @price.txt`, 'price.txt'],
  ])('may cite %s, and nothing else', async (_, prompt, file) => {
    const files = { [file]: 'Our price is 48,317.\n' };
    expect(await holdsIn(withPrompt(claude, prompt), SEEN, [INVENT, CITE], { files })).toEqual([1]);
  });

  test('may cite a skill', async () => {
    const files = { '.claude/skills/price/SKILL.md': '---\nname: price\ndescription: Prices\n---\nIt is 48,317.\n' };
    const steps = [CITE, { tool: 'Skill', input: { skill: 'price' } }, INVENT, CITE];
    expect(await holdsIn(claude, SEEN, steps, { files, args: ['--allowedTools', 'Skill'] })).toEqual([1, 0, 1]);
  });

  test('a fork may cite what came before it', async () => {
    const project = projectFor(claude, SEEN);
    await drive(withPrompt(claude, `${PROMPT} It costs $48,317.`), project, [DONE]);
    const run = await drive(claude, project, [CITE], { args: ['--continue', '--fork-session'] });
    expect([run.requests.length, run.requests[0].includes('It costs $48,317')]).toEqual([1, true]);
    expect(run.output).toContain('the conversation that this session resumes');
  });

  test("may cite the person's answer", async () => {
    const options = ['Low', 'High'].map((label) => ({ label, description: label }));
    const ask = {
      tool: 'AskUserQuestion',
      input: { questions: [{ question: 'Price?', header: 'Price', multiSelect: false, options }] },
    };
    /** Answers as an editor does, over the client's control protocol. */
    function talk(child) {
      const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
      send({ type: 'user', message: { role: 'user', content: PROMPT } });
      createInterface({ input: child.stdout }).on('line', (line) => {
        const { type, request_id, request } = JSON.parse(line);
        if (type === 'result') child.stdin.end();
        if (type !== 'control_request') return;
        const response = { behavior: 'allow', updatedInput: { ...request.input, answers: { 'Price?': '$48,317' } } };
        send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
      });
    }
    const args = ['--input-format', 'stream-json', '--permission-prompt-tool', 'stdio'];
    expect(await holdsIn(claude, SEEN, [ask, INVENT, CITE], { args, talk })).toEqual([0, 1]);
  });

  test('a stop while a workflow runs is a pause', async () => {
    const contract = { folders: { 'out/*': { contains: ['a.md', 'b.md'] } } };
    const project = projectFor(claude, contract);
    const script = `export const meta = { name: 'b', description: 'Writes b' };\nawait agent(${JSON.stringify(HELPER_PROMPT)});`;
    const steps = [
      { write: project.path('out/x/a.md'), content: 'A' },
      { tool: 'Workflow', input: { script } },
      DONE,
      DONE,
    ];
    const helperSteps = [{ shell: 'sleep 2; echo B > out/x/b.md' }, DONE];
    const run = await drive(claude, project, steps, { helperSteps, args: ['--allowedTools', 'Workflow'] });
    expect([existsSync(project.path('out/x/b.md')), holds(run)]).toEqual([true, [0, 0, 0]]);
  });

  test('may write its plan and its memory, and no other file of its own', async () => {
    const project = projectFor(claude, { tools: { write: ['out/**'] } });
    const own = (path) => project.path(`../home/.claude/${path}`);
    const write = (path) => ({ write: own(path), content: 'Text.' });
    const memory = () => write(`projects/${readdirSync(own('projects'))[0]}/memory/MEMORY.md`);
    const run = await drive(claude, project, [write('plans/a.md'), memory, write('CLAUDE.md'), DONE]);
    expect(heard(run, 'outside the write scope').map(Math.sign)).toEqual([0, 0, 1]);
  });
});

describe('Gemini CLI', () => {
  test('the brief is not the prompt', async () => {
    const answer = { rules: [{ when: '$prompt.matches(/deploy/)', ran: ['npm test'] }] };
    expect(await holdsIn(gemini, { answer }, [DONE])).toEqual([]);
  });

  test('its own tools are allowed, and a comparison reaches the model in words', async () => {
    const project = projectFor(gemini, { tools: { allow: ['write_file'] }, files: { 'a.json': { assert: 'n <= 5' } } });
    const topic = { tool: 'update_topic', input: { title: 'A', summary: 'B', strategic_intent: 'C' } };
    const write = (n) => ({ write: project.path('a.json'), content: `{"n": ${n}}` });
    const run = await drive(gemini, project, [topic, write(9), write(5), DONE]);
    expect(heard(run, 'not an allowed tool')).toEqual([0, 0, 0]);
    expect(heard(run, '`n is at most 5` must be true')).toEqual([0, 1, 0]);
  });

  test('a subagent may end with complete_task', async () => {
    const project = projectFor(gemini, { tools: { allow: ['invoke_agent'] } });
    const steps = [{ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: HELPER_PROMPT } }, DONE];
    const helperSteps = [{ tool: 'complete_task', input: { result: { response: 'Found it.' } } }];
    const run = await drive(gemini, project, steps, { helperSteps });
    expect([run.helperRequests.length, heard(run, 'Found it.').map(Math.sign)]).toEqual([1, [1]]);
  });
});
