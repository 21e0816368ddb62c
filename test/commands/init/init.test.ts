import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inferContract } from '../../../src/commands/init/infer.js';
import { notesOn } from '../../../src/commands/init/notes.js';
import { printJson, printYaml } from '../../../src/commands/init/print.js';
import { collectSamples } from '../../../src/commands/init/samples.js';
import { Contracts } from '../../../src/contract/discover.js';
import { Tree } from '../../../src/files/tree.js';
import { findingsOf, outcomeOf, ROOT, sourceOf, words } from '../../support/memory.js';
import { CLI, Project } from '../../support/project.js';
import { forAll, forSome } from '../../support/property.js';
import { csv, INVOICES, LEDGER, numbered, RUNS } from '../../support/samples.js';

function draftFor(files) {
  const source = sourceOf(files);
  const samples = collectSamples(new Tree(ROOT, source), [''], new Contracts(source, ROOT));
  return { samples, ...inferContract(samples) };
}

const entriesFor = (files) => draftFor(files).entries.files;
const blockFor = (samples, extension) => Object.values(entriesFor(numbered(samples, extension)))[0];
const statuses = (...values) => values.map((status) => ({ status }));

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('fields', () => {
  test('only what every sample has is required, and what was null may be', () => {
    expect(
      blockFor([
        { id: 1, due: '2026-01-05', note: 'a', paid: null },
        { id: 2, due: '2026-02-05', paid: 4.5 },
      ]),
    ).toEqual({
      required: ['id', 'due', 'paid'],
      nullable: ['paid'],
      types: { id: 'number', due: 'date', paid: 'number' },
    });
  });

  test.each([
    {
      name: 'five samples, each value twice',
      samples: statuses('open', 'done', 'open', 'done', 'open'),
      enums: { status: ['done', 'open'] },
    },
    { name: 'four samples', samples: statuses('open', 'done', 'open', 'done'), enums: undefined },
    { name: 'a value seen once', samples: statuses('open', 'done', 'open', 'done', 'lost'), enums: undefined },
    { name: 'one value', samples: statuses('open', 'open', 'open', 'open', 'open'), enums: undefined },
    { name: 'names', samples: ['a', 'b', 'a', 'b', 'a'].map((author) => ({ author })), enums: undefined },
    { name: 'lists of people', samples: times(6, () => ({ attendees: ['Ana', 'Li'] })), enums: undefined },
    { name: 'subjects', samples: ['a', 'b', 'a', 'b', 'a'].map((subject) => ({ subject })), enums: undefined },
  ])('an enum from $name', ({ samples, enums }) => {
    expect(blockFor(samples).enums ?? blockFor(samples).rules?.[0].enums).toEqual(enums);
  });

  test('keys that are data are not required', () => {
    const samples = [{ by_day: { '2026-01-01': 1, '2026-01-02': 2 } }, { by_day: { '2026-01-02': 5 } }];
    expect(blockFor(samples)).toEqual({ required: ['by_day'], types: { by_day: 'object', 'by_day.*': 'number' } });
  });
});

describe('formulas', () => {
  test('are found, inner ones first', () => {
    expect(Object.entries(blockFor(INVOICES).computed)).toEqual([
      ['lines[].amount', 'qty * price'],
      ['subtotal', 'sum(lines[].amount)'],
      ['total', 'subtotal + tax'],
    ]);
  });

  test.each([
    { name: 'two samples', samples: INVOICES.slice(0, 2).map(({ lines, ...rest }) => rest) },
    { name: 'copies of one sample', samples: Array(4).fill({ a: 20, b: 22, total: 42 }) },
    { name: 'a sample that is off', samples: [42, 43, 45].map((total, index) => ({ a: 20 + index, b: 22, total })) },
    { name: 'adding zero', samples: [5, 17, 29].map((a) => ({ a, b: 0, c: a })) },
  ])('none comes of $name', ({ samples }) => {
    expect(blockFor(samples).computed).toBeUndefined();
  });
});

test('prose gets the sections that all share, and round bands with room to spare', () => {
  const memo = (count, more) => `# Memo ${count}\n## Verdict: yes\n${words(count)} https://example.com\n${more}`;
  expect(blockFor([memo(200, '## Risks\nSome.'), memo(400, '## Risks (two)\nSome.\n## Aside\nOne.')], 'md')).toEqual({
    sections: ['Verdict', 'Risks'],
    words: { min: 100, max: 850 },
    urls: { min: 1 },
  });
});

