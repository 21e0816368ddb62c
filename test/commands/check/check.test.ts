import { describe, expect, test } from 'vitest';
import { CLI, Project } from '../../support/project.js';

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
    expect(projectWith(4).spawn(['check'])).toEqual({
      status: 1,
      stderr: '',
      stdout: `out/x.json:1:1: warning: note is missing; add it (rule note). Hint: Say why. [required]
out/x.json:4:3: error: total is 4; it must be 3, from \`a + b\` with a = 1, b = 2 [computed]
1 error and 1 warning in 1 file; 1 can be fixed with --fix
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
      │   ^^^^^^^^^^

✗ 1 error and 1 warning in 1 file; 1 can be fixed with --fix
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
      summary: { files: 1, errors: 1, warnings: 0, fixable: 1 },
      findings: [
        {
          fix: { text: '3' },
          file: 'x.json',
          line: 4,
          column: 3,
          endLine: 4,
          endColumn: 13,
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
    { env: {}, isColoured: false },
    { env: { FORCE_COLOR: '1' }, isColoured: true },
    { env: { FORCE_COLOR: '0' }, isColoured: false },
  ])('colour with $env: $isColoured', ({ env, isColoured }) => {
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

test.each([
  { total: 3, args: [], status: 0, text: '1 warning' },
  { total: 3, args: ['--fail-on', 'warning'], status: 1, text: '1 warning' },
  { total: 4, args: ['--fail-on', 'never'], status: 0, text: '1 error' },
  { total: 4, args: ['contract.json'], status: 0, text: 'No findings in 0 files' },
  { total: 4, args: ['empty', '--allow-empty'], status: 0, text: 'No findings' },
  { total: 4, args: ['empty'], status: 2, text: 'no rule applied to anything\ncontract.json covers out/*.json' },
  { total: 4, args: ['gone'], status: 2, text: 'gone does not exist' },
  { total: 4, args: ['out/*.json'], status: 2, text: 'paths are not globs' },
  { total: 4, args: ['--contract', 'gone.json'], status: 2, text: 'gone.json does not exist' },
  { total: 4, args: ['--contract', 'out/x.json'], status: 2, text: 'this is not a contract' },
  { total: 4, args: ['--root', 'empty', 'out'], status: 2, text: 'outside the root' },
  { total: 4, args: ['--today', '2026-02-30'], status: 2, text: 'real date' },
  { total: 4, args: ['--format', 'xml'], status: 2, text: 'Allowed choices' },
  { total: 4, args: ['--stdin-path', 'out/y.json', 'out'], status: 2, text: 'leave out the other paths' },
  { total: 4, args: ['--nope'], status: 2, text: 'unknown option' },
])('a total of $total with $args exits $status', ({ total, args, status, text }) => {
  const result = projectWith(total)
    .write({ 'empty/x.txt': '' })
    .run(['check', ...args]);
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
    const input = '{"a": 1, "b": 1, "total": 3, "note": 1}';
    const { stdout } = project.spawn(['check', '--format', 'json', '--stdin-path', file], { input });
    expect(JSON.parse(stdout).findings).toMatchObject([{ file, code: 'computed' }]);
  }
  expect(project.read('out/x.json')).toBe(before);
});

test('$today is the UTC date unless --today says otherwise', () => {
  const project = new Project({
    'contract.json': { 'a.json': { assert: 'false', message: '{$today}' } },
    'a.json': {},
  });
  const dates = [new Date()];
  const [{ message }] = JSON.parse(
    project.spawn(['check', '--format', 'json'], { env: { TZ: 'Pacific/Kiritimati' } }).stdout,
  ).findings;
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
    'contract.json:3:3: error: unknown key "file"; did you mean "files"?\nThe contract has 1 mistake, ' +
      'so nothing was checked.\n',
  );
  expect(project.run(['check'], { env: { CONTRACT_DEBUG: '1' } }).stderr).toMatch(/\n\s+at /);
});

test.each([
  { args: ['--help'], status: 0 },
  { args: ['--version'], status: 0 },
  { args: [], status: 2 },
  { args: ['chekc'], status: 2 },
])('contract $args exits $status', ({ args, status }) => expect(new Project().spawn(args).status).toBe(status));
