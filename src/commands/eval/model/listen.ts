import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import type { Secrets } from '../../../agent/transcript/secrets.js';
import type { Data } from '../../../model/data.js';
import { tryParseJson } from '../../../model/json.js';
import { orUndefined } from '../../../util/errors.js';
import { sha256 } from '../lineage.js';
import { API_NAMES, APIS, type ApiName } from './apis.js';
import type { Endpoint } from './endpoint.js';
import { FORM_BOUNDARY, type TapedRequest } from './tape.js';

export interface Incoming {
  /** Not yet normalised. */
  readonly request: TapedRequest;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
}

interface Listener {
  readonly origins: Endpoint['origins'];
  /** Rethrows what the handler threw. */
  close(): Promise<void>;
}

type Handler = (incoming: Incoming, response: ServerResponse) => Promise<void> | void;

/** One loopback port for each API, so that the port tells which API a request is for. */
export async function listen(secrets: Secrets, handle: Handler): Promise<Listener> {
  const failures: unknown[] = [];
  const serve = async (api: ApiName, message: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { method = 'GET', url = '', headers } = message;
    const bytes = await buffer(message).catch(() => undefined);
    // Clients probe with HEAD to warm a connection, and fall back from a WebSocket when it is refused.
    if (method === 'HEAD' || !bytes) return void response.end();
    if (headers.upgrade === 'websocket') return refuse(response, 426, 'this endpoint speaks plain HTTP');
    if (!url.startsWith(`${APIS[api].prefix}/`))
      return refuse(response, 404, `this endpoint is under ${APIS[api].prefix}/`);
    secrets.learn(headers);
    secrets.learn(Object.fromEntries(new URLSearchParams(url.replace(/^[^?]*/, ''))));
    const request = { api, method, path: url.slice(APIS[api].prefix.length), body: bodyOf(plainBytes(bytes, headers)) };
    await handle({ request, headers, bytes }, response);
  };
  const servers: Server[] = [];
  const close = async (): Promise<void> => {
    for (const server of servers) server.close().closeAllConnections();
    if (failures.length > 0) throw failures[0];
  };
  const origins: Partial<Record<ApiName, string>> = {};
  for (const api of API_NAMES) {
    const server = createServer((message, response) =>
      serve(api, message, response).catch((error: unknown) => {
        failures.push(error);
        response.destroy();
      }),
    );
    servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening').catch((error: unknown) => {
      failures.push(error);
      return close();
    });
    origins[api] = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }
  return { origins: origins as Endpoint['origins'], close };
}

/** The body decompressed, and with a fixed boundary if it is a multipart form. */
function plainBytes(bytes: Buffer, headers: IncomingHttpHeaders): Buffer {
  // Node has zstd from 22.15 on. Before that, the body stays compressed.
  const { zstdDecompressSync } = zlib as { zstdDecompressSync?: (compressed: Buffer) => Buffer };
  const decompressors: Record<string, typeof zstdDecompressSync> = {
    gzip: zlib.unzipSync,
    deflate: zlib.unzipSync,
    br: zlib.brotliDecompressSync,
    zstd: zstdDecompressSync,
  };
  const plain = orUndefined(() => decompressors[headers['content-encoding'] ?? '']?.(bytes)) ?? bytes;
  const boundary = /boundary="?([^";]+)/.exec(headers['content-type'] ?? '')?.[1];
  return boundary ? Buffer.from(plain.toString('latin1').replaceAll(boundary, FORM_BOUNDARY), 'latin1') : plain;
}

/** What a tape holds in place of a body that is not text. */
export function digestOf(bytes: Buffer): string {
  return `${bytes.length} bytes with the SHA-256 ${sha256(bytes)}`;
}

function bodyOf(bytes: Buffer): Data {
  if (!isUtf8(bytes)) return digestOf(bytes);
  return tryParseJson(bytes.toString()) ?? bytes.toString();
}

/** Sends an error that clients of both APIs can show, with the header that stops their retries. */
export function refuse(response: ServerResponse, status: number, message: string): void {
  const error = { type: 'invalid_request_error', message: `contract eval: ${message}` };
  response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
  response.end(JSON.stringify({ type: 'error', error }));
}