test.each([
  { paths: ['runs/a/scores.json', 'runs/b/scores.json'], globs: ['runs/*/scores.json'] },
  { paths: ['runs/2026-01-02/scores.json'], globs: ['runs/*/scores.json'] },
  { paths: ['out/report-1.json', 'out/report-2.json'], globs: ['out/report-*.json'] },
  {
    paths: ['out/a.json', 'out/b.json', 'package.json', 'README.md', '.cache/a.json', 'node_modules/a/b.json'],
    globs: ['out/*.json'],
  },
])('$paths is matched by $globs', ({ paths, globs }) => {
  expect(Object.keys(entriesFor(Object.fromEntries(paths.map((path) => [path, { id: 1 }]))))).toEqual(globs);
});

describe('tables', () => {
  test.each([
    { header: 'note,id', ids: 'abcdef', unique: ['id'] },
    { header: 'ticket_id,note', ids: 'abcdef', unique: ['ticket_id'] },
    { header: 'ticketId,customer_id', ids: 'abcdef', unique: ['ticketId'] },
    { header: 'ticket_id,note', ids: 'abcdea', unique: undefined },
    { header: 'paid,note', ids: 'abcdef', unique: undefined },
  ])('with the columns $header and the values $ids, $unique is unique', ({ header, ids, unique }) => {
    const rows = Array.from(ids, (id) => [`x-${id}`, `y-${id}`]);
    const lines = rows.map((row) =>
      JSON.stringify(Object.fromEntries(header.split(',').map((key, at) => [key, row[at]]))),
    );
    expect(blockFor([csv(header, rows)], 'csv').unique).toEqual(unique);
    expect(blockFor([lines.join('\n')], 'jsonl').unique).toEqual(unique);
  });

  test('a CSV file gives columns, types, enums and a running balance', () => {
    const block = entriesFor({ 'ledger.csv': LEDGER })['./ledger.csv'];
    expect(block).toMatchObject({
      required: ['date', 'kind', 'amount', 'balance'],
      types: { date: 'date', amount: 'number', balance: 'number' },
      enums: { kind: ['credit', 'debit'] },
    });
    expect(JSON.stringify(block)).toContain('$prev.balance + amount');
  });

  test('a decimal comma is recognised', () => {
    const text = `Menge;Preis;Summe\n2;1,50;3,00\n3;12,25;36,75\n7;0,30;2,10\n5;4,10;20,50\n`;
    expect(entriesFor({ 'a.csv': text })['./a.csv']).toMatchObject({
      decimal: ',',
      computed: { Summe: 'Menge * Preis' },
    });
  });

  const quote = (n) =>
    `**Client:** Client ${n}\n**Status:** ${n % 2 ? 'sent' : 'draft'}\n\n## Costs\n\n| Item | Cost |\n|---|---|\n` +
    `| Pump | $${110 + n * 7} |\n| Pipe | $${23 + n * 3} |\n| Total | $${133 + n * 10} |\n`;
  const quotes = numbered(times(6, quote), 'md');

  test.each([
    { from: '**Status:** draft', to: '**Status:** banana', code: 'enums' },
    { from: '**Client:** Client 0\n', to: '', code: 'required' },
    { from: '$133', to: '$143', code: 'totals' },
  ])('what is learned from Markdown catches a fault of $code', ({ from, to, code }) => {
    const faulty = { 'out/9.md': quote(0).replace(from, to) };
    expect(findingsOf(draftFor(quotes).entries, faulty).map((finding) => finding.code)).toEqual([code]);
  });

  test('a last row labelled Sum is a total too', () => {
    const summed = (n) => quote(n).replace('Total', 'Sum');
    const { entries } = draftFor(numbered(times(6, summed), 'md'));
    expect(JSON.stringify(entries)).toContain('"totals":["Cost"]');
    const codesOn = (text) => findingsOf(entries, { 'out/9.md': text }).map(({ code }) => code);
    expect([codesOn(summed(0)), codesOn(summed(0).replace('$133', '$143'))]).toEqual([[], ['totals']]);
  });

  test('a tracker gets rules on its rows, and no word limit', () => {
    const rows = times(40, (n) => `| ${n + 1} | Firm ${n} | ${['open', 'won', 'lost'][n % 3]} |\n`).join('');
    const block = entriesFor({ 'tracker.md': `# Leads\n\n| # | Firm | Status |\n|---|---|---|\n${rows}` })[
      './tracker.md'
    ];
    expect(JSON.stringify(block)).toContain('"enums":{"Status":["lost","open","won"]}');
    expect(block.words).toBeUndefined();
  });
});

