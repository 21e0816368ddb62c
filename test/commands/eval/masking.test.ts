import { expect, test } from 'vitest';
import { Secrets } from '../../../src/agent/transcript/secrets.js';
import { Normaliser, requestFingerprint } from '../../../src/commands/eval/model/normalise.js';

test.each([
  { env: { MY_API_KEY: 'abcd-1234' }, argv: [], text: 'it is abcd-1234', masked: 'it is [redacted]' },
  { env: { PGPASSWORD: 'a"b\\c-1234' }, argv: [], text: '{"p":"a\\"b\\\\c-1234"}', masked: '{"p":"[redacted]"}' },
  {
    env: { ANTHROPIC_CUSTOM_HEADERS: 'A: b\nX-Auth: Bearer abcd-1234' },
    argv: [],
    text: 'abcd-1234',
    masked: '[redacted]',
  },
  {
    env: { OPENAI_BASE_URL: 'http://me:abcd-1234@host.example' },
    argv: [],
    text: 'me:abcd-1234@',
    masked: 'me:[redacted]@',
  },
  {
    env: {},
    argv: ['agent', '--api-key', 'abcd-1234', '--token=efgh-1234', '--model', 'ijkl-1234'],
    text: 'abcd-1234 efgh-1234 ijkl-1234',
    masked: '[redacted] [redacted] ijkl-1234',
  },
  {
    env: { POSTGRES_PASSWORD: 'postgres', GIT_AUTHOR_NAME: 'some name', A_KEY: 'short', KEY_FILE: process.execPath },
    argv: [],
    text: `postgres some name short ${process.execPath}`,
    masked: undefined,
  },
])('with $env and $argv, $text is masked as need be', ({ env, argv, text, masked = text }) => {
  const secrets = new Secrets([]);
  secrets.learn(env);
  secrets.learnFromCommand(argv);
  expect(secrets.mask(text)).toBe(masked);
});

const HERE = { workspace: '/tmp/a_1.b/workspace', root: '/srv/shop', home: '/root', dates: ['2026-01-02'] };
const THERE = {
  workspace: '/var/tmp/c/workspace',
  root: '/home/u/shop',
  home: '/home/u',
  dates: ['2026-03-04', '2026-01-02'],
};

/** As a recording here, and a replay there, would see them. */
function areAlike(taped, asked, volatile = []) {
  const [here, there] = [HERE, THERE].map(
    (place) => new Normaliser({ ...place, config: `${place.workspace}-config`, volatile, secrets: new Secrets([]) }),
  );
  const keyOf = (first, body) =>
    requestFingerprint(there.request(first.request({ api: 'openai', method: 'POST', path: '/', body })));
  return keyOf(here, taped) === keyOf(there, asked);
}

test.each([
  {
    isAlike: true,
    taped: 'in /tmp/a_1.b/workspace/a.md, /srv/shop and /root.',
    asked: 'in /var/tmp/c/workspace/a.md, /home/u/shop and /home/u.',
  },
  {
    isAlike: true,
    taped: 'x/-tmp-a-1-b-workspace/y -tmp-a_1.b-workspace',
    asked: 'x/-var-tmp-c-workspace/y -var-tmp-c-workspace',
  },
  {
    isAlike: true,
    taped: 'run 17 in /tmp/a_1.b/workspace',
    asked: 'run 4 in /var/tmp/c/workspace',
    volatile: [/\d+/g],
  },
  {
    isAlike: true,
    taped: 'It is 2026-01-02. Due 2026-01-02 and 2026-03-04.',
    asked: 'It is 2026-03-04. Due 2026-01-02 and 2026-03-04.',
  },
  { isAlike: true, taped: { a: 1, b: 2, metadata: { user: 1 } }, asked: { b: 2, a: 1 } },
  { isAlike: false, taped: '/rooted', asked: '/home/ued' },
  { isAlike: false, taped: 'Due today: 2020-01-01', asked: 'Due today: 2031-05-05' },
  { isAlike: false, taped: JSON.stringify('OS Version: 11\nAdd.'), asked: JSON.stringify('OS Version: 11\nDelete.') },
  { isAlike: false, taped: { tools: [{ metadata: 1 }] }, asked: { tools: [{ metadata: 2 }] } },
  { isAlike: false, taped: { max_tokens: 1 }, asked: { max_tokens: 2 } },
])('it is $isAlike that $taped replays as $asked', ({ isAlike, taped, asked, volatile }) => {
  expect(areAlike(taped, asked, volatile)).toBe(isAlike);
});
