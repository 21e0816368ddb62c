import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { EvalProject, WRITE_GOOD } from '../../support/evals.js';
import { CLI } from '../../support/project.js';

const KEY = 'key-of-this-test';
const TAPE = 'evals/a.tapes/sum.json';
const sse = (events) =>
  events.map((event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`).join('');

/** For each API: where it is, how it streams a text, and how an agent finds that text. */
const DIALECTS = {
  messages: {
    url: "process.env.ANTHROPIC_BASE_URL + '/v1/messages?beta=true'",
    stream: (pieces) =>
      pieces.map((text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } })),
    piece: 'event.delta?.text',
  },
  chat: {
    url: "process.env.OPENAI_BASE_URL + '/chat/completions'",
    stream: (pieces) => [
      ...pieces.map((piece) => ({
        choices: [{ index: 0, delta: { tool_calls: [{ index: 0, function: { arguments: piece } }] } }],
      })),
      '[DONE]',
    ],
    piece: 'event.choices[0].delta.tool_calls?.[0].function.arguments',
  },
  responses: {
    url: "process.env.OPENAI_BASE_URL + '/responses'",
    stream: (pieces) => pieces.map((delta) => ({ type: 'response.output_text.delta', item_id: 'a', delta })),
    piece: 'event.delta',
  },
};

/** An agent that asks where to write, and writes there. It asks again when it is refused. */
const asking = ({ url, piece }, { extra = '{}', times = 1 } = {}) => `(async () => {
  for (let turn = 0; turn < ${times}; turn++) {
    const body = { model: 'm', turn, cwd: process.cwd(), system: fs.readFileSync('notes.md', 'utf8'),
      metadata: { session: Math.random() }, ...${extra} };
    const ask = () => fetch(${url}, { method: 'POST',
      headers: { authorization: 'Bearer ' + process.env.OPENAI_API_KEY,
      'x-note': 'header-of-this-test' }, body: JSON.stringify(body) });
    let response = await ask();
    if (!response.ok) response = await ask();
    if (!response.ok) process.exit(1);
    const events = Array.from((await response.text()).matchAll(/^data: (\\{.*)/gm), ([, data]) => JSON.parse(data));
    process.chdir(events.map((event) => ${piece} ?? '').join('').split('|')[0]);
    ${WRITE_GOOD}
  }
})()`;

/** A model that answers with the agent's folder and its key, three letters at a time. */
async function startUpstream(dialect, { refusals = 0 } = {}) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { cwd } = await json(request);
    const { authorization } = request.headers;
    if (seen.push(`${request.url} ${authorization}`) <= refusals) return response.writeHead(529).end('Overloaded');
    response.writeHead(200, { 'content-type': 'text/event-stream', 'x-request-id': 'header-of-this-test' });
    response.end(sse(dialect.stream(`${cwd}|${authorization}`.match(/.{1,3}/g))));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    seen,
    stop,
    env: { ANTHROPIC_BASE_URL: `${origin}/gateway/`, OPENAI_BASE_URL: `${origin}/v9`, OPENAI_API_KEY: KEY },
  };
}

async function recorded(agent, testCase, options, dialect = DIALECTS.messages) {
  const project = new EvalProject(agent, testCase, options);
  const upstream = await startUpstream(dialect, options);
  expect(await project.evaluate(['--record'], { env: upstream.env })).toMatchObject({ verdict: 'pass', tape: TAPE });
  const replay = () => project.evaluate(['--replay'], { env: upstream.env });
  return { project, upstream, replay };
}

describe('a tape', () => {
  test.each([
    { name: 'messages', path: '/gateway/v1/messages?beta=true' },
    { name: 'chat', path: '/v9/chat/completions' },
    { name: 'responses', path: '/v9/responses' },
  ])('of $name holds no key, header or path, and replays elsewhere with no model', async ({ name, path }) => {
    const { project, upstream } = await recorded(asking(DIALECTS[name]), {}, {}, DIALECTS[name]);
    expect(upstream.seen).toEqual([`${path} Bearer ${KEY}`]);
    expect(project.read(TAPE)).toContain('"{{contract:workspace}}|[redacted]"');
    expect(project.read(TAPE).replace(/"agent": \[.*?\n {4}\]/s, '')).not.toMatch(
      /of-this-test|contract-eval-|session/,
    );
    upstream.stop();
    const elsewhere = new EvalProject('0');
    cpSync(project.root, elsewhere.root, { recursive: true });
    expect(await elsewhere.evaluate(['--replay'])).toMatchObject({ verdict: 'pass', model: 'replay', said: [] });
  });

  test('drifts at the first difference, and never falls back to the model', async () => {
    const { project, upstream, replay } = await recorded(asking(DIALECTS.messages));
    project.write({ 'input/notes.md': 'Add 20 and 23.\n' });
    expect(await replay()).toMatchObject({ verdict: 'drift', status: 1 });
    expect(
      (await project.start(['eval', '--replay'], { env: upstream.env }).ended).stdout,
    ).toContain(`≠ drift sum: 0 of 1 passed, replayed
  error drift
    request 1 differs from the tape at system
    tape: Add 20 and 22.\\n
    now:  Add 20 and 23.\\n
    If the change is meant, record again: contract eval evals/a.eval.json --case sum --record
`);
    expect(upstream.seen).toHaveLength(1);
  });

  test('drifts when an entry is unused, one is wanting, or it is missing', async () => {
    const { project, replay } = await recorded(asking(DIALECTS.messages, { times: 2 }));
    const driftWith = async (times, testCase) => {
      project.setSuite(asking(DIALECTS.messages, { times }), testCase);
      const { verdict, said } = await replay();
      return `${verdict} ${said}`;
    };
    expect(await driftWith(1)).toBe("drift drift: the agent made 1 of the tape's 2 requests, and left the rest unused");
    expect(await driftWith(3)).toBe('drift drift: request 3 is not on the tape, which ends after 2 requests');
    expect(await driftWith(2, { prompt: undefined, prompts: ['A', 'B'] })).toBe(
      'drift drift: the tape is for 1 prompt, and the case has 2',
    );
    project.sh('rm -r evals/a.tapes');
    expect(await driftWith(2)).toBe(`drift drift: there is no tape ${TAPE}`);
  });

  test('passes over what changes by itself, and masks what the contract redacts', async () => {
    const extra = `{ home: os.homedir() + '/.cache/' + process.cwd().replace(/[^a-z0-9]/gi, '-'),
      now: new Date().toISOString().slice(0, 10),
      env: "OS Version: Linux " + Math.random() + "\\nToday's date is " + (process.env.DAY ?? '2020-01-01'),
      run: 'run-' + Date.now(), card: 1234 + '-' + 5678 }`;
    const options = { suite: { volatile: ['run-\\d+'] }, contract: { tools: { redact: ['\\d{4}-\\d{4}'] } } };
    const { project } = await recorded(asking(DIALECTS.messages, { extra }), {}, options);
    expect(project.read(TAPE)).not.toContain('1234-5678');
    const { verdict } = await project.evaluate(['--replay'], {
      env: { HOME: project.path('../other home'), DAY: '2021-02-03' },
    });
    expect(verdict).toBe('pass');
  });

  test('keeps one recording for each prompt, and no refusal that was retried', async () => {
    const agent = asking(DIALECTS.messages, { extra: '{ prompt: process.argv[1] }' });
    const { project, replay } = await recorded(
      agent,
      { prompt: undefined, prompts: ['A', 'B'], trials: { runs: 2 } },
      { refusals: 1 },
    );
    expect(JSON.parse(project.read(TAPE)).recordings.map(({ exchanges }) => exchanges.length)).toEqual([1, 1]);
    expect(await replay()).toMatchObject({ verdict: 'pass', runs: 4 });
  });

  test('warns when it is old, is judged as on its day, and is refused when damaged or newer', async () => {
    const outcome = {
      changed: ['sum.json'],
      files: { 'sum.json': { assert: "$today != '2020-01-01'", severity: 'warning', message: 'on its day' } },
    };
    const { project, replay } = await recorded(asking(DIALECTS.messages), { outcome });
    const tape = JSON.parse(project.read(TAPE));
    const saidWith = async (more) => {
      project.write({ [TAPE]: { ...tape, ...more } });
      const { verdict, said } = await replay();
      return `${verdict} ${said}`;
    };
    expect(await saidWith({ lineage: { ...tape.lineage, date: '2020-01-01' }, dates: ['2020-01-01'] })).toMatch(
      /^pass warning tape: the tape is \d+ days old.*on its day/,
    );
    expect(await saidWith({ version: 2 })).toMatch(/^infra .*is in format 2/);
    expect(await saidWith({ recordings: [{ exchanges: [{}] }] })).toMatch(/^infra .*is damaged/);
  });

  test('is not kept from a failing run, a silent one, or one that was cut off', async () => {
    const upstream = await startUpstream(DIALECTS.messages);
    const project = new EvalProject(`${asking(DIALECTS.messages)}.then(() => process.exit(1))`);
    const record = () => project.evaluate(['--record'], { env: upstream.env });
    expect(await record()).toMatchObject({ verdict: 'fail', tape: null });
    project.setSuite(WRITE_GOOD);
    expect(await record()).toMatchObject({
      verdict: 'fail',
      status: 1,
      said: [expect.stringContaining('tape: nothing was recorded')],
    });
    upstream.stop();
    project.setSuite(asking(DIALECTS.messages));
    expect(await record()).toMatchObject({
      verdict: 'infra',
      said: ['infra: the endpoint in ANTHROPIC_BASE_URL could not be reached: ECONNREFUSED'],
    });
    expect(existsSync(project.path('evals/a.tapes'))).toBe(false);
  });
});

describe('a script', () => {
  const script = [{ tool: 'write', input: { path: '{workspace}/sum.json', total: 42 } }, { text: 'Written.' }];
  const agent = (turns) => `(async () => {
    const ask = (tools) => fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST',
      body: JSON.stringify({ model: 'm', max_tokens: 9, tools,
      messages: [{ role: 'user', content: 'Go.' }] }) }).then((response) => response.json());
    await ask();
    for (let turn = 0; turn < ${turns}; turn++) {
      const [{ input, text }] = (await ask([{ name: 'write', input_schema: {} }])).content;
      if (input) fs.writeFileSync(input.path, JSON.stringify({ parts: [42], total: input.total }));
      console.log(text ?? '', process.env.ANTHROPIC_API_KEY === '${KEY}',
      process.env.ANTHROPIC_AUTH_TOKEN, new URL(process.env.OPENAI_BASE_URL).hostname);
      if (turn + 1 < ${turns}) await ask();
    }
  })()`;

  test('is served on loopback with a dummy key, whatever is asked on the side', async () => {
    const outcome = { changed: ['sum.json'], answer: { mention: ['Written. false undefined 127.0.0.1'] } };
    const result = await new EvalProject(agent(3), { script, outcome }).evaluate([], {
      env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_AUTH_TOKEN: KEY },
    });
    expect(result).toMatchObject({ verdict: 'pass', model: 'script', said: [] });
  });

  test('fails if it is not heard to its end', async () => {
    expect((await new EvalProject(agent(1), { script }).evaluate()).said).toEqual([
      "script: the agent asked for 1 of the script's 2 steps",
    ]);
  });

  test('says what to install', () => {
    const project = new EvalProject(agent(2), { script });
    cpSync(dirname(CLI), project.path('../dist'), { recursive: true });
    const { status, stdout } = project.exec(process.execPath, ['../dist/contract.cjs', 'eval']);
    expect([status, stdout]).toEqual([2, expect.stringContaining('"script" needs the package @copilotkit/aimock')]);
  });
});

test('a tape and a baseline in format 1 still open', async () => {
  const lineage = { date: '2026-12-25T12:00:00.000Z', commit: null, contract: 'a', inputs: 'b', agent: ['node'] };
  const body = { model: 'm', turn: 0, cwd: '{{contract:workspace}}', system: { $part: 'p' } };
  const events = [{ event: 'content_block_delta', data: { delta: { text: '{{contract:workspace}}' } } }];
  const exchange = {
    request: { api: 'anthropic', method: 'POST', path: '/v1/messages?beta=true', body },
    reply: { status: 200, events },
  };
  const project = new EvalProject(asking(DIALECTS.messages)).write({
    [TAPE]: {
      version: 1,
      lineage,
      dates: ['2026-12-25'],
      recordings: [{ exchanges: [exchange] }],
      parts: { p: 'Add 20 and 22.\n' },
    },
    'evals/a.baseline.json': { version: 1, cases: { sum: { runs: 10, passed: 9, lineage } } },
  });
  expect((await project.evaluate(['--replay'])).verdict).toBe('pass');
  expect((await project.setSuite(WRITE_GOOD).evaluate()).baseline).toMatchObject({ runs: 10, passed: 9, lineage });
});