test('the entries of a log share their fields, and their titles are no rule', () => {
  const entry = (week) => `## 2026-W${week}\n\n- **Rows:** ${week * 3}\n- **Checked by:** Shift ${week}\n\n`;
  const log = `# Log\n\n${[10, 11, 12].map(entry).join('')}`;
  const { entries } = draftFor({ 'out/log.md': log });
  const codesOn = (text) => findingsOf(entries, { 'out/log.md': text }).map(({ code }) => code);
  expect([codesOn(`# Log\n\n${entry(13)}`), codesOn(log.replace('- **Rows:** 33\n', ''))]).toEqual([[], ['required']]);
});

test("a field that names its file's folder is no enum", () => {
  const files = times(6, (n) => [`out/${n % 2 ? 'art' : 'math'}/${n}/a.json`, { area: n % 2 ? 'art' : 'math' }]);
  expect(Object.values(entriesFor(Object.fromEntries(files)))).toEqual([{ required: ['area'] }]);
});

test.each([
  { prose: 'It has 412 users.', says: 'grounded: { figures' },
  { prose: 'It has 412 users, and 977 cats.', says: 'ranges:' },
  { prose: 'See https://example.com/a.', says: 'grounded: { urls' },
])('grounding is suggested only if the samples keep it: $prose', ({ prose, says }) => {
  const { samples, ...draft } = draftFor({ 'out/a.md': prose, 'out/a.json': { users: 412 } });
  expect(notesOn(samples, draft).at(-1)).toContain(says);
});

test('a map of translations is one rule', () => {
  const texts = (language) => Object.fromEntries(times(300, (n) => [`screen_${n}.title`, `${language} ${n}`]));
  const { entries } = draftFor({ 'locales/de.json': texts('de'), 'locales/fr.json': texts('fr') });
  expect(entries.files).toEqual({ 'locales/*.json': { types: { '*': 'string' } } });
});

test('the files of a folder are tied together', () => {
  const { entries } = draftFor(RUNS);
  expect(entries.files['ideas/*/scores.json'].computed).toEqual({ idea: '$file.dir' });
  expect(entries.files['ideas/*/memo.md']).toMatchObject({
    computed: { score: "read('scores.json').score" },
    states: [expect.stringMatching(/^Final score: \{.*score\}/)],
  });
  expect(entries.folders).toEqual({ 'ideas/*': { contains: ['memo.md', 'scores.json'] } });
});

test.each([
  {
    name: 'what it skipped',
    files: { ...numbered(INVOICES), 'out/a.png': 'x' },
    says: '1 file in other formats: .png',
  },
  {
    name: 'text that got no entry',
    files: { ...numbered(INVOICES), 'out/log.txt': 'Began.\n' },
    says: 'Text for which no rule was found: ',
  },
  {
    name: 'what has too few samples',
    files: numbered(INVOICES),
    says: 'out/*.json has only 3 samples; finding enums takes 5',
  },
  {
    name: 'a rule to write',
    files: numbered([{ verdict: 'go' }]),
    says: 'enums: { verdict: [go, …] } under out/*.json',
  },
  {
    name: 'a sample that breaks what the others keep',
    files: { 'ledger.csv': LEDGER.replace('2026-01-13', '13 Jan') },
    says: 'ledger.csv:5 breaks types: { date: date }, which 11 of 12 keep',
  },
])('it ends by saying $name', ({ files, says }) => {
  const { samples, ...draft } = draftFor(files);
  expect(notesOn(samples, draft).join('')).toContain(says);
});

