import { appendFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const lines = (count, make) => `${times(count, (index) => JSON.stringify(make(index))).join('\n')}\n`;
const SMALL_HEAP = { env: { NODE_OPTIONS: '--max-old-space-size=64' } };
const contractFor = (files, top) => ({ 'contract.json': { contract: 1, files, ...top } });
const reportOf = (project, args = [], options = {}) =>
  JSON.parse(project.run(['check', '--format', 'json', ...args], options).stdout);

describe('a file that is larger than the heap and the default limit', () => {
  const NOTE = 'n'.repeat(2000);
  const key = (index) => `key-of-some-length-${index}`;
  function large(name, header, line) {
    const project = new Project({ [name]: header });
    for (let block = 0; block < 40; block++)
      appendFileSync(project.path(name), times(1000, (index) => `${line(block * 1000 + index)}\n`).join(''));
    appendFileSync(project.path(name), line(7));
    return project;
  }
  const jsonLine = (index) => JSON.stringify({ id: key(index), note: NOTE });

  test.each([
    { name: 'a.jsonl', header: '', line: jsonLine, first: 8 },
    { name: 'a.csv', header: 'id,note\n', line: (index) => `${key(index)},${NOTE}`, first: 9 },
  ])('is checked: $name', ({ name, header, line, first }) => {
    // A finding in every part must not keep the text of that part.
    const block = { unique: ['id'], rules: [{ severity: 'warning', patterns: { id: '[^0]$' } }] };
    const project = large(name, header, line).write(contractFor({ [name]: block }));
    const { summary, findings } = reportOf(project, [], SMALL_HEAP);
    expect(summary).toEqual({ files: 1, errors: 1, warnings: 4000 });
    expect(findings.at(-1)).toMatchObject({
      path: '[40000].id',
      message: expect.stringContaining(`[7].id on line ${first};`),
    });
  });

  test('is refused if a rule needs all rows, or the contract sets a size', () => {
    const project = large('a.jsonl', '', jsonLine);
    const refusal = (block, top) =>
      project
        .write(contractFor({ 'a.jsonl': block }, top))
        .findings()
        .map(({ message }) => message);
    expect(refusal({ required: ['gone'], rules: [{ id: 'known', assert: 'id in $root[].id' }] })).toEqual([
      expect.stringMatching(
        /over the limit of 64 .*`id in \$root\[\]\.id` needs all rows at once \(rule known\); shorten it, or raise/,
      ),
    ]);
    expect(refusal({ required: ['id'] }, { limits: { data_mb: 64 } })).toEqual([
      expect.stringContaining('over the limit of 64; shorten'),
    ]);
  });
});

test('a runaway regex in a large file is stopped', () => {
  const project = new Project({
    ...contractFor({ 'a.jsonl': { patterns: { s: '^(a|a)+$' } } }, { limits: { seconds: 0.5 } }),
    'a.jsonl': lines(20_000, (index) => ({ s: index === 15_000 ? `${'a'.repeat(99)}!` : 'b' })),
  });
  expect(project.findings()).toMatchObject([{ code: 'limit', message: expect.stringContaining('limits.seconds') }]);
});

test('a large file is fixed far from its start', () => {
  const table = (last) => `n;twice\r\n${'1;2\r\n'.repeat(40_000)}3;${last}\r\n`;
  const block = { types: { '*': 'number' }, computed: { twice: 'n * 2' } };
  const project = new Project({ ...contractFor({ 'a.csv': block }), 'a.csv': table(5) });
  expect(project.run(['check', '--fix']).status).toBe(0);
  expect(project.read('a.csv')).toBe(table(6));
});

test('a flood of findings is cut at the same place with and without threads, and a baseline holds it all', () => {
  const entry = { rules: [{ severity: 'warning', required: ['a'] }, { ranges: { id: { max: 998 } } }] };
  const files = Object.fromEntries(times(102, (index) => [`${index}.jsonl`, lines(1000, (id) => ({ id }))]));
  const project = new Project({ ...contractFor({ '*.jsonl': entry }), ...files });
  const [alone, shared] = ['1', '2'].map((CONTRACT_THREADS) => project.spawn(['check'], { env: { CONTRACT_THREADS } }));
  expect(alone.stdout.slice(-120)).toContain('102 errors and 102000 warnings in 102 files; 77024 of them not listed');
  expect(shared.stdout === alone.stdout).toBe(true);
  expect(project.run(['baseline']).stdout).toContain('Wrote 102102 findings');
  expect(project.run(['check']).status).toBe(0);
});

test('test --update rewrites a long list of findings', () => {
  const entry = (index) => ({ file: 'a.jsonl', code: 'required', path: `[${index}].a` });
  const project = new Project({
    ...contractFor({ 'a.jsonl': { required: ['a'] } }),
    'fixtures/long/a.jsonl': lines(20_000, (index) => (index % 4 === 1 ? { a: 1 } : {})),
    'fixtures/long/expected.json': { findings: times(10_002, entry) },
  });
  expect(project.run(['test', '--update']).status).toBe(0);
  expect(JSON.parse(project.read('fixtures/long/expected.json')).findings).toEqual(
    times(20_000, entry).filter((_, index) => index % 4 !== 1),
  );
});

test('threads change no finding, and no order', () => {
  const folders = Array.from({ length: 900 }, (_, n) => [
    [`out/${n}/a.json`, n % 97 === 0 ? '{' : { id: n % 850, total: n % 5 }],
    ...(n % 7 === 0
      ? []
      : [
          [
            `out/${n}/m.md`,
            `---\ntotal: 1\n---\n${'TODO and more. '.repeat(n % 3)}\n${'# Part\n\n*Text*.\n'.repeat(20)}`,
          ],
        ]),
  ]);
  const project = new Project({
    ...Object.fromEntries(folders.flat()),
    'shared.json': '[',
    'contract.json': {
      contract: 1,
      files: {
        'a.json': {
          schema: { properties: { total: { maximum: 3 } } },
          assert: "read('m.md').total > 0 && read('/shared.json') != null",
        },
        'm.md': { computed: { total: "read('a.json').total" }, forbid: ['TODO'] },
      },
      folders: { 'out/*': { contains: ['m.md'] }, out: { each: "files('*/a.json')", unique: ['id'] } },
    },
  });
  const [alone, shared] = ['1', '3'].map((threads) =>
    project.spawn(['check', '--format', 'pretty'], { env: { CONTRACT_THREADS: threads } }),
  );
  expect(alone.stdout).toMatch(/✗ \d{4} errors/);
  expect(shared).toEqual(alone);
});

test.each([
  { name: 'a.json', content: `[${'{},'.repeat(4e6)}{}]`, block: { required: ['a'] } },
  { name: 'a.md', content: '- a\n'.repeat(3e5), block: { words: { min: 1 } } },
  { name: 'a.json', content: '{}', block: { assert: 'range(1, 9999).map(x => range(1, 9999).map(y => x + y)) == []' } },
])('a file that would not fit in the heap costs only itself: $name', ({ name, content, block }) => {
  const project = new Project({
    'contract.json': { [name]: block, 'z.json': { required: ['z'] } },
    [name]: content,
    'z.json': {},
  });
  const findings = project.findings([], { env: { NODE_OPTIONS: '--max-old-space-size=160' } });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('--max-old-space-size'),
    'z is missing; add it',
  ]);
});
