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
  /** The kinds of run that have added their functions to the cached code. */
  readonly uses: readonly string[];
}

const MAX_USES = 40;
const OPENING = '(function (module, require, __dirname) {';
const CLOSING = '\n})';

/** Loads the chunks of dist/ with V8's compiled code from earlier runs, which saves a hook 49 ms. */
export class Chunks {
  private readonly loaded = new Map<string, Chunk>();
  private readonly cache = new CodeCache();

  constructor(private readonly folder: string) {}

  /** The exports of one of the modules in a chunk. */
  load<Exports>(chunk: string, specifier: string): Exports {
    return (this.exportsOf(`${chunk}.cjs`) as Record<string, () => Exports>)[specifier]?.() as Exports;
  }

  /** V8 compiles a function when it first runs, so each new kind of run has more to add to the cache. */
  saveCode(kindOfRun: string): void {
    const use = hashOf([kindOfRun, ...this.loaded.keys()].join());
    for (const [name, { source, script, uses }] of this.loaded) {
      if (uses.includes(use) || uses.length >= MAX_USES || !this.cache.isUsable) continue;
      // Once for each new build or Node, which is when old files pile up.
      if (uses.length === 0) this.cache.prune();
      this.cache.write(
        name,
        source,
        Buffer.concat([Buffer.from(`${[...uses, use].join()}\n`), script.createCachedData()]),
      );
    }
  }

  private exportsOf(name: string): unknown {
    const known = this.loaded.get(name);
    if (known) return known.module.exports;
    const filename = join(this.folder, name);
    const source = readWrapped(filename);
    const cached = this.cache.read(name, source);
    const codeStart = (cached?.indexOf('\n') ?? 0) + 1;
    const script = new Script(source.toString('latin1'), {
      filename,
      cachedData: cached?.subarray(codeStart),
    });
    const uses = cached && !script.cachedDataRejected ? cached.toString('latin1', 0, codeStart - 1).split(',') : [];
    const module = { exports: {} };
    const load = (wanted: string): unknown =>
      wanted.startsWith('./') ? this.exportsOf(wanted.slice(2)) : require(wanted);
    (script.runInThisContext() as Wrapper)(module, load, this.folder);
    this.loaded.set(name, { source, script, module, uses });
    return module.exports;
  }
}

/** Joining the wrapper to a text would copy all of it once more. */
function readWrapped(file: string): Buffer {
  return readOpened(file, (descriptor) => {
    const end = OPENING.length + fstatSync(descriptor).size;
    const source = Buffer.allocUnsafe(end + CLOSING.length);
    source.write(OPENING);
    fill(source.subarray(OPENING.length, end), descriptor);
    source.write(CLOSING, end);
    return source;
  });
}
