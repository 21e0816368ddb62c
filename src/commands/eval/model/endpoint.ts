import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { API_NAMES, APIS, type ApiName } from './apis.js';
import type { Exchange, TapedRequest } from './tape.js';

/** What stands in for the model during one trial. */
export interface Endpoint {
  /** For each API, as `http://127.0.0.1:port`. */
  readonly origins: Readonly<Record<ApiName, string>>;
  readonly needsKeys?: boolean;
  /** Aborted when a request does not match the tape, since the run cannot go on. */
  readonly halt?: AbortSignal;
  close(): Promise<EndpointReport>;
}

/** What an endpoint reports when it closes. Each string describes a problem. */
export interface EndpointReport {
  /** How often the agent called its model. Undefined if the model was live. */
  readonly modelCalls?: number;
  readonly miss?: string | undefined;
  readonly unusedEntries?: string | undefined;
  readonly unusedSteps?: string | undefined;
  readonly missingSteps?: string | undefined;
  readonly unreachable?: string | undefined;
  readonly recorded?: readonly Exchange[];
}

export const DUMMY_KEY = 'contract-eval-dummy-key';

export const MAY_BE_LIVE =
  'no request arrived, so it may have used a live model. It must take its endpoint from ANTHROPIC_BASE_URL or OPENAI_BASE_URL';

/** With any of these set, a client would bypass the endpoint. Claude Code gains a new switch with each provider. */
const OTHER_PROVIDERS =
  /^(?:CLAUDE_CODE_USE_(?!\w*TOOL$)\w+|ANTHROPIC_(?:UNIX_SOCKET|API_URL|API_BASE)|OPENAI_API_BASE)$/i;
const OTHER_CREDENTIALS = /^(?:ANTHROPIC_AUTH_TOKEN|CLAUDE_CODE_OAUTH_TOKEN|CODEX_API_KEY)$/;

/** Without these, Claude Code's requests differ between runs, and some go straight to its vendor. */
const REPEATABLE_ENV = {
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
};

/**
 * Creates an empty configuration folder for each client, since the user's own may name another endpoint, and returns
 * their variables. A recording without a key keeps the user's configuration, which holds the login.
 */
export function createEmptyConfig(folder: string, { needsKeys }: Endpoint, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isEmptied = (...keys: string[]): boolean => !needsKeys || keys.some((key) => env[key]);
  const folders = {
    ...(isEmptied('ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN') && {
      CLAUDE_CONFIG_DIR: join(folder, '.claude'),
    }),
    ...(isEmptied('OPENAI_API_KEY', 'CODEX_API_KEY') && { CODEX_HOME: join(folder, '.codex') }),
  };
  for (const each of Object.values(folders)) mkdirSync(each, { recursive: true });
  return folders;
}

/** Counting tokens or listing models is not a model call. */
export function isModelCall({ method, path }: TapedRequest): boolean {
  return method === 'POST' && !/(?:count|input)_tokens\b/.test(path);
}

/** The environment in which an agent talks to the endpoint. */
export function endpointEnv({ origins, needsKeys }: Endpoint, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean => !OTHER_PROVIDERS.test(name) && (needsKeys || !OTHER_CREDENTIALS.test(name));
  const result: NodeJS.ProcessEnv = {
    ...REPEATABLE_ENV,
    ...Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name))),
  };
  for (const api of API_NAMES) {
    const { variable, key, prefix } = APIS[api];
    result[variable] = origins[api] + prefix;
    if (!needsKeys) result[key] = DUMMY_KEY;
  }
  const direct = [env.NO_PROXY || env.no_proxy, '127.0.0.1'].filter(Boolean).join();
  // PROVIDER_MANAGED_BY_HOST keeps Claude Code from taking an endpoint from the workspace's settings.
  return {
    ...result,
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: needsKeys ? undefined : '1',
    NO_PROXY: direct,
    no_proxy: direct,
  };
}
