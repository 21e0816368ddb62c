// Bundles the tests that call the source directly, with that source. Stryker's mutants never reach the built command.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const FOLDERS = ['directives', 'expressions', 'engine', 'contract', 'report', 'fixtures', 'mutate'];
const TOO_SLOW = ['engine/linear.test.ts', 'mutate/blind.test.ts', 'report/ci-formats.test.ts'];
const SHIM = resolve('test/stryker/vitest.mjs');

const files = FOLDERS.flatMap((folder) => readdirSync(`test/${folder}`).map((name) => `${folder}/${name}`));
const imports = files.filter((file) => !TOO_SLOW.includes(file)).map((file) => `import './${file}';`);

await build({
  stdin: { contents: imports.join('\n'), resolveDir: 'test' },
  outfile: 'test/stryker/bundled.mjs',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  plugins: [
    {
      name: 'shim',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^vitest$/ }, ({ importer }) => (importer === SHIM ? undefined : { path: SHIM })),
    },
  ],
});
