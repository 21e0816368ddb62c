// Readers for the parts of an event that several clients have in common.

import { type Data, memberOf, textAt } from '../../model/data.js';
import { tryParseJson } from '../../model/json.js';
import type { Client, ResultChange } from './client.js';
import type { ToolResult } from './evidence.js';

// Codex trims each line of a patch before it reads it.
const PATCHED_PATH = /^[ \t]*\*\*\* (?:Add File|Update File|Delete File|Move to): (.+?)\s*$/gm;

function textsAtKeys(input: Data, keys: readonly string[]): string[] {
  return keys.flatMap((key) => textAt(input, key) ?? []);
}

/** For file tools that name their file in an argument. */
export function writesByPath(tools: readonly string[]): Client['pathsWrittenBy'] {
  return (tool, input) =>
    tools.includes(tool) ? textsAtKeys(input, ['file_path', 'notebook_path', 'path']) : undefined;
}

/** The files that a patch adds, changes, moves or deletes. The patch is the input itself, or one of its arguments. */
export function patchedPaths(input: Data): string[] {
  const patch =
    typeof input === 'string' ? input : textsAtKeys(input, ['command', 'input', 'patch', 'patchText']).join('\n');
  return Array.from(patch.matchAll(PATCHED_PATH), ([, path = '']) => path);
}

/** Reads the final answer from `key`. A key that is present without text means an empty answer. */
export function answerFromKey(key: string): Client['answerOf'] {
  return (payload) => (memberOf(payload, key) === undefined ? undefined : (textAt(payload, key) ?? ''));
}

/** Undefined if the change leaves the result as it is. */
export function ifChanged(result: Data, change: ResultChange): Data | undefined {
  const changed = change(result);
  return changed === result ? undefined : changed;
}

/** For a text in which the client has put lines of its own around the tool's output, which may be JSON. */
export function ifTextChanged(text: string, { output }: ToolResult, change: ResultChange): string | undefined {
  const changed = change(text.replace(output, () => change(output)));
  return changed === text ? undefined : changed;
}

/** Some clients give a tool's arguments or result as JSON in a string. */
export function parseIfJson(value: Data): Data {
  return (typeof value === 'string' && /^[[{]/.test(value) && tryParseJson(value)) || value;
}
