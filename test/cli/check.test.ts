import { describe, expect, test } from 'vitest';
import { CLI, Project } from '../support/project.js';

const CONTRACT = {
  contract: 1,
  files: {
    'out/*.json': {
      computed: { total: 'a + b' },
      rules: [{ id: 'note', hint: 'Say why.', severity: 'warning', required: ['note'] }],
    },
    'unused/*.md': { words: { min: 1 } },
  },
};
const projectWith = (total, more) =>
  new Project({ 'contract.json': CONTRACT, 'out/x.json': { a: 1, b: 2, total, ...more } });

describe('formats', () => {
  test('plain is the default off a terminal', () => {
    expect(projectWith(4).run(['check'])).toEqual({
      status: 1,
      stderr: '',
      stdout: `out/x.json:1:1: warning: note is missing; add it (rule note). Hint: Say why. [required]
out/x.json:4:3: error: total is 4; it must be 3, from \`a + b\` with a = 1, b = 2 [computed]
1 error and 1 warning in 1 file
This entry matched nothing: unused/*.md
`,
    });
  });

  test('pretty shows the source line and a caret', () => {
    expect(projectWith(4).run(['check', 'out', '--format', 'pretty']).stdout).toBe(`out/x.json

  warning 1:1 required · note
    note is missing; add it
    1 │ {
      │ ^
    Hint: Say why.

  error 4:3 computed
    total is 4; it must be 3, from \`a + b\` with a = 1, b = 2
    4 │   "total": 4
      │   ^^^^^^^

✗ 1 error and 1 warning in 1 file
`);
  });

  test('pretty keeps the caret under a field far along a line of wide characters', () => {
    const project = projectWith(0).write({
      'out/x.json': JSON.stringify({ note: '語'.repeat(500), total: 0, a: 1, b: 2 }),
    });
    const [, line, carets] = /1 │ (.*)\n +│ (.*)/.exec(project.run(['check', '--format', 'pretty']).stdout);
    expect(line.replaceAll('語', '..').indexOf('"total"')).toBe(carets.indexOf('^^^^^^^'));
  });

  test('json is the report', () => {
    const report = JSON.parse(projectWith(4, { note: 'x' }).run(['check', '--format', 'json'], { cwd: 'out' }).stdout);
    expect(report).toEqual({
      version: 1,
      summary: { files: 1, errors: 1, warnings: 0 },
      findings: [
        {
          file: 'x.json',
          line: 4,
          column: 3,
          path: 'total',
          code: 'computed',
          rule: null,
          severity: 'error',
          message: expect.any(String),
          hint: null,
        },
      ],
    });
  });

  test.each([
    [{}, false],
    [{ FORCE_COLOR: '1' }, true],
    [{ FORCE_COLOR: '0' }, false],
  ])('colour with %j: %s', (env, isColoured) => {
    expect(projectWith(4).run(['check', '--format', 'pretty'], { env }).stdout.includes('\x1b[')).toBe(isColoured);
  });

  test.each(['plain', 'pretty'])('%s lets no control character through', (format) => {
    const project = projectWith(3).write({
      'out/a\x1b[2J\n.json': '{"a": "\\u001b[2J\u009b\u202e", "b": 1, "total": 1}',
    });
    const { stdout } = project.run(['check', '--format', format]);
    expect(stdout).toContain('out/a\\u001b[2J\\n.json');
    expect([...stdout].filter((character) => '\x1b\u009b\u202e'.includes(character))).toEqual([]);
  });
});

