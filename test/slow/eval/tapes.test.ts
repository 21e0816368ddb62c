// What a tape can hold, and what keeps a replay offline.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { EvalProject, startServer, WRITE_GOOD } from '../../support/evals.js';

const posting = (options, then = '') =>
  `(async () => { const response = await fetch(process.env.OPENAI_BASE_URL + '/x', { method: 'POST', ...${options} }); ${then}; ${WRITE_GOOD} })()`;

async function recorded(agent, reply = () => ({}), testCase = {}) {
  const { env, stop } = await startServer(reply);
  const project = new EvalProject(agent, testCase);
  expect(await project.evaluate(['--record'], { env })).toMatchObject({ said: [], verdict: 'pass' });
  stop();
  return project;
}

const BYTES =
  "if (response.headers.get('content-type') !== 'audio/mpeg' || Buffer.from(await response.arrayBuffer()).toString('hex') !== 'ff00fe') process.exit(1)";
test.each([
  {
    name: 'a compressed request',
    agent: posting(
      "{ headers: { 'content-encoding': 'gzip' }, body: zlib.gzipSync(JSON.stringify({ cwd: process.cwd() })) }",
    ),
  },
  {
    name: 'a form',
    agent: posting("{ body: ((form) => (form.set('file', new Blob([Buffer.from([255, 0])])), form))(new FormData()) }"),
  },
  {
    name: 'a binary reply',
    agent: posting('{}', BYTES),
    reply: () => ({ headers: { 'content-type': 'audio/mpeg' }, body: Buffer.from('ff00fe', 'hex') }),
  },
  {
    name: 'a compressed reply',
    agent: posting('{}', 'await response.json()'),
    reply: () => ({ headers: { 'content-encoding': 'gzip' }, body: gzipSync('{}') }),
  },
  {
    name: "a subagent's id, which the reply names",
    agent: `const id = 'a' + require('crypto').randomBytes(8).toString('hex'); ${posting("{ body: JSON.stringify({ text: 'agentId: ' + id }) }", 'if ((await response.json()).to !== id) process.exit(1)')}`,
    reply: ({ text }) => ({ to: text.slice(9) }),
  },
  {
    name: 'no call at all, where the case allows that',
    agent: WRITE_GOOD,
    testCase: { outcome: { changed: ['sum.json'], model_calls: { max: 0 } } },
  },
])('$name is replayed', async ({ agent, reply, testCase }) => {
  expect(await (await recorded(agent, reply, testCase)).evaluate(['--replay'])).toMatchObject({
    said: [],
    verdict: 'pass',
  });
});

test.each([
  { name: 'a time and an id', text: "new Date().toISOString() + ' ' + crypto.randomUUID()", isVolatile: true },
  {
    name: 'more than a time',
    text: 'new Date().toISOString() + Math.random().toString(2).replace(/./g, (bit) => (+bit ? "x" : "y"))',
    isVolatile: false,
  },
])('a drift in $name: a volatile line is offered: $isVolatile', async ({ text, isVolatile }) => {
  const agent = posting(`{ body: JSON.stringify({ note: ${text} }) }`);
  const project = await recorded(agent);
  const [drift] = (await project.evaluate(['--replay'])).said;
  const volatile = /\nvolatile: \['(.*)'\]$/.exec(drift)?.[1].split("', '");
  expect(volatile?.length).toBe(isVolatile ? 2 : undefined);
  expect((await project.setSuite(agent, {}, { volatile }).evaluate(['--replay'])).verdict).toBe(
    isVolatile ? 'pass' : 'drift',
  );
});

test('a replay gives each client an empty configuration, clears the switches of provider, and misses its requests', async () => {
  const project = await recorded(posting('{}'));
  const agent = `const { env } = process; console.log(JSON.stringify([fs.readdirSync(env.CLAUDE_CONFIG_DIR), fs.readdirSync(env.CODEX_HOME),
    Object.keys(env).filter((name) => name.startsWith('CLAUDE_CODE_USE_'))]))`;
  const env = {
    CLAUDE_CONFIG_DIR: project.root,
    CODEX_HOME: project.root,
    CLAUDE_CODE_USE_ANYTHING: '1',
    CLAUDE_CODE_USE_POWERSHELL_TOOL: '1',
  };
  const { said } = await project.setSuite(agent).evaluate(['--replay', '--out', 'results'], { env });
  expect(said).toEqual([expect.stringContaining('it may have used a live model')]);
  expect(JSON.parse(project.read('results/a/sum/1/stdout.txt'))).toEqual([[], [], ['CLAUDE_CODE_USE_POWERSHELL_TOOL']]);
});

test.each([
  { repeat: true, asks: 3, said: [] },
  { repeat: false, asks: 1, said: [] },
  { repeat: false, asks: 2, said: [expect.stringContaining('asked again after the last step')] },
  { repeat: true, asks: 4, said: ['model_calls: the agent called its model 4 times; it must be at most 3'] },
])('a script that ends in a call, with repeat $repeat, is asked $asks times', async ({ repeat, asks, said }) => {
  const body = JSON.stringify({
    model: 'm',
    messages: [{ role: 'user', content: 'x' }],
    tools: [{ type: 'function', function: { name: 't' } }],
  });
  const agent = `(async () => { for (let n = 0; n < ${asks}; n++) await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body: '${body}' }) })()`;
  const testCase = { script: [{ tool: 't', repeat }], outcome: { changed: [], model_calls: { max: 3 } } };
  expect((await new EvalProject(agent, testCase).evaluate()).said).toEqual(said);
});
