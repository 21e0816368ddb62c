import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planFixes } from '../../src/engine/fix/plan.js';
import { saveFixes } from '../../src/engine/fix/save.js';
import { disk } from '../../src/files/disk.js';
import { findingsOf, outcomeOf, planOn, ROOT, sourceOf, TODAY } from '../support/memory.js';
import { Project } from '../support/project.js';
import { forSome } from '../support/property.js';

/** The files that change, as bytes. */
function fix(files, paths = []) {
  const plan = planOn({ source: sourceOf(files), cwd: ROOT, paths });
  const { files: fixed } = planFixes(plan, { cwd: ROOT, inputs: { today: TODAY } });
  return Object.fromEntries(fixed.map(({ name, after }) => [name, after]));
}

const DOUBLE = { computed: { t: 'n * 2' } };
const table = (...rows) => `| Item | Cost |\n|-|-|\n${rows.map((row) => `| ${row} |\n`).join('')}`;

describe('one file', () => {
  test.each([
    {
      name: 'keeps a fixed number of decimals',
      file: 'a.json',
      block: DOUBLE,
      before: '{"n": 2, "t": 3.50}',
      after: '{"n": 2, "t": 4.00}',
    },
    { name: 'fills a null', file: 'a.yaml', block: DOUBLE, before: 'n: 2\nt:\n', after: 'n: 2\nt: 4\n' },
    { name: 'keeps a TOML float', file: 'a.toml', block: DOUBLE, before: 'n = 2\nt = 3.5', after: 'n = 2\nt = 4.0' },
    {
      name: 'keeps quotes',
      file: 'a.yaml',
      block: { computed: { t: '"it\'s"' } },
      before: "t: 'x' # y",
      after: "t: 'it''s' # y",
    },
    { name: 'leaves an anchor', file: 'a.yaml', block: DOUBLE, before: 'n: 2\nt: &a 3\nu: *a\n' },
    { name: 'leaves an alias', file: 'a.yaml', block: DOUBLE, before: 'n: &a 2\nt: *a\n' },
    {
      name: 'leaves what a merge key brings in',
      file: 'a.yaml',
      block: { each: 'rows[]', ...DOUBLE },
      before: 'base: &b { n: 1, t: 2 }\nrows: [{ <<: *b, n: 3 }]\n',
    },
    {
      name: 'leaves a map that an alias repeats',
      file: 'a.yaml',
      block: { each: 'a', ...DOUBLE },
      before: 'a: &x { n: 1, t: 3 }\nb: *x\n',
    },
    {
      name: 'mends a key of its own beside a merge key',
      file: 'a.yaml',
      block: { each: 'b', ...DOUBLE },
      before: 'a: &x { n: 1, t: 3 }\nb: { <<: *x, t: 5 }\n',
      after: 'a: &x { n: 1, t: 3 }\nb: { <<: *x, t: 2 }\n',
    },
    { name: 'leaves a key with no colon', file: 'a.yaml', block: DOUBLE, before: '{ n: 2, t }\n' },
    {
      name: 'quotes what YAML 1.1 takes for a boolean',
      file: 'a.yaml',
      block: { computed: { t: "'on'" } },
      before: 't: x\n',
      after: 't: "on"\n',
    },
    {
      name: 'keeps a TOML timestamp one',
      file: 'a.toml',
      block: { computed: { t: 'n' } },
      before: 'n = 2026-03-01T09:00:00Z\nt = 2026-01-01T00:00:00Z',
      after: 'n = 2026-03-01T09:00:00Z\nt = 2026-03-01T09:00:00Z',
    },
    {
      name: 'makes no text of a TOML date',
      file: 'a.toml',
      block: { computed: { t: "'soon'" } },
      before: 't = 2026-01-01',
    },
    {
      name: 'writes nothing that then does not parse',
      file: 'a.toml',
      block: { computed: { t: "'2026-01-01 at noon'" } },
      before: 't = 2026-01-02',
    },
    {
      name: 'mends TOML frontmatter',
      file: 'a.md',
      block: { computed: { t: "'no'" } },
      before: '+++\nt = "x"\n+++\n',
      after: '+++\nt = "no"\n+++\n',
    },
    {
      name: 'leaves the total row of a list',
      file: 'a.json',
      block: { computed: { '[].t': 'n * 2' } },
      before: '[{"s": "TOTAL", "n": 1, "t": 3}]',
    },
    {
      name: 'leaves the total of a map',
      file: 'a.json',
      block: { each: '*', ...DOUBLE },
      before: '{"total": {"n": 1, "t": 3}}',
    },
    {
      name: 'leaves the total row of a table',
      file: 'a.md',
      block: { each: '$body.rows', types: { Cost: 'number' }, computed: { Cost: '5' } },
      before: table('a | 5', '**Subtotal** | 10'),
    },
    {
      name: 'writes no figure that could be read in two ways',
      file: 'a.csv',
      block: { types: { t: 'number' }, computed: { t: '1.125' } },
      before: 's;t\nx;3\n',
    },
    { name: 'adds no field', file: 'a.json', block: DOUBLE, before: '{"n": 2}' },
    {
      name: 'rounds by a tolerance',
      file: 'a.json',
      block: { computed: { t: { equals: '1 / 3', tolerance: 0.005 } } },
      before: '{"t": 1}',
      after: '{"t": 0.33}',
    },
    {
      name: 'mends a value that is out of range too',
      file: 'a.json',
      block: { ...DOUBLE, ranges: { t: { max: 9 } } },
      before: '{"n": 2, "t": 40}',
      after: '{"n": 2, "t": 4}',
    },
    {
      name: 'goes on beside another fault',
      file: 'a.json',
      block: { ...DOUBLE, required: ['x'] },
      before: '{"n": 2, "t": 3}',
      after: '{"n": 2, "t": 4}',
    },
    {
      name: 'stops at a faulty input, however far',
      file: 'a.json',
      block: { ranges: { 'p[]': { max: 9 } }, computed: { n: 'sum(p)', t: 'n * 2' } },
      before: '{"p": [10], "n": 1, "t": 3}',
    },
    {
      name: 'stops at a row that does not parse',
      file: 'a.jsonl',
      block: { computed: { t: 'sum($root[].n)' } },
      before: '{"n": 1, "t": 3}\n{"n": 2,\n',
    },
    {
      name: 'leaves two rules that disagree',
      file: 'a.json',
      block: { ...DOUBLE, rules: [{ computed: { t: 'n' } }] },
      before: '{"n": 2, "t": 2}',
    },
    {
      name: 'leaves a cycle, and fixes the rest',
      file: 'a.json',
      block: { computed: { a: 'b + 1', b: 'a + 1', t: '4' } },
      before: '{"a": 2, "b": 1, "t": 3}',
      after: '{"a": 2, "b": 1, "t": 4}',
    },
    {
      name: 'mends a running balance',
      file: 'a.csv',
      block: { types: { n: 'number', t: 'number' }, computed: { t: '($prev?.t ?? 0) + n' } },
      before: 'n,t\n900,"$1,000.00"\n200,$1\n',
      after: 'n,t\n900,"$900.00"\n200,$1100\n',
    },
    {
      name: 'keeps a decimal comma bare',
      file: 'a.csv',
      block: { ...DOUBLE, decimal: ',', types: { n: 'number', t: 'number' } },
      before: 'n;t\n1,25;3\n',
      after: 'n;t\n1,25;2,5\n',
    },
    {
      name: 'mends a cell of a table',
      file: 'a.md',
      block: { each: '$body.rows', types: { Cost: 'number' }, computed: { Cost: '1500' } },
      before: table('a | $**1,400**/mo'),
      after: table('a | $**1,500**/mo'),
    },
    {
      name: 'mends data in a fence',
      file: 'a.md',
      block: { each: '$body.code[].data', ...DOUBLE },
      before: '```yaml\nn: 2\nt: 3\n```',
      after: '```yaml\nn: 2\nt: 4\n```',
    },
    {
      name: 'mends prose in a field, and keeps its escapes',
      file: 'a.json',
      block: { each: 's', states: ['Score: {72}'] },
      before: '{"s": "\\u00e9 5 of 5\\nScore: 75"}',
      after: '{"s": "\\u00e9 5 of 5\\nScore: 72"}',
    },
    {
      name: 'rounds as the prose does',
      file: 'a.md',
      block: { states: ['of {2000000 / 3}'] },
      before: 'of $0.9M',
      after: 'of $0.7M',
    },
    { name: 'leaves a bound', file: 'a.md', block: { states: ['of {512}'] }, before: 'of over 200' },
    {
      name: 'leaves what might be an average',
      file: 'a.md',
      block: { totals: true },
      before: table('a | 2', 'b | 4', 'Total | 3'),
    },
    {
      name: 'leaves a total of a faulty row',
      file: 'a.md',
      block: { totals: ['Cost'], grounded: { figures: '[20]' } },
      before: table('a | 20', 'b | 40', 'Total | 9'),
    },
  ])('$name', ({ file, block, before, after }) => {
    const files = { 'contract.json': { [file]: block }, [file]: before };
    expect(outcomeOf(files).report.summary.errors).toBeGreaterThan(0);
    expect(fix(files)[file]?.toString()).toBe(after);
  });
});

