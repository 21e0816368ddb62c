// Asks a model for a verdict, through Anthropic's Messages or OpenAI's Chat Completions.

import { setTimeout } from 'node:timers/promises';
import { listAt } from '../../../agent/clients/evidence.js';
import { oneLine } from '../../../directives/forms.js';
import { type Data, memberAt, textAt } from '../../../model/data.js';
import { tryParseJson } from '../../../model/json.js';
import { cut } from '../../../model/wording.js';
import { errorCode } from '../../../util/errors.js';
import { InfraError } from '../finding.js';
import type { Judge } from '../suite/suite.js';
import { APIS, type ApiName, isTransient } from './apis.js';

export interface JudgeVerdict {
  readonly pass: boolean;
  readonly reason: string;
}

interface Dialect {
  readonly path: string;
  headers(key: string): Record<string, string>;
  body(system: string, user: string): object;
  textOf(reply: Data): string | undefined;
}

/** `reason` comes first, so that the model reasons before it decides. */
const schema = {
  type: 'object',
  properties: { reason: { type: 'string' }, pass: { type: 'boolean' } },
  required: ['reason', 'pass'],
  additionalProperties: false,
};

const DIALECTS: Readonly<Record<ApiName, Dialect>> = {
  anthropic: {
    path: '/v1/messages',
    headers(key) {
      const token = key ? undefined : process.env.ANTHROPIC_AUTH_TOKEN;
      return {
        'anthropic-version': '2023-06-01',
        ...(token ? { authorization: `Bearer ${token}` } : { 'x-api-key': key }),
        ...headersIn(process.env.ANTHROPIC_CUSTOM_HEADERS),
      };
    },
    body: (system, content) => ({
      max_tokens: 8192,
      system,
      messages: [{ role: 'user', content }],
      output_config: { format: { type: 'json_schema', schema } },
    }),
    textOf: (reply) =>
      listAt(reply, 'content')
        .flatMap((block) => textAt(block, 'text') ?? [])
        .join(''),
  },
  openai: {
    path: '/chat/completions',
    headers(key) {
      const { OPENAI_ORG_ID, OPENAI_PROJECT_ID, OPENAI_CUSTOM_HEADERS } = process.env;
      return {
        authorization: `Bearer ${key}`,
        ...(OPENAI_ORG_ID && { 'openai-organization': OPENAI_ORG_ID }),
        ...(OPENAI_PROJECT_ID && { 'openai-project': OPENAI_PROJECT_ID }),
        ...headersIn(OPENAI_CUSTOM_HEADERS),
      };
    },
    body: (system, content) => ({
      messages: [
        { role: 'system', content: system },
        { role: 'user', content },
      ],
      response_format: { type: 'json_schema', json_schema: { name: 'verdict', strict: true, schema } },
    }),
    textOf(reply) {
      const message = memberAt(listAt(reply, 'choices')[0], 'message');
      return textAt(message, 'content') ?? textAt(message, 'refusal');
    },
  },
};

/** One `Name: value` on each line. */
function headersIn(text = ''): Record<string, string> {
  return Object.fromEntries(
    Array.from(text.matchAll(/^\s*([^:\s]+)\s*:(.*)/gm), ([, name = '', value = '']) => [
      name.toLowerCase(),
      value.trim(),
    ]),
  );
}

/** The judge answered, but not with a verdict. Another run of the agent would not help. */
export class NoVerdict extends InfraError {}

const MAX_RETRIES = 2;
const MAX_WAIT_MS = 60_000;

/** Throws an InfraError if the judge has neither a key nor an address, so that no agent run is wasted. */
export function assertJudgeIsSetUp({ api }: Judge): void {
  const { key, variable } = APIS[api];
  if (!(process.env[key] || process.env[variable] || (api === 'anthropic' && process.env.ANTHROPIC_AUTH_TOKEN)))
    throw new InfraError(`the judge needs a key; set ${key}`);
}

/** Asks again after a reply that is empty, cut off or a refusal. Throws an InfraError unless there is a verdict. */
export async function askJudge(...question: Parameters<typeof askOnce>): Promise<JudgeVerdict> {
  for (let retries = 0; ; retries++) {
    const text = await askOnce(...question);
    // A server that only imitates a vendor may ignore the schema, and put a fence around the JSON.
    const verdict = tryParseJson(text.trim().replace(/^```\w*|```$/g, ''));
    const pass = memberAt(verdict, 'pass');
    if (typeof pass === 'boolean') return { pass, reason: textAt(verdict, 'reason') ?? '' };
    if (retries === MAX_RETRIES) throw new NoVerdict(`the judge gave no verdict, but: ${cut(oneLine(text), 300)}`);
  }
}

async function askOnce(
  { api, model }: Judge,
  system: string,
  user: string,
  seconds: number,
  interruption: AbortSignal,
): Promise<string> {
  const [{ variable, vendor, key }, dialect] = [APIS[api], DIALECTS[api]];
  const signal = AbortSignal.any([interruption, AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1))]);
  const { status, text } = await post((process.env[variable] || vendor).replace(/\/+$/, '') + dialect.path, {
    headers: { 'content-type': 'application/json', ...dialect.headers(process.env[key] ?? '') },
    body: JSON.stringify({ model, ...dialect.body(system, user) }),
    signal,
  }).catch((error: unknown) => {
    interruption.throwIfAborted();
    // The message of the error may hold the address, and with it a password.
    const cause = signal.aborted
      ? `no reply within ${seconds} seconds`
      : (errorCode((error as Error).cause) ?? 'its address or key is not usable');
    throw new InfraError(`the judge could not be reached: ${cause}`);
  });
  const reply = tryParseJson(text) ?? null;
  if (status !== 200)
    throw new InfraError(
      `the judge answered ${status}: ${cut(oneLine(textAt(reply, 'error', 'message') ?? text), 300)}`,
    );
  return dialect.textOf(reply) || text;
}

/** Retries as both vendors advise: after a broken connection, 408, 409, 429 and any 5xx. */
async function post(
  url: string,
  init: RequestInit & { signal: AbortSignal },
): Promise<{ status: number; text: string }> {
  for (let retries = 0; ; retries++) {
    let waitMs = 500 * 2 ** retries;
    try {
      // A redirect would carry the key to another host.
      const response = await fetch(url, { ...init, method: 'POST', redirect: 'manual' });
      const [{ status, headers }, text] = [response, await response.text()];
      const mayPass = isTransient(status) && !text.includes('insufficient_quota');
      if (retries === MAX_RETRIES || !mayPass || headers.get('x-should-retry') === 'false') return { status, text };
      waitMs = Number(headers.get('retry-after-ms')) || Number(headers.get('retry-after')) * 1000 || waitMs;
    } catch (error) {
      if (retries === MAX_RETRIES) throw error;
    }
    await setTimeout(Math.min(waitMs, MAX_WAIT_MS), undefined, { signal: init.signal });
  }
}
