// Builds dist/ when npm installs or packs the package.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// In a global install from git, which is how pre-commit installs a hook, npm leaves out the tools that the build needs.
if (!existsSync('node_modules/esbuild')) {
  const args = ['ci', '--no-global', '--prefix=.', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: ['ignore', 'ignore', 'inherit'] });
}
await import('./build.mjs');