// biome-ignore format: one case a line
test.each([
  [3, [], 0, '1 warning'],
  [3, ['--fail-on', 'warning'], 1, '1 warning'],
  [4, ['--fail-on', 'never'], 0, '1 error'],
  [4, ['contract.json'], 0, 'No findings in 0 files'],
  [4, ['empty', '--allow-empty'], 0, 'No findings'],
  [4, ['empty'], 2, 'no rule applied to anything\ncontract.json covers out/*.json'],
  [4, ['gone'], 2, 'gone does not exist'],
  [4, ['out/*.json'], 2, 'paths are not globs'],
  [4, ['--contract', 'gone.json'], 2, 'gone.json does not exist'],
  [4, ['--contract', 'out/x.json'], 2, 'this is not a contract'],
  [4, ['--root', 'empty', 'out'], 2, 'outside the root'],
  [4, ['--today', '2026-02-30'], 2, 'real date'],
  [4, ['--format', 'xml'], 2, 'Allowed choices'],
  [4, ['--stdin-path', 'out/y.json', 'out'], 2, 'leave out the other paths'],
  [4, ['--nope'], 2, 'unknown option'],
])('a total of %i with %j exits %i', (total, args, status, text) => {
  const result = projectWith(total).write({ 'empty/x.txt': '' }).run(['check', ...args]);
  expect(result.status).toBe(status);
  expect(result[status === 2 ? 'stderr' : 'stdout']).toContain(text);
  expect(result[status === 2 ? 'stdout' : 'stderr']).toBe('');
});

test('--quiet prints only what fails the run', () => {
  expect(projectWith(3).run(['check', '--quiet']).stdout).toBe('');
  expect(projectWith(4).run(['check', '--quiet']).stdout).toMatch(/^out\/x\.json:4:3: error: [^\n]*\n$/);
  expect(projectWith(3).run(['check', '--quiet', '--fail-on', 'warning']).stdout).toContain('warning');
});

test('--stdin-path stands in for a file, there or not, and writes nothing', () => {
  const project = projectWith(3, { note: 'x' });
  const before = project.read('out/x.json');
  for (const file of ['out/x.json', 'out/new.json']) {
    expect(
      project.findings(['--stdin-path', file], { input: '{"a": 1, "b": 1, "total": 3, "note": 1}' }),
    ).toMatchObject([{ file, code: 'computed' }]);
  }
  expect(project.read('out/x.json')).toBe(before);
});

test('$today is the UTC date unless --today says otherwise', () => {
  const project = new Project({
    'contract.json': { 'a.json': { assert: 'false', message: '{$today}' } },
    'a.json': {},
  });
  const dates = [new Date()];
  const [{ message }] = project.findings([], { env: { TZ: 'Pacific/Kiritimati' } });
  expect([...dates, new Date()].map((date) => date.toISOString().slice(0, 10))).toContain(message);
  expect(project.findings(['--today', '2030-01-02'])[0].message).toBe('2030-01-02');
});

test('a closed pipe is not an error', () => {
  const project = new Project({
    'contract.json': { 'a.json': { types: { '[]': 'string' } } },
    'a.json': Array(20_000).fill(0),
  });
  const { stdout, stderr } = project.sh('{ node "$CLI" check; echo "exit $?" >&2; } | head -1', { env: { CLI } });
  expect([stdout.split('\n').length, stderr]).toEqual([2, 'exit 1\n']);
});

test('a stack trace needs CONTRACT_DEBUG', () => {
  const project = new Project({ 'contract.json': { contract: 1, file: {} } });
  expect(project.run(['check']).stderr).toBe(
    'contract.json:3:3: error: unknown key "file"; did you mean "files"?\nThe contract has 1 mistake, so nothing was checked.\n',
  );
  expect(project.run(['check'], { env: { CONTRACT_DEBUG: '1' } }).stderr).toMatch(/\n\s+at /);
});

test.each([
  [['--help'], 0],
  [['--version'], 0],
  [[], 2],
  [['chekc'], 2],
])('contract %j exits %i', (args, status) => expect(new Project().run(args).status).toBe(status));

// biome-ignore format: one case a line
test.each([
  ['a.json', `[${'{},'.repeat(4e6)}{}]`, { required: ['a'] }],
  ['a.md', '- a\n'.repeat(3e5), { words: { min: 1 } }],
  ['a.txt', 'TODO '.repeat(2e5), { forbid: ['TODO'] }],
  ['a.json', '{}', { assert: 'range(1, 9999).map(x => range(1, 9999).map(y => x + y)) == []' }],
])('a file that would not fit in the heap costs only itself: %s', (name, content, block) => {
  const project = new Project({ 'contract.json': { [name]: block, 'z.json': { required: ['z'] } }, [name]: content, 'z.json': {} });
  const findings = project.findings([], { env: { NODE_OPTIONS: '--max-old-space-size=160' } });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('--max-old-space-size'), 'z is missing; add it']);
});
