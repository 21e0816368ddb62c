// Bundles the tests that call the source directly, with that source. Stryker's mutants never reach the built command.
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

// A mutant that survives costs a run of every test that reaches it. So each folder gets the nearest tests, its own first.
const CONTRACT = ['contract/messages', 'contract/refusals'];
// These hold whole messages, and so the places and the merging that the engine gives them.
const DIRECTIVES_WITH_MESSAGES = [
  'absent',
  'acyclic',
  'allowed',
  'assert',
  'computed',
  'conditional',
  'contains',
  'count',
  'enums',
  'forbid',
  'links',
  'nullable',
  'one-of',
  'only',
  'references',
  'required',
  'schema',
  'sections',
  'types',
  'unique',
  'urls',
];
const TESTS = {
  expressions: [
    'expressions',
    'directives',
    ...CONTRACT,
    'engine/a',
    'engine/b',
    'engine/c',
    'engine/f',
    'engine/limits',
    'agent/transcript/seen',
    'documents/csv',
    'documents/markdown',
    'documents/sections',
  ],
  directives: [
    'directives',
    'expressions/unevaluable',
    ...CONTRACT,
    'engine/a',
    'engine/b',
    'engine/f',
    'documents/csv',
    'documents/sections',
    'documents/formats',
    'agent/transcript/seen',
    'report/brief',
    'commands/mutate/rules',
    'commands/mutate/aimed',
  ],
  engine: [
    'engine',
    'fixtures',
    ...DIRECTIVES_WITH_MESSAGES.map((name) => `directives/${name}.test`),
    'expressions/unevaluable',
    'expressions/reuse',
    'documents/csv',
    'commands/mutate/rules',
  ],
};
// It counts the work of the built library.
const LEFT_OUT = ['engine/linear.test.ts'];
const SHIM = resolve('test/stryker/vitest.mjs');

const all = readdirSync('test', { recursive: true })
  .filter((file) => file.endsWith('.test.ts') && !LEFT_OUT.includes(file))
  .sort();

function testsAt(start) {
  const files = all.filter((file) => file.startsWith(start));
  if (files.length === 0) throw new Error(`no test file starts with ${start}`);
  return files;
}

const imports = TESTS[process.argv[2]].flatMap(testsAt).map((file) => `import './${file}';`);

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
