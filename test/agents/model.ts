// A model that follows a script, served on loopback in the dialect of one client.
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * `steps` are { write, content }, { shell } or { say }, or make one from the request.
 * For each step served, `requests` gets the body that asked for it,
 * so `requests[n + 1]` shows what the model was told after step n.
 */
export async function startModel(client, steps) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const text = Buffer.concat(chunks).toString();
    if (!client.isTurn(request.url, text)) {
      response.writeHead(404).end();
      return;
    }
    const number = requests.push(text) - 1;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const step = steps[number] ?? { say: 'The script has ended.' };
    for (const event of client.stream(typeof step === 'function' ? step(text) : step, number)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  // It is the client's proxy too, and as that it refuses everything.
  server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stop };
}
