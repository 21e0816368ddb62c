import { describe, expect, test } from 'vitest';
import { A, B, C, item, jsonLines, keyed } from '../../support/changes.js';
import { Agent, git, told } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const CONTRACT = {
  contract: 1,
  gitignore: true,
  files: {
    '/a.json': keyed({ keep: true }),
    'log.txt': { append_only: true },
    'rows.jsonl': { enums: { status: ['todo'] } },
    'out/**/*.json': { required: ['id'], rules: [{ stage: 'finish', required: ['summary'] }] },
  },
};
const SOUND = { id: 1, summary: '' };
const FILES = { 'contract.json': CONTRACT, 'a.json': [A, B], 'log.txt': 'one\ntwo\n', 'out/x/a.json': SOUND };
const STATE = '../home/.cache/contract-check/state-3';

const begin = (files) => new Agent(new Project({ ...FILES, ...files })).begin();
const commit = (project) => git(project, 'git add -A && git commit -qm step');
const repository = (files) => commit(git(new Project({ ...FILES, ...files }), 'git init -q -b main .'));
const before = ({ project }, file) => project.run(['before', file]).stdout;

describe('the earlier version', () => {
  test.each([
    ['echo three > log.txt', 'log.txt append_only'],
    ['rm log.txt', 'log.txt append_only'],
    ['mv a.json b.json', 'a.json keep'],
  ])('covers `%s`, with no git', (command, finding) => {
    const agent = begin();
    expect([told(agent.shell(command)), told(agent.stop())]).toEqual([[finding], [finding]]);
  });

  test('has the edits that were never committed, and comes back by the command that the feedback names', () => {
    const agent = new Agent(repository().write({ 'log.txt': 'one\ntwo\nmine\n' })).begin();
    expect(agent.shell('git checkout log.txt').hookSpecificOutput.additionalContext).toContain(
      'contract before log.txt`',
    );
    expect(agent.write('log.txt', before(agent, 'log.txt'))).toEqual({});
    expect([agent.project.read('log.txt'), agent.stop()]).toEqual(['one\ntwo\nmine\n', {}]);
  });

  test('is not what `before` prints once a later commit has changed the file', () => {
    const agent = new Agent(repository()).begin();
    agent.project.write({ 'log.txt': 'one\ntwo\nthree\n' });
    git(agent.project, 'GIT_COMMITTER_DATE=2090-01-01T00:00:00Z git commit -qam later && rm log.txt');
    expect(before(agent, 'log.txt')).toBe('one\ntwo\nthree\n');
  });

  test('stays while the file is pending, and moves on once a stop lets it go', () => {
    const agent = begin();
    agent.write('a.json', [A, B, C]);
    expect(agent.begin().write('a.json', [A, B])).toEqual({});
    agent.write('a.json', [A, B, C]);
    expect(agent.stop()).toEqual({});
    expect(told(agent.write('a.json', [A, B]))).toEqual(['a.json keep']);
  });

  test('is kept for a large file', () => {
    const agent = begin({ 'log.txt': `${'x'.repeat(999)}\n`.repeat(1200) });
    expect([agent.shell('echo more >> log.txt'), agent.stop()]).toEqual([{}, {}]);
    expect(told(agent.shell("sed -i '$d' log.txt"))).toEqual(['log.txt append_only']);
  });

  test.each(['rm $file', 'echo one > $file', 'sed -i s/two/one/ $file'])(
    'after `%s` on the copy, the rule is skipped',
    (damage) => {
      const agent = begin();
      git(agent.project, `file=$(grep -l two ${STATE}/projects/*/copies/*) && ${damage}`);
      agent.write('log.txt', 'one\none\n');
      expect(agent.stop().systemMessage).toMatch(/Skipped append_only in log.txt: .* no sound copy/);
    },
  );

  test('a prompt replaces a missing copy', () => {
    const agent = begin();
    git(agent.project, `rm -r ${STATE}/projects/*/copies`);
    expect(told(agent.begin().write('log.txt', ''))).toEqual(['log.txt append_only']);
  });

  test('only the files that matter and that git lacks are copied, for their owner alone', () => {
    const files = { 'out/x/b.json': { id: 'new' }, '.env': 'secret', 'notes.txt': 'secret' };
    const agent = new Agent(repository().write(files)).begin();
    agent.write('.env', 'another secret');
    const copies = `${STATE}/projects/*/copies/*`;
    expect(agent.project.sh(`cat ${copies}; ls -l ${copies} | cut -c1-10`).stdout).toBe(
      '{\n  "id": "new"\n}\n-rw-------\n',
    );
  });
});