test('a file is not fixed from a wrong one that is not named', () => {
  const contract = { 'z.json': DOUBLE, 'a.md': { states: ["Total: {read('z.json').t}"] } };
  const files = { 'contract.json': contract, 'z.json': { n: 2, t: 3 }, 'a.md': 'Total: 5' };
  expect(fix(files, ['a.md'])).toEqual({});
  expect(String(fix(files)['a.md'])).toBe('Total: 4');
});

test('a count is not fixed from rows of which one is a repeat', () => {
  const files = { 'a.csv': { unique: ['id'] }, 'b.json': { computed: { rows: "read('a.csv').length" } } };
  const fixes = (text) =>
    findingsOf({ files }, { 'a.csv': text, 'b.json': { rows: 2 } }, { findsFixes: true }).map(({ fix }) => fix?.text);
  expect([fixes('id\n1\n2\n3\n'), fixes('id\n1\n2\n2\n')]).toEqual([['3'], [undefined, undefined]]);
});

test('a file that changed since it was read is left alone', () => {
  const project = new Project({ 'contract.json': { 'a.json': DOUBLE }, 'a.json': { n: 2, t: 3 } });
  const plan = planOn({ source: disk, cwd: project.root, paths: [] });
  const { files } = planFixes(plan, { cwd: project.root, inputs: { today: TODAY } });
  project.write({ 'a.json': 'new' });
  expect(saveFixes(files)).toEqual({ saved: [], failures: ['not fixed: a.json has changed since it was read'] });
  expect(project.read('a.json')).toBe('new');
});

