import { fileNameFor, quietly } from '../sources/cache-folder.js';
import type { CodeCache } from '../sources/code-cache.js';
import type { Contract, Entry, EntryReach, HookSettings } from './contract.js';

/**
 * What is kept of a contract that loaded without a mistake. It tells which files matter without compiling anything,
 * and lets the next run compile only the entries that it needs.
 */
export interface Outline {
  readonly files: readonly (EntryReach & { readonly glob: string })[];
  readonly folders: readonly (EntryReach & { readonly glob: string })[];
  readonly scope: HookSettings['scope'];
  /** Then its own text does not settle whether it has mistakes. */
  readonly hasSchemaFiles: boolean;
}

function nameOf(file: string): string {
  return `outline-${fileNameFor(file)}`;
}

/** `bytes` are the contract's. */
export function recallOutline(cache: CodeCache, file: string, bytes: Buffer): Outline | undefined {
  return quietly(() => JSON.parse(String(cache.read(nameOf(file), bytes))) as Outline);
}

export function keepOutline(
  cache: CodeCache,
  bytes: Buffer,
  { file, files, folders, hooks, schemaFiles }: Contract,
): void {
  const brief = ({ glob, reach, siblings }: Entry): Outline['files'][number] => ({ glob: glob.text, reach, siblings });
  const outline: Outline = {
    files: files.map(brief),
    folders: folders.map(brief),
    scope: hooks.scope,
    hasSchemaFiles: schemaFiles.length > 0,
  };
  cache.write(nameOf(file), bytes, Buffer.from(JSON.stringify(outline)));
}
