import { quietly } from '../model/errors.js';
import { hashOf } from '../model/hash.js';
import type { CodeCache } from '../sources/code-cache.js';
import type { Contract, Entry, EntryReach, HookSettings } from './contract.js';

/**
 * What is kept of a contract that loaded without a mistake. It tells which files matter without compiling anything,
 * and lets the next run compile only the entries that it needs.
 */
export interface ContractSummary {
  readonly files: readonly (EntryReach & { readonly glob: string })[];
  readonly folders: readonly (EntryReach & { readonly glob: string })[];
  readonly scope: HookSettings['scope'];
  /** If so, a schema file may have changed, and the contract must be compiled in full to find its mistakes. */
  readonly hasSchemaFiles: boolean;
}

function nameOf(file: string): string {
  return `outline-${hashOf(file)}`;
}

/** `bytes` are the contract's. */
export function loadSummary(cache: CodeCache, file: string, bytes: Buffer): ContractSummary | undefined {
  return quietly(() => JSON.parse(String(cache.read(nameOf(file), bytes))) as ContractSummary);
}

export function saveSummary(
  cache: CodeCache,
  bytes: Buffer,
  { file, files, folders, hooks, schemaFiles }: Contract,
): void {
  const brief = ({ glob, reach, siblings }: Entry): ContractSummary['files'][number] => ({
    glob: glob.text,
    reach,
    siblings,
  });
  const summary: ContractSummary = {
    files: files.map(brief),
    folders: folders.map(brief),
    scope: hooks.scope,
    hasSchemaFiles: schemaFiles.length > 0,
  };
  cache.write(nameOf(file), bytes, Buffer.from(JSON.stringify(summary)));
}
