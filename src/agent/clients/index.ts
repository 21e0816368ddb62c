import { type Data, textAt } from '../../model/data.js';
import type { ToolKind } from '../../model/transcript.js';
import { SetupError } from '../../util/errors.js';
import { claude } from './claude/index.js';
import type { Client } from './client.js';
import { codex } from './codex/index.js';
import { copilot } from './copilot/index.js';
import { cursor } from './cursor/index.js';
import { gemini } from './gemini/index.js';
import { opencode } from './opencode/index.js';

export const CLIENTS: readonly Client[] = [claude, codex, gemini, copilot, opencode, cursor];

export const CLIENT_NAMES = CLIENTS.map(({ name }) => name);

/** The paths that a call of any client's file tool writes, as the call names them. Undefined for any other tool. */
export function pathsWrittenBy(tool: string, input: Data): string[] | undefined {
  // Clients share tool names, but not always the arguments.
  const answers = CLIENTS.map((client) => client.pathsWrittenBy(tool, input));
  return answers.find((paths) => paths?.length) ?? answers.find(Boolean);
}

/** The command of a call of any client's shell tool. Undefined for any other tool. */
export function shellCommandOf(tool: string, input: Data): string | undefined {
  const isShell = CLIENTS.some(({ shellTools }) => shellTools.includes(tool));
  return isShell ? textAt(input, 'command') : undefined;
}

export function isInternalTool(tool: string): boolean {
  return CLIENTS.some(({ internalTools }) => internalTools.includes(tool));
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
  return kinds.find((kind) => CLIENTS.some(({ retrievalTools }) => retrievalTools[kind].includes(tool))) ?? 'other';
}

export function isEchoingTool(tool: string): boolean {
  return CLIENTS.some(({ echoingTools }) => echoingTools.includes(tool));
}

/**
 * The client that sent an event to the hook of `named`, since some clients also run Claude Code's hooks. If the event
 * cannot be read, the environment decides.
 */
export function senderOf(named: Client, payload: Data | undefined): Client {
  const isSender = ({ isSenderOf, rootVariable = '' }: Client): unknown =>
    isSenderOf && (payload === undefined ? process.env[rootVariable] : isSenderOf(payload));
  return (named === claude && CLIENTS.find(isSender)) || named;
}
