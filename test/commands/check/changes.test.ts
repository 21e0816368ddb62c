import { describe, expect, test } from 'vitest';
import { A, B, C, item, keyed } from '../../support/changes.js';
import { git } from '../../support/hooks.js';
import { brief } from '../../support/memory.js';
import { Project } from '../../support/project.js';

const KEPT = { contract: 1, files: { 'a.json': keyed({ keep: true, frozen: ['title'] }) } };
const SIZES = { contract: 1, files: { '{open,done}/*.json': { enums: { size: ['s'] } } } };
const commit = (project) => git(project, 'git add -A && git commit -qm step');
const repository = (files) => commit(git(new Project(files), 'git init -q -b main .'));
const found = (project, ...args) => project.findings(args).map(brief);

test('the earlier version is HEAD, or the merge base', () => {
  const project = git(
    repository({ 'contract.json': KEPT, 'a.json': [A, B] }),
    'git checkout -qb work && git rm -q a.json',
  );
  expect([found(project), found(project, '--staged')]).toEqual([['a.json:1 keep'], ['a.json:1 keep']]);
  commit(project.write({ 'a.json': [A] }));
  expect([found(project), found(project, '--since', 'main')]).toEqual([[], ['a.json:1 keep']]);
});

test('a change that is meant is counted as skipped, and the git hook names the way out', () => {
  const project = git(repository({ 'contract.json': KEPT, 'a.json': [A, B] }).write({ 'a.json': [A] }), 'git add -A');
  expect(project.run(['check', '--staged', '-q']).stdout).toContain('CONTRACT_ALLOW_CHANGES=1');
  for (const [args, env] of [[['--allow-changes']], [[], { CONTRACT_ALLOW_CHANGES: '1' }]])
    expect(project.run(['check', '--staged', ...args], { env })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('2 rules skipped'),
    });
});

test('a loss never enters the baseline', () => {
  const project = repository({ 'contract.json': KEPT, 'a.json': [A, B] }).write({ 'a.json': [A] });
  project.run(['baseline']);
  expect(found(project)).toEqual(['a.json:1 keep']);
});

test('a file that git ignores has no earlier version', () => {
  const project = repository({ 'contract.json': KEPT, 'a.json': [A], '.gitignore': 'a.json\n' });
  expect(project.run(['check']).stdout).toContain('there is no earlier version');
});

test.each([
  { name: 'what each side did', merged: [A, C, item('d')], findings: [] },
  { name: 'dropping what the other side added', merged: [A, item('d')], findings: ['a.json:1 keep'] },
  { name: 'dropping what this side added', merged: [A, C], findings: ['a.json:1 keep'] },
])('in a merge: $name', ({ merged, findings }) => {
  const project = git(repository({ 'contract.json': KEPT, 'a.json': [A, B] }), 'git checkout -qb other');
  git(commit(project.write({ 'a.json': [A, C] })), 'git checkout -q main');
  commit(project.write({ 'a.json': [A, B, item('d')] })).sh('git merge other');
  git(project.write({ 'a.json': merged }), 'git add -A');
  expect(found(project, '--staged')).toEqual(findings);
});

describe('loosened rules', () => {
  const staged = (files) => {
    const project = repository({ 'contract.json': { ...SIZES, gitignore: true }, 'open/1.json': { size: 's' } });
    return found(git(project.write({ 'open/2.json': { size: 'xl' }, ...files }), 'git add -Af'), '--staged');
  };
  test.each([
    ['contract.json', { ...SIZES, ignore: ['open/2.json'] }],
    ['contract.json', { contract: 1, files: { 'open/*.json': { severity: 'warning', absent: ['x'] } } }],
    ['.gitignore', 'open/2.json\n'],
    ['open/contract.json', { contract: 1, files: { '*.json': { absent: ['x'] } } }],
  ])('by %s', (file, content) => expect(staged({ [file]: content })).toEqual([`warning ${file}:1 loosened`]));

  test('a stricter rule is not', () => {
    const stricter = { contract: 1, files: { ...SIZES.files, 'open/*': { absent: ['x'] } } };
    expect(staged({ 'contract.json': stricter })).toEqual(['open/2.json:2 enums size']);
  });
});

describe('the baseline', () => {
  test('follows a file that moves, and --prune records the move', () => {
    const project = new Project({ 'contract.json': SIZES, 'open/1.json': { size: 'xl' } });
    project.run(['baseline']);
    project.sh('mv open done');
    expect(found(project)).toEqual([]);
    project.run(['baseline', '--prune']);
    expect(Object.keys(JSON.parse(project.read('contract-baseline.json')).findings)).toEqual(['done/1.json']);
  });

  test('does not follow a copy', () => {
    const project = new Project({ 'contract.json': SIZES, 'open/1.json': { size: 'xl' } });
    project.run(['baseline']);
    project.sh('cp -r open done');
    expect(found(project)).toEqual(['done/1.json:2 enums size']);
  });

  test('tells keyed records apart', () => {
    const files = { 'a.json': keyed({ required: ['owner'] }) };
    const project = new Project({ 'contract.json': { contract: 1, files }, 'a.json': [A] });
    project.run(['baseline']);
    expect(found(project.write({ 'a.json': [{ ...A, owner: 'x' }, B] }))).toEqual(['a.json:8 required [1].owner']);
  });
});

describe('contract before', () => {
  test("prints HEAD's bytes, also of a file that is gone", () => {
    const project = git(repository({ 'logs/a b.txt': 'é\r\n' }), 'rm -r logs');
    expect(project.run(['before', 'logs/a b.txt'])).toMatchObject({ status: 0, stdout: 'é\r\n' });
  });

  test('is there for doctor too', () => {
    const { stdout } = repository({ 'contract.json': { 'a.txt': { append_only: true } }, 'a.txt': 'one' }).run([
      'doctor',
    ]);
    expect([stdout.includes('the contract loads'), stdout.includes('Skipped')]).toEqual([true, false]);
  });

  test('says when there is none', () => {
    expect(new Project({ 'a.txt': '' }).run(['before', 'a.txt'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('no earlier version of a.txt'),
    });
  });
});
