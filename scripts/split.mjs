// Shares the modules of src/ among chunks, so that each is bundled once and a hook loads only what it runs.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

/** The engine's chunk has what this module imports, directly or not. */
const FULL_HOOK = './agent/hook/hook.js';

/**
 * Chunks that load when one of their functions is first called, and the modules that they take from the engine.
 * A module stays in the engine if another chunk needs more of it than to call a function or construct a class.
 */
const DEFERRED = {
  prose: /^(prose\/(?!dates|sentences|figures|non-figures|pass-claims)|directives\/prose\/|documents\/part-values)/,
  grounding:
    /^(directives\/grounding\/|numbers\/(hedges|in-sources|in-words)|prose\/(dates|sentences|figures|non-figures|pass-claims))/,
  changes:
    /^(directives\/changes\/|engine\/earlier\/(?!versions)|agent\/earlier\/(history|root-history|version-reader|git-)|util\/merge-lines|documents\/comparable|files\/(compare|git\/(tree|blobs)))/,
  readers: /^formats\/(yaml\/(?!read|flat)|csv|toml|xml\/read|xlsx\/(?!index)|json\/(explain|parse-exact))/,
  extract: /^formats\/extract\//,
  turn: /^(describe\/|agent\/(transcript|guardrails|hook\/(stop|protect|rule-changes)|watch\/(take-snapshot|watch)|earlier\/(keep-start|accept|loosened))|model\/(shell|commands))/,
  extras:
    /^(engine\/(fix|run\/(threads|spelling)|plan\/(shard|commit|plan))|formats\/json\/edit|files\/git\/(changes|staged)|engine\/(loaded-root|evaluation)|documents\/(edit|verify-edits|write)|files\/(save|patched)|numbers\/restyle|agent\/clients\/\w+\/stream|directives\/shape\/schema\/(ajv|meta|unsupported|references))/,
};

export function specifierOf(file) {
  return `./${relative(SOURCE, file).replaceAll(sep, '/').replace(/\.ts$/, '.js')}`;
}

const texts = new Map(
  readdirSync(SOURCE, { recursive: true })
    .filter((file) => /(?<!\.d)\.ts$/.test(file))
    .map((file) => [specifierOf(join(SOURCE, file)), readFileSync(join(SOURCE, file), 'utf8')]),
);

/** Every value that one module takes from another. */
const imports = [...texts].flatMap(([importer, text]) =>
  [...text.matchAll(/^(?:import|export) \{([^}]*)\} from '(\.[^']*\.js)'/gm)].flatMap(([, names, path]) =>
    names
      .split(',')
      .flatMap((written) => /^\s*(?!type )(\w+)/.exec(written)?.[1] ?? [])
      .map((name) => ({ importer, module: specifierOf(join(SOURCE, importer, '..', path)), name })),
  ),
);

function isFunction({ module, name }) {
  return new RegExp(`^export function\\*? ${name}\\b`, 'm').test(texts.get(module));
}

function isOnlyConstructed({ importer, module, name }) {
  const usesClassItself = new RegExp(`(?:instanceof|extends) ${name}\\b|\\b${name}\\.\\w`).test(texts.get(importer));
  return new RegExp(`^export class ${name}\\b`, 'm').test(texts.get(module)) && !usesClassItself;
}

/** The chunk of each module that the full hook can reach. Any other module is bundled wherever it is imported. */
function assignModules() {
  const reached = new Set([FULL_HOOK]);
  for (const each of reached) for (const { importer, module } of imports) if (importer === each) reached.add(module);
  const deferredFor = (module) => Object.keys(DEFERRED).find((chunk) => DEFERRED[chunk].test(module.slice(2)));
  const chunks = new Map(Array.from(reached, (module) => [module, deferredFor(module) ?? 'engine']));
  const isNeededAtLoad = (each) =>
    chunks.get(each.module) in DEFERRED &&
    chunks.has(each.importer) &&
    chunks.get(each.importer) !== chunks.get(each.module) &&
    !(isFunction(each) || isOnlyConstructed(each));
  for (let needed = imports.find(isNeededAtLoad); needed; needed = imports.find(isNeededAtLoad))
    chunks.set(needed.module, 'engine');
  return chunks;
}

const chunkOf = assignModules();

export const SHARED_CHUNKS = ['engine', ...Object.keys(DEFERRED)];

function namesTakenFrom(module, isImporter) {
  return [
    ...new Set(imports.flatMap((each) => (each.module === module && isImporter(each.importer) ? each.name : []))),
  ];
}

/** The code of a shared chunk's entry: for each of its modules, a function that gives what other chunks take. */
export function entryOf(chunk) {
  const lines = [...chunkOf].flatMap(([module, owner], index) => {
    const names = owner === chunk ? namesTakenFrom(module, (importer) => chunkOf.get(importer) !== chunk) : [];
    if (module === FULL_HOOK && owner === chunk)
      return `import * as first from '${module}'; module.exports['${module}'] = () => first;`;
    const aliased = (separator) => names.map((name) => `${name}${separator}${name}$${index}`);
    return names.length === 0
      ? []
      : `import { ${aliased(' as ')} } from '${module}'; module.exports['${module}'] = () => ({ ${aliased(': ')} });`;
  });
  return lines.join('\n');
}

/** The code that stands in for a module of another chunk. */
function standInFor(module, chunk) {
  const owner = chunkOf.get(module);
  const load = `require('./${owner}.cjs')['${module}']()`;
  const names = namesTakenFrom(
    module,
    (importer) => chunkOf.get(importer) === (SHARED_CHUNKS.includes(chunk) ? chunk : undefined),
  );
  const mayWait = (name) =>
    owner in DEFERRED &&
    imports.every(
      (each) => each.module !== module || each.name !== name || isFunction(each) || isOnlyConstructed(each),
    );
  const now = names.filter((name) => !mayWait(name));
  const later = names.filter(mayWait).map((name) => {
    const call = `${isFunction({ module, name }) ? '' : 'new '}(${name} = loaded().${name})(...args)`;
    return `export let ${name} = function (...args) { return ${call}; };`;
  });
  return [
    `let all; const loaded = () => (all ??= ${load});`,
    now.length > 0 ? `export const { ${now} } = ${load};` : '',
    ...later,
  ].join('\n');
}

/** Makes a chunk take from the shared chunks what it would otherwise bundle again. */
export function fromSharedChunks(chunk) {
  return {
    name: 'shared-chunks',
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: 'shared' }, ({ path }) => ({ path, external: true }));
      bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
        const module = specifierOf(join(resolveDir, path));
        const isElsewhere = kind !== 'require-call' && (chunkOf.get(module) ?? chunk) !== chunk;
        return isElsewhere ? { path: module, namespace: 'shared' } : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: 'shared' }, ({ path }) => ({ contents: standInFor(path, chunk) }));
    },
  };
}
