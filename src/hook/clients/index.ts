import { SetupError } from '../../model/errors.js';
import type { Client } from '../client.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';

export const CLIENTS: readonly Client[] = [claude, codex, gemini];

/** Undefined for the classic hook. */
export function clientNamedBy(args: readonly string[]): Client | undefined {
  if (args.length === 0) return undefined;
  const client = CLIENTS.find(({ name }) => [`--agent ${name}`, `--agent=${name}`].includes(args.join(' ')));
  if (client) return client;
  throw new SetupError(
    `it was called with "${args.join(' ')}", and takes only --agent ${CLIENTS.map(({ name }) => name).join('|')}`,
  );
}
