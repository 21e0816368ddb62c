import { type Data, memberOf } from '../model/data.js';

const BY_PATH = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit', 'write_file', 'replace'];
// Codex trims each line before it looks at it.
const PATCHED_PATH = /^[ \t]*\*\*\* (?:Add File|Update File|Delete File|Move to): (.+?)\s*$/gm;

/** The paths that a call of a known file tool writes, as it names them. Undefined for any other tool. */
export function pathsWrittenBy(tool: string, input: Data): string[] | undefined {
  const texts = (...keys: string[]): string[] =>
    keys.map((key) => memberOf(input, key)).filter((data): data is string => typeof data === 'string' && data !== '');
  if (BY_PATH.includes(tool)) return texts('file_path', 'notebook_path', 'path');
  if (tool !== 'apply_patch') return undefined;
  const patch = typeof input === 'string' ? input : texts('command', 'input', 'patch').join('\n');
  return Array.from(patch.matchAll(PATCHED_PATH), ([, path = '']) => path);
}
