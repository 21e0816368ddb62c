// Builds dist/: a tiny launcher, and one CommonJS chunk for everything that src/ loads with require().
// Each chunk is self-contained and is read only when that call runs, which is what keeps start-up short.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

/** The name of each chunk, and the specifiers that lead to it. Specifiers of one chunk share their code. */
const CHUNKS = {
  cli: ['./cli/main.js'],
  ajv: ['ajv', 'ajv/dist/2019', 'ajv/dist/2020', 'ajv-formats'],
  formats: ['ajv-formats/dist/formats'],
  'fast-glob': ['fast-glob'],
  jsonc: ['jsonc-parser'],
  markdown: ['markdown-it'],
  picomatch: ['picomatch'],
  yaml: ['yaml'],
};

const lazyChunks = {
  name: 'lazy-chunks',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path, importer, namespace }) => {
      if (namespace === 'lazy') return { path, external: true };
      if (kind !== 'require-call' || isBuiltin(path) || !importer.startsWith(join(root, 'src', sep))) return undefined;
      return { path, namespace: 'lazy' };
    });
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const chunk = Object.keys(CHUNKS).find((name) => CHUNKS[name].includes(path));
      if (!chunk) return { errors: [{ text: `add "${path}" to CHUNKS in scripts/build.mjs` }] };
      return { contents: `module.exports = require('./${chunk}.cjs')[${JSON.stringify(path)}]();` };
    });
  },
};

async function bundle(name, input) {
  const { outputFiles } = await build({
    ...input,
    absWorkingDir: root,
    bundle: true,
    write: false,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // jsonc-parser's main file hides its requires from bundlers.
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    plugins: [lazyChunks],
    logLevel: 'warning',
  });
  return [join(dist, `${name}.cjs`), outputFiles[0].contents];
}

function chunkInput(specifiers) {
  const loaders = specifiers.map(
    (specifier) => `${JSON.stringify(specifier)}: () => require(${JSON.stringify(specifier)})`,
  );
  return { stdin: { contents: `module.exports = { ${loaders.join(', ')} };`, resolveDir: join(root, 'src') } };
}

const outputs = await Promise.all([
  bundle('contract', { entryPoints: ['src/bin.ts'] }),
  ...Object.entries(CHUNKS).map(([name, specifiers]) => bundle(name, chunkInput(specifiers))),
]);
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
for (const [file, contents] of outputs) writeFileSync(file, contents);
chmodSync(join(dist, 'contract.cjs'), 0o755);
