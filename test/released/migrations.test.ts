// Each stored format is brought to its current form when it loads.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadTrace, readTrace } from '../../src/agent/transcript/read-trace.js';
import { EvalProject, WRITE_GOOD } from '../support/evals.js';

const released = (name) => fileURLToPath(new URL(`9073ec1/${name}`, import.meta.url));
const readReleased = (name) => readFileSync(released(name), 'utf8');

describe('a tape of version 0.1.0', () => {
  const FORM = '--x7f3\r\nContent-Disposition: form-data; name="a"\r\n\r\n1\r\n--x7f3--\r\n';
  const PACKED = gzipSync('{"model": "m"}');

  test.each([
    {
      name: 'a form with its own boundary',
      taped: FORM,
      headers: { 'content-type': 'multipart/form-data; boundary=x7f3' },
      sent: Buffer.from(FORM),
    },
    {
      name: 'the digest of a compressed body',
      taped: `${PACKED.length} bytes with the SHA-256 ${createHash('sha256').update(PACKED).digest('hex')}`,
      headers: { 'content-encoding': 'gzip' },
      sent: PACKED,
    },
  ])('replays $name, and a reply with no content type', async ({ taped, headers, sent }) => {
    const agent = `fetch(process.env.OPENAI_BASE_URL + '/x', { method: 'POST', headers: ${JSON.stringify(headers)},
      body: Buffer.from('${sent.toString('hex')}', 'hex') }).then(async (response) => {
      if (response.headers.get('content-type') === 'text/plain' && (await response.text()) === 'Hi.') ${WRITE_GOOD} })`;
    const exchange = {
      request: { api: 'openai', method: 'POST', path: '/x', body: taped },
      reply: { status: 200, text: 'Hi.' },
    };
    const tape = {
      ...JSON.parse(readReleased('evals/taped.tapes/pens.json')),
      recordings: [{ exchanges: [exchange] }],
    };
    const project = new EvalProject(agent).write({ 'evals/a.tapes/sum.json': tape });
    expect((await project.evaluate(['--replay'])).verdict).toBe('pass');
  });
});

test('a baseline of version 0.1.0 keeps its rate, and has no tally for any prompt', async () => {
  const baseline = readReleased('evals/rated.baseline.json').replace('"pens"', '"sum"');
  const project = new EvalProject(WRITE_GOOD).write({ 'evals/a.baseline.json': baseline });
  expect((await project.evaluate()).baseline).toMatchObject({ runs: 4, passed: 4, prompts: [] });
});

test('a trace of version 0.1.0 has results that are unknown, not empty', () => {
  const read = { tool: 'Read', input: { file_path: 'start/task.txt' } };
  expect(loadTrace(released('trace.jsonl'), 'trace')).toEqual([
    { kind: 'call', ...read, output: '', ok: null, isCut: true },
  ]);
  const lines = readReleased('trace.jsonl').trim().split('\n');
  expect(readTrace(lines.map((line) => JSON.parse(line))).calls.at(-1)).toEqual({ ...read, denied: false });
});