test('the command', () => {
  const project = new Project({ 'contract.json': { 'a.json': DOUBLE }, 'a.json': '{"n": 2, "t": 3}\n' });
  expect(project.findings()).toMatchObject([{ fix: { text: '4' } }]);
  expect(project.run(['check', '--fix', '--dry-run'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('+++ b/a.json\n@@ -1,1 +1,1 @@\n-{"n": 2, "t": 3}\n+{"n": 2, "t": 4}\n'),
  });
  expect([['--fix', '--staged'], ['--dry-run']].map((args) => project.run(['check', ...args]).status)).toEqual([2, 2]);
  const { status, stdout, stderr } = project.run(['check', '--fix', '--format', 'json']);
  expect([status, JSON.parse(stdout).summary.fixed, stderr]).toEqual([0, 1, 'a.json:1: fixed t from 3 to 4\n']);
});

test.each([
  ['windows-1252', 's;t\r\nZ\xfcrich;3 \x80\r\nx;4 \x80\r\n', 's;t\r\nZ\xfcrich;12 \x80\r\nx;12 \x80\r\n'],
  ['shift_jis', 's;t\n\x93\x8c\x8b\x9e;3\n', 's;t\n\x93\x8c\x8b\x9e;12\n'],
])('a file in %s keeps its other bytes', (encoding, before, after) => {
  const block = { encoding, types: { t: 'number' }, computed: { t: '12' } };
  expect(
    fix({ 'contract.json': { 'a.csv': block }, 'a.csv': Buffer.from(before, 'latin1') })['a.csv'].toString('latin1'),
  ).toBe(after);
});

test('a value that the encoding cannot hold is left alone, and the others are fixed', () => {
  const block = { encoding: 'windows-1252', computed: { a: "'東京'", b: "'Köln'" } };
  const { 'a.csv': fixed } = fix({ 'contract.json': { 'a.csv': block }, 'a.csv': 'a,b\nx,y\n' });
  expect(fixed.toString('latin1')).toBe('a,b\nx,Köln\n');
});

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
];
const TYPED = { ...DOUBLE, types: { n: 'number', t: 'number' } };

