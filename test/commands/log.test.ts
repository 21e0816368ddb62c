import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Agent, memo, sum, sumsProject } from '../support/hooks.js';
import { Project } from '../support/project.js';

const FORCE = { when: '$shell != null', assert: "!$shell.includes('--force')" };

describe('contract log', () => {
  const logOf = (project, ...args) => JSON.parse(project.run(['log', '--format', 'json', ...args]).stdout);
  const countsIn = (project) =>
    logOf(project).rules.map(({ code, found, repaired, left }) => [code, found, repaired, left]);
  const folderOf = (project) => join(project.env.HOME, '.cache/contract-check/logs');
  const fileOf = (project) => join(folderOf(project), readdirSync(folderOf(project)).at(-1));

  function afterATurn() {
    const project = sumsProject(
      {},
      {
        files: { 'out/*.json': { computed: { total: 'sum(parts)' } } },
        folders: {},
        hooks: { repairs: 1 },
        tools: { rules: [FORCE] },
      },
    );
    const agent = new Agent(project).begin();
    for (const total of [1, 2, 42]) agent.write('out/a.json', sum(total));
    agent.write('out/b.json', sum(987654));
    agent.send({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'push --force secret' } });
    for (const isRepeat of [false, true]) agent.stop(isRepeat);
    return project;
  }

  test('counts a fault once, and says what became of it', () => {
    const project = afterATurn();
    expect(countsIn(project)).toEqual([
      ['computed', 2, 1, 1],
      ['assert', 1, 0, 0],
    ]);
    expect(logOf(project).turns.map(({ outcome }) => outcome)).toEqual(['denied', 'blocked', 'gave up']);
    expect(project.run(['log']).stdout).toMatch(
      /claude +gave up +out\/b.json \[computed\]\n\nRule +Entry.*\ncomputed +out\/\S+ +2 +1 +1\n/,
    );
    expect(logOf(project, '--days', '1e-9').rules).toEqual([]);
  });

  test('is private, holds no content, and survives damaged lines', () => {
    const project = afterATurn();
    const [file, counts] = [fileOf(project), countsIn(project)];
    expect([statSync(file).mode & 0o77, /987654|secret/.test(readFileSync(file, 'utf8'))]).toEqual([0, false]);
    writeFileSync(file, `{"version":1,"ti\nnull\n{"version":1,"findings":[7]}\n\0${readFileSync(file, 'utf8')}`);
    expect(countsIn(project)).toEqual(counts);
  });

  test('keeps two files at most', () => {
    const project = afterATurn();
    for (const total of [1, 2, 3]) {
      appendFileSync(fileOf(project).replace('.old', ''), `\n${' '.repeat(2 ** 21)}`);
      new Agent(project, { session_id: `${total}` }).begin().write('out/c.json', sum(total));
    }
    expect([readdirSync(folderOf(project)).length, countsIn(project)]).toEqual([2, [['computed', 2, 0, 0]]]);
  });

  test('shows a loss that was let through', () => {
    const project = new Project({ 'contract.json': { 'log.md': { append_only: true } }, 'log.md': 'One.\n' });
    const agent = new Agent(project).begin();
    agent.write('log.md', 'Two.\n');
    for (const isRepeat of [false, true]) agent.stop(isRepeat);
    expect(logOf(project).turns.map(({ outcome }) => outcome)).toEqual(['blocked', 'let through']);
  });

  test.each([
    ['breaks the file', 'a.json', '{', ['required', 1, 0, 1]],
    ['loosens the rule', 'contract.json', { 'a.json': { required: ['a'] } }, ['required', 1, 0, 1]],
  ])('an agent that %s has repaired nothing', (_, file, content, counts) => {
    const project = new Project({ 'contract.json': { 'a.json': { required: ['b'] } } });
    const agent = new Agent(project).begin();
    agent.write('a.json', { a: 1 });
    agent.write(file, content);
    for (const isRepeat of [false, true, true, true]) agent.stop(isRepeat);
    expect(countsIn(project)[0]).toEqual(counts);
    expect(logOf(project).turns.at(-1).outcome).toMatch(/gave up|let through/);
  });

  test('an old fault of another file is not repaired', () => {
    const project = new Project({ 'contract.json': { 'out/*.json': { required: ['a'] } }, 'out/old.json': {} });
    const agent = new Agent(project).begin();
    agent.write('out/new.json', { a: 1 });
    agent.stop();
    expect(countsIn(project)).toEqual([['required', 1, 0, 1]]);
  });

  test('a turn with no finding writes nothing', () => {
    const project = sumsProject({});
    const agent = new Agent(project).begin();
    agent.write('out/a/sum.json', sum(42));
    agent.write('out/a/memo.md', memo(42));
    agent.stop();
    expect(() => readdirSync(folderOf(project))).toThrow('ENOENT');
  });
});
