// From a project with no hooks to one where all of them pass.

import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Agent, git, told } from '../../support/hooks.js';
import { Project } from '../../support/project.js';
import { INVOICES, LEDGER, numbered, RUNS } from '../../support/samples.js';

const rows = (...states) => states.map((state) => `${JSON.stringify({ state })}\n`).join('');
const CONTRACT = {
  contract: 1,
  files: { '*.jsonl': { enums: { state: ['open'] } }, '*.md': { words: { max: 2 } }, '*.json': { required: ['id'] } },
};

test('a thousand old findings get to a green commit, hook and workflow with baseline and install alone', () => {
  const old = Object.fromEntries(
    Array.from({ length: 100 }, (_, index) => [`data/${index}.jsonl`, rows(...'abcdefghij')]),
  );
  const project = git(new Project(old), 'git init -q . && git add -A && git commit -qm old').write({
    'contract.json': CONTRACT,
  });
  expect(project.spawn(['install', 'git']).stdout).toContain('has 1000 errors already. Run contract baseline');
  for (const args of [['baseline'], ['install', 'claude'], ['install', 'github']])
    expect(project.run(args).stdout).not.toContain('already');
  git(project, 'git add -A && git commit -qm adopt');
  const agent = new Agent(project).begin();
  expect([agent.shell(`echo '{"state": "open"}' >> data/7.jsonl`), agent.stop()]).toEqual([{}, {}]);
  const [workflowCommand] = /node .*/.exec(project.read('.github/workflows/contract.yml').split('run: |')[1]);
  git(project, `git commit -qam row && ${workflowCommand}`);
  expect(told(agent.shell(`echo '{"state": "a"}' >> data/7.jsonl`))).toEqual(['data/7.jsonl enums']);
  expect(project.sh('git commit -qam bad').status).toBe(1);
});

test.each([
  { args: [], name: 'contract.json', files: numbered(INVOICES) },
  { args: ['out', '--yaml'], name: 'contract.yaml', files: numbered(INVOICES) },
  { args: [], name: 'contract.json', files: { 'ledger.csv': LEDGER } },
  { args: [], name: 'contract.json', files: RUNS },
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
