// Builds dist/: a tiny launcher, and one CommonJS chunk for everything that src/ loads with require().
// A chunk is read only when that call runs, which is what keeps start-up short.
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';
import { entryOf, fromSharedChunks, SHARED_CHUNKS, SOURCE, specifierOf } from './split.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');

/** The name of each chunk, and the specifiers that lead to it. Specifiers of one chunk share their code. */
const CHUNKS = {
  cli: ['./commands/main.js'],
  hook: ['./commands/hook/command.js'],
  engine: ['./agent/hook/hook.js'],
  ajv: ['ajv', 'ajv/dist/2019', 'ajv/dist/2020', 'ajv/dist/standalone', 'ajv-formats'],
  elements: ['./commands/mutate/report/elements.js'],
  entities: ['entities'],
  eval: ['./commands/eval/evaluate.js'],
  formats: ['ajv-formats/dist/formats'],
  'fast-glob': ['fast-glob'],
  jsonc: ['jsonc-parser'],
  markdown: ['markdown-it'],
  colours: ['picocolors'],
  csv: ['papaparse'],
  diff: ['diff'],
  gitignore: ['ignore'],
  slugs: ['github-slugger'],
  toml: ['toml-eslint-parser'],
  picomatch: ['picomatch'],
  braces: ['braces'],
  regexpp: ['@eslint-community/regexpp'],
  'read-html': ['./formats/readers/html.js'],
  'read-xml': ['./formats/readers/xml.js'],
  shell: ['unbash'],
  yaml: ['yaml'],
};

/** Each of these readers is the script of a thread. */
const THREAD_READERS = ['xlsx', 'docx', 'pdf'];

/** No hook needs these, so they stay out of the projects that install one. */
const NEVER_COPIED = ['elements', 'eval', 'index', 'matchers'];

/** Chunks with minified names, which load sooner. The others keep their names, for readable stack traces. */
const ON_THE_HOOKS_WAY = [...SHARED_CHUNKS, 'hook', 'formats', 'markdown', 'picomatch', 'braces', 'shell', 'yaml'];

/** For each library, the imports that get small stand-ins. Those save a hook 10 ms, and a command 5 ms. */
const STAND_INS = { 'markdown-it': ['entities', 'linkify-it', 'uc.micro'], commander: ['node:child_process'] };
const STAND_IN_FOLDER = join(root, 'scripts', 'stand-ins', sep);

const lazyChunks = {
  name: 'lazy-chunks',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path, importer, namespace }) => {
      if (namespace === 'lazy') return { path, external: true };
      const library = Object.keys(STAND_INS).find((name) => importer.includes(join('node_modules', name, sep)));
      if (STAND_INS[library]?.includes(path)) return { path: `${STAND_IN_FOLDER}${path.replace('node:', '')}.cjs` };
      const isOurs = [join(root, 'src', sep), STAND_IN_FOLDER].some((folder) => importer.startsWith(folder));
      if (kind !== 'require-call' || isBuiltin(path) || !isOurs) return undefined;
      return { path: path.startsWith('.') ? specifierOf(join(importer, '..', path)) : path, namespace: 'lazy' };
    });
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const chunk = Object.keys(CHUNKS).find((name) => CHUNKS[name].includes(path));
      if (!chunk) return { errors: [{ text: `add "${path}" to CHUNKS in scripts/build.mjs` }] };
      return { contents: `module.exports = require('./${chunk}.cjs')[${JSON.stringify(path)}]();` };
    });
  },
};

const INTL_WORDS = join(SOURCE, 'numbers', 'intl-words.ts');

/** Bundles the values of that module in place of its code, since asking `Intl` would cost a hook 30 ms. */
const intlAtBuildTime = {
  name: 'intl-at-build-time',
  setup(bundler) {
    bundler.onLoad({ filter: /intl-words\.ts$/ }, async () => {
      const { code } = await transform(readFileSync(INTL_WORDS, 'utf8'), { loader: 'ts' });
      const values = await import(`data:text/javascript,${encodeURIComponent(code)}`);
      const lines = Object.entries(values).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
      return { contents: lines.join('\n') };
    });
  },
};

const bundledPackages = new Set();