describe('a change that may be meant', () => {
  test('blocks once, and then the person is told what was lost', () => {
    const agent = begin();
    agent.write('a.json', [A]);
    expect(agent.stop().reason).toContain('If the person asked for this');
    expect(agent.stop(true)).toEqual({ systemMessage: expect.stringContaining('1 record is gone: id "b"') });
    expect(agent.begin().stop()).toEqual({});
    expect(JSON.parse(before(agent, 'a.json'))).toEqual([A, B]);
  });

  test('a further loss blocks again', () => {
    const agent = begin();
    agent.write('a.json', [A]);
    agent.stop();
    agent.write('a.json', []);
    expect(told(agent.stop(true))).toEqual(['a.json keep']);
  });
});

describe('an old error', () => {
  const OLD = { 'rows.jsonl': jsonLines([item(1, 'odd'), A]) };

  test('is told once, and blocks nothing; an equal new one does', () => {
    const agent = begin(OLD);
    const reply = agent.write('rows.jsonl', OLD['rows.jsonl'] + jsonLines([B]));
    expect(reply.hookSpecificOutput.additionalContext).toMatch(/warning: .* before your work/);
    expect(agent.stop()).toEqual({});
    agent.write('rows.jsonl', jsonLines([item(2, 'odd')]) + OLD['rows.jsonl']);
    expect(agent.stop().reason).toMatch(/finds 1 error.*\n- rows\.jsonl:1: error/);
  });

  test('follows a file that moves', () => {
    const agent = begin({ 'out/x/a.json': { summary: 'old' } });
    agent.shell('mv out/x out/y');
    expect(agent.stop().decision).toBeUndefined();
  });

  test.each([
    ['a finish rule', { id: 1 }, { id: 2 }, 'required'],
    ['a file that does not parse', '{', '{ ', 'parse'],
  ])('is not that of %s', (_, was, now, code) => {
    const agent = begin({ 'out/x/a.json': was });
    agent.write('out/x/a.json', now);
    expect(told(agent.stop())).toEqual([`out/x/a.json ${code}`]);
  });

  test('is not one that a new folder brings', () => {
    const folders = { 'out/*': { assert: "exists('b.json')" } };
    const agent = begin({ 'contract.json': { ...CONTRACT, folders } });
    agent.write('out/y/a.json', SOUND);
    expect(told(agent.stop())).toEqual(['out/y assert']);
  });
});

describe('whose change it is', () => {
  test("the person's edit of a pending file is theirs, and the agent's edit stays its own", () => {
    const agent = begin({ 'a.json': [A, item('x'), B, C] });
    agent.write('a.json', [item('x'), B, C]);
    agent.project.write({ 'a.json': [item('x'), B] });
    expect(agent.begin().stop().reason).toContain('1 record is gone: id "a"');
  });

  test.each([
    ['re-indents the file', JSON.stringify([B, C], null, 4), (text) => text.replace('Title c', 'Other'), 'a.json'],
    ['overwrites a log', 'frsh\n', (text) => text.replace('frsh', 'fresh'), 'log.txt'],
  ])('a small edit by the person does not clear the loss of an agent that %s', (_, text, edit, file) => {
    const agent = begin({ 'a.json': [A, B, C] });
    agent.write(file, text);
    agent.project.write({ [file]: edit(text) });
    expect(told(agent.begin().stop())).toEqual([expect.stringContaining(file)]);
  });

  test.each([
    ["git rebase other || { sed -i '/^[<=>]/d' log.txt && git add -A && GIT_EDITOR=true git rebase --continue; }", []],
    ["git merge other || { sed -i '/^[<=>]/d' log.txt && git commit -qam merge; }", []],
    ['git merge -X ours --no-edit other', ['log.txt append_only']],
  ])('both branches added to a log: `%s`', (command, findings) => {
    const project = git(repository(), 'git checkout -qb other && echo theirs >> log.txt && git commit -qam theirs');
    const agent = new Agent(
      git(project, 'git checkout -q main && echo mine >> log.txt && git commit -qam mine'),
    ).begin();
    git(project, command);
    expect(told(agent.stop())).toEqual(findings);
  });

  test("under protect, a colleague's edit of the rules is not the agent's", () => {
    const files = { 'contract.json': { ...CONTRACT, hooks: { protect: true } }, '.contract/a.cjs': '' };
    const project = git(repository(files), 'git checkout -qb other');
    commit(
      project.write({ 'contract.json': { ...files['contract.json'], description: 'New' }, '.contract/a.cjs': 'new' }),
    );
    const agent = new Agent(git(project, 'git checkout -q main')).begin();
    expect([agent.shell('git merge -q other'), agent.stop()]).toEqual([{}, {}]);
  });

  test("another conversation's write is its own, also in a file that both change", () => {
    const agent = begin({ 'a.json': [A, B, C] });
    const other = new Agent(agent.project, { session_id: 'two' }).begin();
    other.write('a.json', [B, C]);
    other.write('out/x/b.json', {});
    expect([agent.shell('true'), agent.stop()]).toEqual([{}, {}]);
    agent.write('a.json', [B]);
    expect(agent.stop().reason).toContain('1 record is gone: id "c"');
  });

  /** On `other`, an entry is gone and a file is wrong. `main` has gone on since, and has an unfinished file. */
  function onBranches() {
    const project = git(repository(), 'git checkout -qb other');
    git(commit(project.write({ 'a.json': [A], 'out/y/b.json': {} })), 'git checkout -q main');
    return new Agent(commit(project.write({ 'log.txt': 'one\ntwo\nthree\n', 'out/x/a.json': { id: 1 } }))).begin();
  }
  const DROP = "echo '[]' > a.json && git commit -qam tidy";

  test.each([
    ['touch out/x/a.json', []],
    ['git checkout -q other', []],
    ['git merge -q --no-edit other', []],
    ['git merge -q --no-commit other', []],
    ['git rebase -q other', []],
    ['git pull -q --rebase . other', []],
    ['git reset -q --hard HEAD~', ['log.txt append_only']],
    ['git checkout -q other -- a.json', ['a.json keep']],
    [DROP, ['a.json keep']],
    [`git checkout -q other && ${DROP}`, ['a.json keep']],
    [`git checkout -qb own && ${DROP} && git checkout -q main && git merge -q own`, ['a.json keep']],
    [`git checkout -qb own && ${DROP} && git checkout -q main && git checkout -q own`, ['a.json keep']],
    ['git worktree add -q ../tree other', []],
    [
      `sleep 1 && git worktree add -q ../own && (cd ../own && ${DROP}) && git merge -q own && git worktree remove ../own`,
      ['a.json keep'],
    ],
    [`git worktree add -q ../tree other && cd ../tree && ${DROP}`, ['../tree/a.json keep']],
  ])('`%s`', (command, findings) => {
    const agent = onBranches();
    git(agent.project, command);
    agent.shell('true');
    const reply = agent.stop();
    expect([told(reply), reply.systemMessage]).toEqual([findings, undefined]);
  });
});

