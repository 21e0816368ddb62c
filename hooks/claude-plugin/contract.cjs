// Runs the first checker that it finds: that of the package around this plugin, or else one in the project.
// If there is none it throws, and the hook's command tells the person at the start of the session.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const project = process.env.CLAUDE_PROJECT_DIR ?? process.cwd();
const launchers = [
  join(__dirname, '../../dist/contract.cjs'),
  join(project, '.contract/contract.cjs'),
  join(project, 'node_modules/contract-check/dist/contract.cjs'),
];

require(launchers.find((launcher) => existsSync(launcher)));
