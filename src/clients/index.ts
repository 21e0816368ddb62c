import { type Data, textAt } from '../model/data.js';
import { SetupError } from '../model/errors.js';
import type { ToolKind } from '../model/transcript.js';
import { claude } from './claude/index.js';
import type { Client } from './client.js';
import { codex } from './codex/index.js';
import { gemini } from './gemini/index.js';

export const CLIENTS: readonly Client[] = [claude, codex, gemini];

export const CLIENT_NAMES = CLIENTS.map(({ name }) => name);

/** The paths that a call of any client's file tool writes, as the call names them. Undefined for any other tool. */
export function pathsWrittenBy(tool: string, input: Data): string[] | undefined {
  return CLIENTS.map((client) => client.pathsWrittenBy(tool, input)).find(Boolean);
}

/** Copilot CLI and Cursor run Claude Code's hooks too, with tools of their own. */
const GUEST_TOOLS = { shell: ['bash', 'powershell', 'Shell'], plumbing: ['read_bash', 'read_powershell'] };

/** The command of a call of any client's shell tool. Undefined for any other tool. */
export function shellCommandOf(tool: string, input: Data): string | undefined {
  const isShell = GUEST_TOOLS.shell.includes(tool) || CLIENTS.some(({ shellTools }) => shellTools.includes(tool));
  return isShell ? textAt(input, 'command') : undefined;
}

export function isPlumbing(tool: string): boolean {
  return GUEST_TOOLS.plumbing.includes(tool) || CLIENTS.some(({ plumbingTools }) => plumbingTools.includes(tool));
}

/** The client that `--agent` names. Undefined for the classic hook, which has no arguments. */
export function clientNamedBy(args: readonly string[]): Client | undefined {
  if (args.length === 0) return undefined;
  const client = CLIENTS.find(({ name }) => [`--agent ${name}`, `--agent=${name}`].includes(args.join(' ')));
  if (client) return client;
  throw new SetupError(`it was called with "${args.join(' ')}", and takes only --agent ${CLIENT_NAMES.join('|')}`);
}

export function kindOfTool(tool: string, input: Data): ToolKind {
  if (shellCommandOf(tool, input) !== undefined) return 'shell';
  if (pathsWrittenBy(tool, input)) return 'write';
  const kinds = ['read', 'fetch', 'search'] as const;
  return kinds.find((kind) => CLIENTS.some(({ lookingTools }) => lookingTools[kind].includes(tool))) ?? 'other';
}

export function isEchoing(tool: string): boolean {
  return CLIENTS.some(({ echoingTools }) => echoingTools.includes(tool));
}
