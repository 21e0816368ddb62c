import { isUtf8 } from 'node:buffer';
import type { ServerResponse } from 'node:http';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import { tryParseJson } from '../../../model/json.js';
import { errorCode } from '../../../util/errors.js';
import { APIS, isTransient } from './apis.js';
import { type Endpoint, isModelCall } from './endpoint.js';
import { mergeEvents, parseEvents } from './events.js';
import { type Incoming, listen, refuse } from './listen.js';
import { type Normaliser, requestFingerprint } from './normalise.js';
import type { Exchange, TapedReply } from './tape.js';

/** These headers describe one connection, or an encoding that fetch has already undone. */
const NOT_FORWARDED =
  /^(?:host|connection|keep-alive|expect|te|upgrade|proxy-.*|transfer-encoding|content-length|accept-encoding)$/;

/** Forwards each request to the endpoint that `env` names, and records the reply. */
export async function serveRecorder(
  env: NodeJS.ProcessEnv,
  normaliser: Normaliser,
  secrets: Secrets,
): Promise<Endpoint> {
  // In order of arrival. A request that is never answered leaves a gap.
  const exchanges: (Exchange | undefined)[] = [];
  let unreachable: string | undefined;
  const closing = new AbortController();
  const listener = await listen(secrets, async (incoming, response) => {
    const { variable, vendor } = APIS[incoming.request.api];
    const base = (env[variable] || vendor).replace(/\/+$/, '');
    const place = exchanges.push(undefined) - 1;
    const keep = (reply: TapedReply): void => {
      exchanges[place] = { request: incoming.request, reply };
    };
    try {
      await forward(base, incoming, response, closing.signal, keep);
    } catch (error) {
      if (closing.signal.aborted) return;
      // The address may hold a password, and so may the message of the error.
      const cause = errorCode((error as Error).cause) ?? 'it is not a usable URL, or the connection broke';
      const message = `${env[variable] ? `the endpoint in ${variable}` : vendor} could not be reached: ${cause}`;
      unreachable ??= message;
      if (response.headersSent) response.destroy();
      else refuse(response, 502, message);
    }
  });
  return {
    origins: listener.origins,
    needsKeys: true,
    async close() {
      closing.abort();
      await listener.close();
      // Secrets are masked only now, when all the keys that the run used are known.
      const answered = exchanges.flatMap((exchange) =>
        exchange
          ? { request: normaliser.request(exchange.request), reply: normaliser.reply(exchange.reply, exchange.request) }
          : [],
      );
      const recorded = withoutRetries(answered);
      return { unreachable, recorded, modelCalls: recorded.filter(({ request }) => isModelCall(request)).length };
    },
  };
}

/** Streams the reply through, so that the agent waits no longer than it would without the recorder. */
async function forward(
  base: string,
  { request, headers, bytes }: Incoming,
  response: ServerResponse,
  signal: AbortSignal,
  keep: (reply: TapedReply) => void,
): Promise<void> {
  const upstream = await fetch(base + request.path, {
    method: request.method,
    headers: Object.entries(headers).flatMap(([name, value]): [string, string][] =>
      NOT_FORWARDED.test(name) ? [] : [[name, String(value)]],
    ),
    body: request.method === 'GET' ? undefined : bytes,
    // A redirect would carry the key to another host.
    redirect: 'manual',
    signal,
  });
  const passed = [...upstream.headers].filter(
    ([name]) => !NOT_FORWARDED.test(name) && !/^(?:content-encoding|location)$/.test(name),
  );
  response.writeHead(upstream.status, passed.flat());
  const chunks: Uint8Array[] = [];
  const reply = (): TapedReply =>
    replyOf(upstream.status, upstream.headers.get('content-type') || 'text/plain', Buffer.concat(chunks));
  // An agent may exit at the last event, before the stream has closed.
  const keepReplySoFar = (): void => keep(reply());
  signal.addEventListener('abort', keepReplySoFar);
  try {
    for await (const chunk of upstream.body ?? []) {
      chunks.push(chunk);
      response.write(chunk);
    }
  } finally {
    signal.removeEventListener('abort', keepReplySoFar);
  }
  keepReplySoFar();
  response.end();
}

function replyOf(status: number, type: string, bytes: Buffer): TapedReply {
  const text = bytes.toString();
  if (type.includes('event-stream')) return { status, events: mergeEvents(parseEvents(text)) };
  if (!isUtf8(bytes)) return { status, type, base64: bytes.toString('base64') };
  const json = tryParseJson(text);
  return json === undefined ? { status, type, text } : { status, json };
}

/** Overload errors are not recorded: they are not the agent's behaviour, and would slow each replay. */
function withoutRetries(exchanges: readonly Exchange[]): Exchange[] {
  const fingerprints = exchanges.map(({ request }) => requestFingerprint(request));
  const isRetried = (index: number): boolean => fingerprints.includes(fingerprints[index] as string, index + 1);
  return exchanges.filter(({ reply }, index) => !(isTransient(reply.status) && isRetried(index)));
}
