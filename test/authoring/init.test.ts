import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Contracts } from '../../src/contract/discover.js';
import { collectSamples, inferContract, printJson, printYaml } from '../../src/infer/index.js';
import { Tree } from '../../src/sources/tree.js';
import { outcomeOf, ROOT, sourceOf, words } from '../support/memory.js';
import { CLI, Project } from '../support/project.js';
import { forAll } from '../support/property.js';

function entriesFor(files) {
  const source = sourceOf(files);
  return inferContract(collectSamples(new Tree(ROOT, source), [''], new Contracts(source, ROOT))).entries;
}

const numbered = (samples, extension = 'json') =>
  Object.fromEntries(samples.map((sample, index) => [`out/${index + 1}.${extension}`, sample]));
const blockFor = (samples, extension) => Object.values(entriesFor(numbered(samples, extension)))[0];
const statuses = (...values) => values.map((status) => ({ status }));

const INVOICES = [
  [3, 1999, 2, 550, 710],
  [7, 1205, 4, 325, 95],
  [5, 831, 9, 1270, 233],
].map(([qty, price, otherQty, otherPrice, tax], index) => ({
  id: `A-${index}`,
  lines: [
    { qty, price, amount: qty * price },
    { qty: otherQty, price: otherPrice, amount: otherQty * otherPrice },
  ],
  subtotal: qty * price + otherQty * otherPrice,
  tax,
  total: qty * price + otherQty * otherPrice + tax,
}));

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
  ])('an enum from $name', ({ samples, enums }) => {
    expect(blockFor(samples).enums).toEqual(enums);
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
    { name: 'two samples', samples: INVOICES.slice(0, 2) },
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
    words: { min: 100, max: 650 },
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
    const contract = { contract: 1, files: entriesFor(files) };
    const printed = isYaml ? { 'contract.yaml': printYaml(contract) } : { 'contract.json': printJson(contract) };
    expect(outcomeOf({ ...files, ...printed }).report).toMatchObject({
      findings: [],
      summary: { files: values.length },
    });
  });
});

describe('the command', () => {
  test.each([
    { args: [], name: 'contract.json', files: numbered(INVOICES) },
    { args: ['out', '--yaml'], name: 'contract.yaml', files: numbered(INVOICES) },
    { args: [], name: 'contract.json', files: {} },
  ])('init $args leaves a project in which every next step passes (%#)', ({ args, name, files }) => {
    const project = new Project(files);
    expect(project.run(['init', ...args])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('contract mutate'),
    });
    expect(existsSync(project.path(/\$schema"?[:=] ?"?([^"\n]+)/.exec(project.read(name))[1]))).toBe(true);
    for (const command of ['check', 'test', 'mutate', 'install claude', 'doctor'])
      expect(project.run(command.split(' ')), command).toMatchObject({ status: 0 });
    expect(existsSync(project.path('.contract/contract.schema.json'))).toBe(true);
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
