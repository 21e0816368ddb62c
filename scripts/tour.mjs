// `npm start`: checks the example contract against its valid fixtures, then against the broken ones.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function show(heading, prefix, expectedExit) {
  const fixtures = readdirSync(new URL('../fixtures', import.meta.url)).filter((name) => name.startsWith(prefix));
  console.log(`\n${heading}\n$ contract check fixtures/${prefix}*\n`);
  const args = ['dist/contract.cjs', 'check', '--format', 'pretty', ...fixtures.map((name) => `fixtures/${name}`)];
  const { status } = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' });
  if (status === expectedExit) return;
  console.error(`The check should have exited with ${expectedExit}, not ${status}.`);
  process.exitCode = 1;
}

show('Six vendor assessments that keep contract.json:', 'valid-', 0);
show('Five that read just as well, and do not:', 'broken-', 1);
