import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';

const CONTRACT = { contract: 1, files: { 'a.json': { required: ['id'], computed: { total: 'sum(parts)' } } } };
const GOOD = { id: 'a', parts: [1, 2], total: 3 };
const BAD = { parts: [1], total: 2 };
const projectWith = (files) => new Project({ 'contract.json': CONTRACT, 'fixtures/good/a.json': GOOD, ...files });

describe('test', () => {
  test('--update changes only the two keys, and then has nothing to do', () => {
    const before = '\ufeff{\r\n\t// why\r\n\t"errors": 9,\r\n\t"today": "2026-01-01"\r\n}\r\n';
    const project = projectWith({ 'fixtures/bad/a.json': BAD, 'fixtures/bad/expected.json': before });
    expect(project.spawn(['test'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('contract test --update'),
    });
    expect(project.run(['test', '--update']).status).toBe(0);
    expect(project.read('fixtures/bad/expected.json').split('\r\n')).toEqual([
      '\ufeff{',
      '\t// why',
      '\t"errors": 2,',
      '\t"today": "2026-01-01",',
      '\t"findings": [',
      '\t  { "file": "a.json", "code": "required", "path": "id" },',
      '\t  { "file": "a.json", "code": "computed", "path": "total" }',
      '\t]',
      '}',
      '',
    ]);
    expect(JSON.parse(project.read('fixtures/good/expected.json'))).toEqual({ errors: 0, findings: [] });
    expect(project.run(['test', '--update']).stdout).not.toContain('updated');
  });

  test('--update keeps the entries that still hold, with their notes', () => {
    const kept = '  // why\n  {"file": "a.json", "code": "required", "note": "keep"}';
    const project = projectWith({
      'fixtures/bad/a.json': BAD,
      'fixtures/bad/expected.json': `{"errors": 2, "findings": [\n${kept},\n  {"file": "a.json", "code": "enums"}\n]}`,
    });
    expect(project.run(['test', '--update']).status).toBe(0);
    expect(project.read('fixtures/bad/expected.json')).toBe(
      `{"errors": 2, "findings": [\n${kept},\n  { "file": "a.json", "code": "computed", "path": "total" }\n]}`,
    );
  });

  test('--update writes nothing while one expected.json has a mistake', () => {
    const project = projectWith({ 'fixtures/z/a.json': BAD, 'fixtures/z/expected.json': '{"erors": 1}' });
    expect(project.run(['test', '--update'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('fixtures/z/expected.json has 1 mistake'),
    });
    expect(() => project.read('fixtures/good/expected.json')).toThrow('ENOENT');
  });

  test('a path picks a fixture, and a fixture that no rule applies to fails', () => {
    const project = projectWith({ 'fixtures/idle/b.json': {} });
    expect(project.run(['test', 'fixtures/good/a.json']).status).toBe(0);
    expect(project.run(['test', '--update'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('no rule applied'),
    });
  });
});

describe('mutate', () => {
  test.each([
    { args: [], files: {}, status: 0, text: 'All 2 rules are proven' },
    { args: ['fixtures'], files: {}, status: 0, text: 'All 2 rules are proven' },
    { args: ['--min-score', '100'], files: {}, status: 1, text: 'under the 100% asked for' },
    { args: ['--min-score', '101'], files: {}, status: 2, text: 'from 0 to 100' },
    { args: ['out'], files: { 'out/a.json': GOOD }, status: 0, text: 'out/a.json (entry a.json)' },
    { args: ['out/a.json'], files: { 'out/a.json': BAD }, status: 2, text: 'out/a.json:1:1: error: id is missing' },
    { args: ['.'], files: {}, status: 2, text: 'to mutate the fixtures, name no path' },
    {
      args: [],
      files: { 'fixtures/good/expected.json': { errors: 1 } },
      status: 2,
      text: 'every fixture expects errors',
    },
    { args: [], files: { 'contract.json': { ...CONTRACT, fixtures: 'none' } }, status: 2, text: 'no fixtures in none' },
    { args: ['--html', 'fixtures/good/a.json'], files: {}, status: 2, text: 'would overwrite' },
    { args: ['--html', 'fixtures'], files: {}, status: 2, text: 'cannot be written: it is a folder' },
  ])('$args with $files', ({ args, files, status, text }) => {
    const result = projectWith(files).run(['mutate', ...args]);
    expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringContaining(text)]);
  });

  test('a named file is held to the rules around it too, but not to their old errors', () => {
    const contract = {
      contract: 1,
      files: { 'a.json': { absent: ['x'] }, 'b.json': { required: ['gone'], assert: "read('a.json').n == 1" } },
    };
    const project = new Project({ 'contract.json': contract, 'a.json': { n: 1, free: 1 }, 'b.json': {} });
    const { mutants } = JSON.parse(project.run(['mutate', 'a.json', '--format', 'json']).stdout);
    expect([...new Set(mutants.map(({ path, killed }) => `${path} ${killed}`))]).toEqual([
      'n true',
      'free false',
      ' true',
    ]);
  });

  test('passes over a named file that has errors, and names it', () => {
    const project = projectWith({ 'out/1/a.json': GOOD, 'out/2/a.json': BAD, 'out/notes.txt': 'No entry names this.' });
    expect(project.run(['mutate', 'out']).stdout).toMatch(/errors already: out\/2\/a\.json/);
    const { mutants } = JSON.parse(project.run(['mutate', 'out', '--format', 'json']).stdout);
    expect([...new Set(mutants.map(({ file }) => file))]).toEqual(['out/1/a.json']);
  });

  test('samples a large archive, and says so', () => {
    const files = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`out/${n}/a.json`, GOOD]));
    const { status, stdout } = projectWith(files).run(['mutate', 'out']);
    expect([status, stdout]).toEqual([0, expect.stringContaining('5 of 300 files')]);
  });

  test('does not open with praise when most changes go unnoticed', () => {
    const project = projectWith({ 'fixtures/good/a.json': { ...GOOD, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1 } });
    expect(project.run(['mutate']).stdout).toMatch(/^! Most changes go unnoticed/);
  });

  test('the report stays short, unless --all', () => {
    const wide = { ...GOOD, ...Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`field${n}`, n])) };
    const project = projectWith({ 'fixtures/good/a.json': wide });
    expect(project.run(['mutate']).stdout.split('\n').length).toBeLessThan(35);
    expect(project.run(['mutate', '--all']).stdout).toContain('required: [field59]');
  });

  test('text from the files stays text, on the terminal and on the page', () => {
    const markup = '</script><img src=x onerror=alert(1)><!--\x1b[2J';
    const contract = { contract: 1, files: { 'a.json': { id: markup, enums: { [markup.slice(0, -4)]: [1] } } } };
    const project = projectWith({ 'contract.json': contract, 'fixtures/good/a.json': { [markup]: markup } });
    expect(project.run(['mutate', '--html', 'page.html']).stdout).not.toContain('\x1b');
    const page = project.read('page.html');
    expect(page).not.toContain('<img src=x');
    const { files } = JSON.parse(/<script id="report".*?>(.*?)<\/script>/s.exec(page)[1]);
    const { source, mutants } = files['fixtures/good/a.json'];
    expect(JSON.parse(source)).toEqual({ [markup]: markup });
    expect(mutants[0].location).toEqual({
      start: { line: 2, column: 3 },
      end: { line: 2, column: source.split('\n')[1].length + 1 },
    });
  });
});
