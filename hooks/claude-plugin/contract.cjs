// Runs the first checker that it finds. A marketplace copies this folder alone, so the checker is not always beside it.
// If a contract has no checker, this fails, and the hook's command tells the user at the start of the session.
const { existsSync, readFileSync, realpathSync } = require('node:fs');
const { delimiter, dirname, join } = require('node:path');

const IN_PACKAGE = 'node_modules/contract-check/dist/contract.cjs';
const project = process.env.CLAUDE_PROJECT_DIR ?? process.cwd();
const existing = (paths) => paths.filter((path) => existsSync(path));

/** The folder and those above it. */
const upFrom = (folder) => (dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))]);

function isInstalled() {
  const settings = existing(['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name)));
  return settings.some((file) =>
    /contract\.cjs[\\",\s]+hook[",\s]+--agent[",\s]+claude/.test(readFileSync(file, 'utf8')),
  );
}

function* launchers() {
  yield join(__dirname, '../../dist/contract.cjs');
  for (const folder of upFrom(project)) yield* [join(folder, '.contract/contract.cjs'), join(folder, IN_PACKAGE)];
  // npm links the command on Unix, and on Windows puts the package beside it.
  for (const folder of (process.env.PATH ?? '').split(delimiter).filter(Boolean))
    yield* [join(folder, 'contract'), join(folder, IN_PACKAGE)];
}

/** Cursor can load this plugin too, and blocks a tool if its hook prints nothing. */
function sayNothing() {
  if (process.env.CURSOR_PROJECT_DIR) console.log('{}');
}

function run() {
  for (const launcher of launchers()) {
    // Another program may be called `contract` too.
    if (existsSync(launcher) && realpathSync(launcher).endsWith('contract.cjs')) return require(realpathSync(launcher));
  }
  const contracts = upFrom(project).flatMap((folder) =>
    ['json', 'yaml', 'yml'].map((ending) => join(folder, `contract.${ending}`)),
  );
  if (existing(contracts).length > 0) throw new Error('no checker was found');
  sayNothing();
}

// The project's own hooks would answer each event as well.
if (isInstalled()) sayNothing();
else run();
