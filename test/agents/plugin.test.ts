import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { committed, sum } from '../support/hooks.js';
import { REPOSITORY } from '../support/project.js';
import { claude } from './clients/claude.js';
import { drive, heard, offlineEnv, programOf } from './drive.js';

/** Nothing listens there. */
const NOWHERE = 'http://127.0.0.1:9';

test.each([
  { name: 'alone', target: 'git' },
  { name: 'beside the installed hooks', target: 'claude' },
])('the plugin from the marketplace tells of a fault once, $name', async ({ target }) => {
  const project = committed();
  project.run(['install', target]);
  project.sh(`mkdir ../clone && cp -R "${REPOSITORY}/.claude-plugin" "${REPOSITORY}/hooks" ../clone`);
  const env = { ...offlineEnv(NOWHERE), ...claude.env(NOWHERE), PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  for (const args of [
    ['marketplace', 'add', project.path('../clone')],
    ['install', 'contract@contract'],
  ])
    expect(project.exec(programOf('claude'), ['plugin', ...args], { env })).toMatchObject({ status: 0 });
  const write = (total) => ({ write: project.path('out/a/sum.json'), content: JSON.stringify(sum(total)) });
  const run = await drive(claude, project, [{ shell: 'rm out/a/sum.json' }, write(7), write(42), { say: 'Done.' }]);
  expect(heard(run, 'total is 7')).toEqual([0, 1, 0]);
});