test.each([
  { file: 'a.json', block: DOUBLE, write: (s, n, t) => `{ "s": "${s}",\n\t"n":${n} , "t" :${t}}` },
  { file: 'a.jsonc', block: DOUBLE, write: (s, n, t) => `{ // ${s}\n"n": ${n}, "t": /* ${s} */ ${t}, }` },
  { file: 'a.jsonl', block: DOUBLE, write: (s, n, t) => `{"s":"${s}","n":1,"t":2}\n\n{"t":${t},"n":${n}}\n` },
  {
    file: 'a.yaml',
    block: DOUBLE,
    write: (s, n, t) => `s: "${s}"\nn: ${n}\nt:   ${t} # ${s}\n---\n{ n: ${n}, t: ${t} }\n`,
  },
  { file: 'a.toml', block: DOUBLE, write: (s, n, t) => `s = "${s}"\nn = ${n}\nt=${t} # ${s}\n` },
  { file: 'a.csv', block: TYPED, write: (s, n, t) => `s,n,t\n"${s}",${n},${t}\n"${s}\n",${n},"${t}"\n` },
  { file: 'a.tsv', block: TYPED, write: (s, n, t) => `t\tn\ts\n${t}\t${n}\t${s}\n` },
  { file: 'a.md', block: DOUBLE, write: (s, n, t) => `---\nn: ${n}\nt: ${t}\n---\n${s}\n` },
  {
    file: 'a.md',
    block: { states: ['Sum: {n * 2}'] },
    write: (s, n, t) => `---\nn: ${n}\n---\n- So ${s} then. *Sum:*\n  **${t}**.\n`,
  },
  {
    file: 'a.md',
    block: { totals: ['Cost'] },
    write: (s, n, t) => table(`a ${s} | ${n}`, `b | ${n}`, `Total | _${t}_`),
  },
  {
    file: 'a.txt',
    block: { states: ["Sum: {number(source('n.txt')) * 2}"] },
    write: (s, _, t) => `${s}\n\nSum: ${t}\n`,
  },
])(
  'in $file under $block, only the value changes, the finding goes, and a second run changes nothing',
  ({ file, block, write }) => {
    const [text, number] = [
      fc.constantFrom('é😀', 'a, b; c', '12', '&amp;', ''),
      fc.integer({ min: -9999, max: 9999 }),
    ];
    forSome(text, number, number, fc.constantFrom(...ENCODINGS), (s, n, wrong, encode) => {
      fc.pre(wrong !== n * 2);
      const files = { 'contract.json': { [file]: block }, 'n.txt': String(n), [file]: encode(write(s, n, wrong)) };
      const fixed = fix(files);
      expect(fixed).toEqual({ [file]: encode(write(s, n, n * 2)) });
      expect(outcomeOf({ ...files, ...fixed }).report.findings).toEqual([]);
      expect(fix({ ...files, ...fixed })).toEqual({});
    });
  },
);
