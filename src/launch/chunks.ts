import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { CodeCache } from '../cache/code-cache.js';
import { fill, readOpened } from '../files/descriptor.js';
import { hashOf } from '../util/hash.js';

type Wrapper = (module: { exports: unknown }, require: (name: string) => unknown, folder: string) => void;

interface Chunk {
  readonly source: Buffer;
  readonly script: Script;
  readonly module: { exports: unknown };
  /** Hashes of the kinds of run whose functions are in the cached code. */
  readonly runKinds: readonly string[];
}

const MAX_RUN_KINDS = 40;
/** Room for their hashes, ahead of the code. V8 copies code that does not start at a multiple of 8. */
const KINDS_BYTES = 24 * MAX_RUN_KINDS;
const WRAPPER_START = '(function (module, require, __dirname) {';
const WRAPPER_END = '\n})';

/** Loads the chunks of dist/ with V8's compiled code from earlier runs, which saves a hook 49 ms. */
export class Chunks {
  private readonly loaded = new Map<string, Chunk>();
  private readonly builtins = new Map<string, unknown>();
  private readonly cache = new CodeCache();

  /** Each `user` has cached code of its own, so that the hook does not load what only the commands run. */
  constructor(
    private readonly folder: string,
    private readonly user: 'hook' | 'command',
  ) {}

  /** The exports of one of the modules in a chunk. */
  load<Exports>(chunk: string, specifier: string): Exports {
    return (this.exportsOf(`${chunk}.cjs`) as Record<string, () => Exports>)[specifier]?.() as Exports;
  }

  /** V8 compiles a function when it first runs, so each new kind of run has more to add to the cache. */
  saveCode(kindOfRun: string): void {
    const kindHash = hashOf([kindOfRun, ...this.loaded.keys()].join());
    for (const [name, { source, script, runKinds }] of this.loaded) {
      if (runKinds.includes(kindHash) || runKinds.length >= MAX_RUN_KINDS || !this.cache.isUsable) continue;
      // Prunes once for each new build or version of Node, which is when old files pile up.
      if (runKinds.length === 0) this.cache.prune();
      this.cache.write(
        `${this.user}-${name}`,
        source,
        Buffer.concat([Buffer.from([...runKinds, kindHash].join().padEnd(KINDS_BYTES)), script.createCachedData()]),
      );
    }
  }

  /** A chunk asks for `node:path` once for each of its modules, and Node's own look-up is slow. */
  private readonly require = (wanted: string): unknown => {
    if (wanted.startsWith('./')) return this.exportsOf(wanted.slice(2));
    if (!this.builtins.has(wanted)) this.builtins.set(wanted, require(wanted));
    return this.builtins.get(wanted);
  };

  private exportsOf(name: string): unknown {
    const known = this.loaded.get(name);
    if (known) return known.module.exports;
    const filename = join(this.folder, name);
    const source = readWrapped(filename);
    const cached = this.cache.read(`${this.user}-${name}`, source);
    const script = new Script(source.toString('latin1'), { filename, cachedData: cached?.subarray(KINDS_BYTES) });
    const runKinds =
      cached && !script.cachedDataRejected ? cached.toString('latin1', 0, KINDS_BYTES).trim().split(',') : [];
    const module = { exports: {} };
    (script.runInThisContext() as Wrapper)(module, this.require, this.folder);
    this.loaded.set(name, { source, script, module, runKinds });
    return module.exports;
  }
}

/** Reads the file straight into its wrapper, since joining strings would copy the whole chunk again. */
function readWrapped(file: string): Buffer {
  return readOpened(file, (descriptor) => {
    const end = WRAPPER_START.length + fstatSync(descriptor).size;
    const source = Buffer.allocUnsafe(end + WRAPPER_END.length);
    source.write(WRAPPER_START);
    fill(source.subarray(WRAPPER_START.length, end), descriptor);
    source.write(WRAPPER_END, end);
    return source;
  });
}
