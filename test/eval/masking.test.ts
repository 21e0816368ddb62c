import { expect, test } from 'vitest';
import { fingerprintOf, Normaliser } from '../../src/eval/model/normalise.js';
import { Secrets } from '../../src/eval/secrets.js';

// biome-ignore format: one case a line
test.each([
  [{ MY_API_KEY: 'abcd-1234' }, [], 'it is abcd-1234', 'it is [redacted]'],
  [{ PGPASSWORD: 'a"b\\c-1234' }, [], '{"p":"a\\"b\\\\c-1234"}', '{"p":"[redacted]"}'],
  [{ ANTHROPIC_CUSTOM_HEADERS: 'A: b\nX-Auth: Bearer abcd-1234' }, [], 'abcd-1234', '[redacted]'],
  [{ OPENAI_BASE_URL: 'http://me:abcd-1234@host.example' }, [], 'me:abcd-1234@', 'me:[redacted]@'],
  [{}, ['agent', '--api-key', 'abcd-1234', '--token=efgh-1234', '--model', 'ijkl-1234'], 'abcd-1234 efgh-1234 ijkl-1234', '[redacted] [redacted] ijkl-1234'],
  [{ POSTGRES_PASSWORD: 'postgres', GIT_AUTHOR_NAME: 'some name', A_KEY: 'short', KEY_FILE: process.execPath }, [], `postgres some name short ${process.execPath}`, undefined],
])('with %j and %j, %s is masked as need be', (env, argv, text, masked = text) => {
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
  const [here, there] = [HERE, THERE].map((place) => new Normaliser({ ...place, volatile, secrets: new Secrets([]) }));
  const keyOf = (first, body) =>
    fingerprintOf(there.request(first.request({ api: 'openai', method: 'POST', path: '/', body })));
  return keyOf(here, taped) === keyOf(there, asked);
}

// biome-ignore format: one case a line
test.each([
  [true, 'in /tmp/a_1.b/workspace/a.md, /srv/shop and /root.', 'in /var/tmp/c/workspace/a.md, /home/u/shop and /home/u.'],
  [true, 'x/-tmp-a-1-b-workspace/y -tmp-a_1.b-workspace', 'x/-var-tmp-c-workspace/y -var-tmp-c-workspace'],
  [true, 'run 17 in /tmp/a_1.b/workspace', 'run 4 in /var/tmp/c/workspace', [/\d+/g]],
  [true, 'It is 2026-01-02. Due 2026-01-02 and 2026-03-04.', 'It is 2026-03-04. Due 2026-01-02 and 2026-03-04.'],
  [true, { a: 1, b: 2, metadata: { user: 1 } }, { b: 2, a: 1 }],
  [false, '/rooted', '/home/ued'],
  [false, 'Due today: 2020-01-01', 'Due today: 2031-05-05'],
  [false, JSON.stringify('OS Version: 11\nAdd.'), JSON.stringify('OS Version: 11\nDelete.')],
  [false, { tools: [{ metadata: 1 }] }, { tools: [{ metadata: 2 }] }],
  [false, { max_tokens: 1 }, { max_tokens: 2 }],
])('it is %s that %j replays as %j', (isAlike, taped, asked, volatile) => {
  expect(areAlike(taped, asked, volatile)).toBe(isAlike);
});
