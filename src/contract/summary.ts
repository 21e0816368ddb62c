import type { CodeCache } from '../cache/code-cache.js';
import type { FileSource } from '../files/source.js';
import type { SettingsFile } from '../settings/file.js';
import { orUndefined } from '../util/errors.js';
import { Glob, recallTranslations } from '../util/glob.js';
import { hashOf } from '../util/hash.js';
import { type Contract, changesResults, type Entry, type HookSettings } from './contract.js';
import type { TranscriptUse } from './transcript-use.js';

/**
 * What is cached of a contract that loaded without a mistake. The summary tells which files matter without compiling
 * anything, and lets the next run compile only the entries that it needs.
 */
export interface ContractSummary {
  readonly files: readonly { readonly glob: string; readonly reads: readonly string[] }[];
  readonly folders: readonly { readonly glob: string; readonly reads: readonly string[] }[];
  readonly translations: Glob['translations'];
  readonly scope: HookSettings['scope'];
  readonly transcriptUse: TranscriptUse | undefined;
  /** Whether the hook must look at every call, to save it or to change its result. */
  readonly needsEveryCall: boolean;
  /** A schema file may have changed, so such a contract must be compiled in full to find its mistakes. */
  readonly hasSchemaFiles: boolean;
  /** The path and the text of each file that the contract extends. */
  readonly extended: readonly (readonly [string, string])[];
}

function cacheNameOf(file: string): string {
  return `outline-${hashOf(file)}`;
}

/** `bytes` are the contract's. Undefined if the contract, or a file that it extends, has changed. */
export function loadSummary(
  cache: CodeCache,
  source: FileSource,
  file: string,
  bytes: Buffer,
): ContractSummary | undefined {
  return orUndefined(() => {
    const summary = JSON.parse(String(cache.read(cacheNameOf(file), bytes))) as ContractSummary;
    const isCurrent = summary.extended.every(
      ([path, text]) => String(source.read(path, Number.POSITIVE_INFINITY)) === text,
    );
    recallTranslations(summary.translations);
    return isCurrent ? summary : undefined;
  });
}

/** The first of `layers` is the contract's own file. */
export function saveSummary(cache: CodeCache, layers: readonly SettingsFile[], contract: Contract): void {
  const { file, files, folders, ignore, hooks, schemaFiles, transcriptUse } = contract;
  const summarise = ({ glob, reads }: Entry): ContractSummary['files'][number] => ({ glob: glob.text, reads });
  const [own, ...extended] = layers as [SettingsFile, ...SettingsFile[]];
  const reads = [...files, ...folders].flatMap((entry) =>
    entry.reads.map((glob) => new Glob(glob, { anyDepth: false, dot: true })),
  );
  const globs = [...[...files, ...folders, ...ignore].map(({ glob }) => glob), ...reads];
  const summary: ContractSummary = {
    files: files.map(summarise),
    folders: folders.map(summarise),
    translations: [...new Map(globs.flatMap(({ translations }) => translations))],
    scope: hooks.scope,
    transcriptUse,
    needsEveryCall: transcriptUse !== undefined || changesResults(contract),
    hasSchemaFiles: schemaFiles.length > 0,
    extended: extended.map(({ path, bytes }) => [path, String(bytes)]),
  };
  cache.write(cacheNameOf(file), own.bytes, Buffer.from(JSON.stringify(summary)));
}
