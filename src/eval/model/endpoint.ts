import type { ApiName } from './apis.js';
import { API_NAMES, APIS } from './apis.js';
import type { Exchange } from './tape.js';

/** What stands in for the model during one trial. */
export interface Endpoint {
  /** For each API, as `http://127.0.0.1:port`. */
  readonly origins: Readonly<Record<ApiName, string>>;
  readonly needsKeys?: boolean;
  /** Aborted when a request does not match the tape, since the run cannot go on. */
  readonly halt?: AbortSignal;
  close(): Promise<Ending>;
}

/** Each text says what went wrong. */
export interface Ending {
  readonly miss?: string | undefined;
  readonly unusedEntries?: string | undefined;
  readonly unusedSteps?: string | undefined;
  readonly unreachable?: string | undefined;
  readonly recorded?: readonly Exchange[];
}

export const DUMMY_KEY = 'contract-eval-dummy-key';

/** With any of these set, Claude Code would bypass the endpoint. */
const OTHER_PROVIDERS = /^CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY)$/;
const OTHER_CREDENTIALS = /^(?:ANTHROPIC_AUTH_TOKEN|CLAUDE_CODE_OAUTH_TOKEN|CODEX_API_KEY)$/;

/** Without these, two runs of Claude Code differ in what they send, and it calls its vendor on the side. */
const REPEATABLE = {
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
};

/** The environment in which an agent talks to the endpoint. */
export function pointedAt({ origins, needsKeys }: Endpoint, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean => !OTHER_PROVIDERS.test(name) && (needsKeys || !OTHER_CREDENTIALS.test(name));
  const pointed: NodeJS.ProcessEnv = {
    ...REPEATABLE,
    ...Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name))),
  };
  for (const api of API_NAMES) {
    const { variable, key, prefix } = APIS[api];
    pointed[variable] = origins[api] + prefix;
    if (!needsKeys) pointed[key] = DUMMY_KEY;
  }
  const direct = [env.NO_PROXY || env.no_proxy, '127.0.0.1'].filter(Boolean).join();
  return { ...pointed, NO_PROXY: direct, no_proxy: direct };
}