async function bundle(name, input, plugins = []) {
  const { outputFiles, metafile } = await build({
    ...input,
    absWorkingDir: root,
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // jsonc-parser's main file hides its requires from bundlers.
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    minifyIdentifiers: ON_THE_HOOKS_WAY.includes(name),
    lineLimit: 200,
    // By this mark, `install` tells the files to copy, and its own from the user's.
    footer: { js: NEVER_COPIED.includes(name) ? '' : '// Part of contract-check.' },
    plugins: [...plugins, lazyChunks, intlAtBuildTime],
    logLevel: 'warning',
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  const packages = new Set(folders.map((folder) => join(root, folder)));
  // A reader carries its own notices, so that a project without it copies none of them.
  const isReader = name.startsWith('read-');
  if (!isReader) for (const folder of packages) bundledPackages.add(folder);
  const head = isReader ? `/*\n${notices([...packages].sort()).replaceAll('*/', '* /')}*/\n` : '';
  return [join(dist, `${name}.cjs`), asAscii(head + outputFiles[0].text)];
}

/** esbuild leaves other characters in regexes, and one of them makes Node decode and hold all of a chunk at twice the size. */
function asAscii(code) {
  return code.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function chunkInput(specifiers) {
  const [first] = specifiers.map((specifier) => JSON.stringify(specifier));
  const loaders = specifiers.map(
    (specifier) => `${JSON.stringify(specifier)}: () => require(${JSON.stringify(specifier)})`,
  );
  // What is required gets a wrapper around each of its modules, and those would cost a hook 3 ms.
  const contents =
    specifiers.length === 1 && first.startsWith('".')
      ? `import * as only from ${first}; module.exports = { ${first}: () => only };`
      : `module.exports = { ${loaders.join(', ')} };`;
  return fromCode(contents);
}

function fromCode(contents) {
  return { stdin: { contents, resolveDir: SOURCE } };
}

/** The licences travel with the code, which `contract install` copies into other projects. */
function notices(folders) {
  const texts = folders.map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    const text = file
      ? readFileSync(join(folder, file), 'utf8').trim()
      : `Copyright ${author.name ?? author}. The package has no licence file; see https://spdx.org/licenses/${license}.html`;
    return `${name} ${version} (${license})\n\n${text}\n${name === 'unpdf' ? pdfJsNotice() : ''}`;
  });
  return texts.join(`\n${'-'.repeat(80)}\n\n`);
}

/** unpdf holds a build of PDF.js, without its licence. TypeScript ships the same one. */
function pdfJsNotice() {
  const licence = readFileSync(join(root, 'node_modules/typescript/LICENSE'), 'utf8');
  return `\nIt includes PDF.js (Apache-2.0), Copyright Mozilla Foundation.\n\n${licence}`;
}

const outputs = await Promise.all([
  bundle('index', { entryPoints: ['src/index.ts'] }),
  bundle('matchers', { entryPoints: ['src/matchers.ts'] }),
  bundle('contract', { entryPoints: ['src/bin.ts'] }),
  // OpenCode loads this one into its own process.
  bundle('opencode', { entryPoints: ['src/agent/clients/opencode/plugin.ts'] }),
  ...THREAD_READERS.map((name) => bundle(`read-${name}`, { entryPoints: [`src/formats/readers/${name}.ts`] })),
  ...SHARED_CHUNKS.map((name) => bundle(name, fromCode(entryOf(name)), [fromSharedChunks(name)])),
  ...Object.entries(CHUNKS)
    .filter(([name]) => !SHARED_CHUNKS.includes(name))
    .map(([name, specifiers]) =>
      bundle(name, chunkInput(specifiers), name === 'cli' || name === 'eval' ? [fromSharedChunks(name)] : []),
    ),
]);
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
const hash = outputs.reduce((sum, [, text]) => sum.update(text), createHash('sha256')).digest('hex');
for (const [file, text] of outputs) writeFileSync(file, text.replaceAll('<build id>', hash.slice(0, 16)));
// `import` and `require` reach the same code and the same types, so there is one ContractError.
for (const [name, types] of [
  ['index', 'api'],
  ['matchers', 'matchers-api'],
]) {
  const names = Object.keys(createRequire(import.meta.url)(join(dist, `${name}.cjs`))).join(', ');
  writeFileSync(join(dist, `${name}.js`), `import all from './${name}.cjs';\nexport const { ${names} } = all;\n`);
  writeFileSync(
    join(dist, `${name}.d.cts`),
    readFileSync(join(root, `src/${types}.d.ts`), 'utf8').replace('./api.js', './index.cjs'),
  );
  writeFileSync(join(dist, `${name}.d.ts`), `export * from './${name}.cjs';\n`);
}
writeFileSync(join(dist, 'NOTICES.txt'), notices([root, ...[...bundledPackages].sort()]));
chmodSync(join(dist, 'contract.cjs'), 0o755);
