import type { ServerResponse } from 'node:http';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import { plural } from '../../../model/wording.js';
import { describeMiss } from './difference.js';
import { type Endpoint, isModelCall, MAY_BE_LIVE } from './endpoint.js';
import { writeEvents } from './events.js';
import { digestOf, listen, refuse } from './listen.js';
import { type Normaliser, requestFingerprint } from './normalise.js';
import type { Exchange, TapedReply, TapedRequest } from './tape.js';

/** Answers from the recording alone, and uses each entry once. */
export async function serveTape(
  recording: readonly Exchange[],
  normaliser: Normaliser,
  secrets: Secrets,
): Promise<Endpoint> {
  // Both sides are normalised twice, so that a tape that contains today's date or paths by chance still matches.
  const unused = recording.map(({ request: taped, reply }) => {
    const request = normaliser.request(taped);
    return { request, fingerprint: requestFingerprint(request), reply };
  });
  const normalised = (request: TapedRequest): TapedRequest => normaliser.request(normaliser.request(request));
  const entryFor = (request: TapedRequest): (typeof unused)[number] | undefined => {
    const wanted = requestFingerprint(request);
    return unused.find(({ fingerprint }) => fingerprint === wanted);
  };
  const missed = new AbortController();
  let miss: string | undefined;
  let [requestCount, modelCalls] = [0, 0];
  const listener = await listen(secrets, (incoming, response) => {
    const request = normalised(incoming.request);
    // A recorder that could not decompress a body kept only its digest, so match by the digest too.
    const byDigest = (): TapedRequest => normalised({ ...incoming.request, body: digestOf(incoming.bytes) });
    const entry = miss === undefined ? (entryFor(request) ?? entryFor(byDigest())) : undefined;
    requestCount++;
    if (isModelCall(request)) modelCalls++;
    if (entry) {
      unused.splice(unused.indexOf(entry), 1);
      return send(normaliser.restored(entry.reply, incoming.request), response);
    }
    // Clients retry after a miss, and only the first miss shows what changed.
    miss ??= describeMiss(
      requestCount,
      request,
      unused.map((each) => each.request),
    );
    refuse(response, 400, 'this request is not on the tape');
    missed.abort();
  });
  return {
    origins: listener.origins,
    halt: missed.signal,
    async close() {
      await listener.close();
      const unusedMessage = `the agent made ${requestCount} of the tape's ${plural(recording.length, 'request')}, and left the rest unused${requestCount === 0 ? `; ${MAY_BE_LIVE}` : ''}`;
      return { miss, modelCalls, unusedEntries: unused.length > 0 ? unusedMessage : undefined };
    },
  };
}

function send(reply: TapedReply, response: ServerResponse): void {
  const [type, body] =
    'events' in reply
      ? ['text/event-stream', writeEvents(reply.events)]
      : 'json' in reply
        ? ['application/json', JSON.stringify(reply.json)]
        : [reply.type, 'text' in reply ? reply.text : Buffer.from(reply.base64, 'base64')];
  response.writeHead(reply.status, { 'content-type': type }).end(body);
}