test('any table passes the contract that is drafted from it', () => {
  const cell = fc.constantFrom(
    '',
    '1',
    '2',
    '3',
    '6',
    '-2',
    '$4.50',
    '007',
    'n/a',
    'open',
    'Total',
    '2026-01-02',
    '5%',
  );
  const header = fc.uniqueArray(fc.constantFrom('Id', 'Qty', 'Unit price', 'Total', 'Status', '#', 'a.b', 'in', '$'), {
    minLength: 3,
    maxLength: 3,
  });
  const tables = fc.array(fc.array(fc.tuple(cell, cell, cell), { maxLength: 7 }), { minLength: 1, maxLength: 5 });
  const markdown = (names, rows) =>
    [names, names.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |\n`).join('');
  forSome(header, tables, fc.boolean(), (names, all, isCsv) => {
    const texts = all.map((rows) => (isCsv ? csv(names.join(), rows) : markdown(names, rows)));
    const files = numbered(texts, isCsv ? 'csv' : 'md');
    expect(findingsOf(draftFor(files).entries, files)).toEqual([]);
  });
});

test('any samples pass the contract that is printed for them', () => {
  const key = fc.constantFrom('a', 'b', 'total', 'x.y', 'in', '', '*', '$', 'né', '__proto__', 'a[]', '1');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.integer({ min: -2, max: 6 }), fc.constantFrom(null, true, 0.1, 'on', 'off', '', '2026-01-02')),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const samples = fc.array(fc.oneof(fc.dictionary(key, value), value), { minLength: 1, maxLength: 7 });
  forAll(samples, fc.boolean(), (values, isYaml) => {
    const files = numbered(values.map((each) => JSON.stringify(each)));
    const contract = { contract: 1, ...draftFor(files).entries };
    const printed = isYaml ? { 'contract.yaml': printYaml(contract) } : { 'contract.json': printJson(contract) };
    expect(outcomeOf({ ...files, ...printed }).report).toMatchObject({
      findings: [],
      summary: { files: values.length },
    });
  });
});

describe('the command', () => {
  test('a fixture is one whole folder, and nothing is written among the outputs', () => {
    const project = new Project({ ...RUNS, 'ideas/harbour/chart.png': 'x' });
    const before = project.sh('find ideas').stdout;
    project.run(['init', 'ideas']);
    expect(project.sh('ls fixtures/sample/ideas/*').stdout).toBe('chart.png\nmemo.md\nscores.json\n');
    expect(project.sh('find ideas').stdout).toBe(before);
  });

  test('with no outputs, it writes a starter whose rules are proven', () => {
    const project = new Project();
    expect(project.run(['init']).stdout).toContain('--template');
    expect(project.sh('ls').stdout).toBe('contract.json\nfixtures\n');
    expect([project.run(['test']).status, project.run(['mutate']).status]).toEqual([0, 0]);
  });

  test('--stdout keeps to the fixtures that init made', () => {
    const project = new Project(numbered(INVOICES));
    project.run(['init']);
    expect(
      project.sh(`node "${CLI}" init --yaml --stdout > ../new.yaml && rm contract.json && mv ../new.yaml contract.yaml`)
        .status,
    ).toBe(0);
    expect(project.run(['test']).status).toBe(0);
  });

  test('never overwrites a contract, and --stdout writes nothing', () => {
    const project = new Project({ ...numbered(INVOICES), 'contract.yaml': 'a.json: { required: [id] }' });
    expect(project.run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--stdout') });
    expect(JSON.parse(project.run(['init', '--stdout']).stdout).files).toHaveProperty(['out/*.json']);
    expect(project.sh('ls -A').stdout).toBe('contract.yaml\nout\n');
  });

  test("keeps out of a project's own fixtures", () => {
    const project = new Project({ ...numbered(INVOICES), 'fixtures/users/a.json': {} });
    project.run(['init']);
    expect(project.sh('ls fixtures').stdout).toBe('users\n');
    expect(project.run(['test']).status).toBe(0);
  });

  test('names a sample that does not parse', () => {
    const project = new Project(numbered([...INVOICES, '{ "id":']));
    expect(project.run(['init'])).toMatchObject({ status: 0, stderr: expect.stringContaining('Left out out/4.json') });
  });

  test.each([
    { path: 'gone', cause: 'does not exist' },
    { path: '..', cause: 'outside this folder' },
  ])('refuses the path $path', ({ path, cause }) => {
    expect(new Project().run(['init', path])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});