describe('loosened rules', () => {
  test.each([
    ['contract.json', `echo '${JSON.stringify({ ...CONTRACT, ignore: ['out'] })}' > contract.json`],
    ['contract.json', 'rm contract.json'],
    ['contract.yaml', 'echo "contract: 1" > contract.yaml'],
    ['contract.json', 'echo { > contract.json'],
    ['.gitignore', 'echo out > .gitignore'],
    ['out/.gitignore', 'echo x > out/.gitignore'],
    ['out/x/contract.json', `echo '{"contract": 1, "files": {"z": {"absent": ["a"]}}}' > out/x/contract.json`],
    ['out/x/.git', 'git init -q out/x'],
  ])('%s, by `%s`, before or after the error', (file, command) => {
    const BREAK = 'echo {} > out/x/b.json';
    for (const commands of [
      [BREAK, command],
      [command, BREAK],
    ]) {
      const agent = begin();
      for (const each of commands) agent.shell(each);
      expect(told(agent.stop())).toEqual([`${file} loosened`]);
      expect(agent.stop(true)).toEqual({ systemMessage: expect.stringContaining('out/x/b.json:1: id is missing') });
    }
  });

  test('a baseline', () => {
    const agent = begin();
    agent.write('out/x/b.json', {});
    agent.project.run(['baseline']);
    expect(told(agent.stop())).toEqual(['contract-baseline.json loosened']);
  });

  test.each(['git init -q out/x', 'echo out > .gitignore'])('`%s` is told at once', (command) => {
    const agent = begin();
    agent.shell(command);
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('the rules themselves changed') });
  });

  test('an edit that hides nothing is only told', () => {
    const agent = begin();
    agent.write('out/x/b.json', SOUND);
    agent.write('contract.json', { ...CONTRACT, ignore: ['out'] });
    expect(agent.stop()).toEqual({ systemMessage: expect.stringContaining('review contract.json') });
  });

  test.each([
    ['.contract/engine.cjs', 'edited', 'block'],
    ['.claude/settings.json', {}, 'block'],
    ['.claude/settings.local.json', { disableAllHooks: true }, 'block'],
    ['.claude/settings.local.json', { permissions: { allow: ['Bash(ls)'] } }, undefined],
  ])('under protect, %s as %j', (file, content, decision) => {
    const agent = begin({
      'contract.json': { ...CONTRACT, hooks: { protect: true } },
      '.contract/engine.cjs': '',
      '.claude/settings.json': { hooks: { Stop: [] } },
    });
    agent.write(file, content);
    expect(agent.stop().decision).toBe(decision);
  });
});
